// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {BountyFactory} from "../BountyFactory.sol";
import {Errors} from "../Errors.sol";
import {ReputationAdapter} from "../ReputationAdapter.sol";
import {Mark, Receipt, Role, Terms} from "../Types.sol";
import {Fixture} from "./Fixture.sol";

contract ReputationTest is Fixture {
    function test_settle_marksDecidedItemsOfEveryAttempt() public {
        Terms memory t = post(draft(3));
        Receipt memory reworked = sign(t, review(review(award(ADA, 1, 1), "ynn ynn ?"), "yyy yy- yyn"));
        settle(t, list(reworked, work(t, WRITER, 0, "yn yn ?")));
        hasRecord(Role.Researcher, ADA, 3, 5);
        hasRecord(Role.Synthesizer, WRITER, 1, 2);
        hasRecord(Role.Planner, PLANNER, 1, 1);
        hasRecord(Role.Critic, CRITIC, 2, 2);
        hasRecord(Role.Critic, CRITIC + 2, 1, 2);
    }

    function test_settle_marksSilenceButNotUnverifiableWork() public {
        Terms memory t = post(draft(3));
        settle(t, list(sign(t, award(ADA, 1, 1)), work(t, BEN, 2, "--- --- ?")));
        hasRecord(Role.Researcher, ADA, 0, 3);
        hasRecord(Role.Researcher, BEN, 0, 0);
        // It signed nothing, and may never have agreed to sit on this panel.
        hasRecord(Role.Critic, CRITIC + 2, 0, 0);
    }

    function test_settle_withNoResearchPaid_isNotCountedAsCompleted() public {
        Terms memory t = post(draft(1));
        settle(t, list(sign(t, award(ADA, 1, 1)), work(t, BEN, 2, "nnn")));
        settle(post(draft(1)), new Receipt[](0));
        hasRecord(Role.Planner, PLANNER, 0, 0);
    }

    function test_records_includeThoseOfTheEarlierVersion() public {
        Terms memory t = post(draft(1));
        settle(t, list(work(t, ADA, 1, "yyn")));
        factory = BountyFactory(vm.deployCode("BountyFactory.sol", abi.encode(router, 0, 0, factory.reputation())));
        settle(post(t), list(work(t, ADA, 1, "yyy")));
        hasRecord(Role.Researcher, ADA, 5, 6);
    }

    function test_claim_marksNobody() public {
        Terms memory t = post(draft(1));
        factory.claim(t, list(work(t, ADA, 1, "yyy")));
        hasRecord(Role.Researcher, ADA, 0, 0);
        hasRecord(Role.Critic, CRITIC, 0, 0);
    }

    function test_record_thenSettle_marksEachThingOnce() public {
        Terms memory t = post(draft(3));
        Receipt[] memory rs = list(work(t, ADA, 1, "yyn yyn ?"));
        vm.warp(t.deadline + 1);
        eq(_record(t, CRITIC, rs), 3);
        eq(_record(t, CRITIC, rs), 0);
        eq(balance(ADA), 0);
        hasRecord(Role.Planner, PLANNER, 0, 1);
        hasRecord(Role.Critic, CRITIC + 1, 0, 0);

        settle(t, rs);
        eq(balance(ADA), 4_000);
        hasRecord(Role.Researcher, ADA, 2, 3);
        hasRecord(Role.Planner, PLANNER, 1, 1);
        hasRecord(Role.Critic, CRITIC, 1, 1);
        hasRecord(Role.Critic, CRITIC + 1, 1, 1);
        vm.expectPartialRevert(Errors.AlreadyClosed.selector);
        _record(t, CRITIC, rs);
    }

    function test_record_beforeTheDeadlineOrAfterAnExit_leavesThePlannerUnmarked() public {
        Terms memory t = post(draft(1));
        Receipt[] memory rs = list(work(t, ADA, 1, "nnn"));
        _record(t, CRITIC, rs);
        vm.prank(t.poster);
        factory.exit(t);
        vm.warp(t.deadline + 1);
        factory.refund(t);
        _record(t, CRITIC, rs);
        hasRecord(Role.Planner, PLANNER, 0, 0);
    }

    function test_record_ofOneCriticsBallot_leavesThePlannerUnmarked() public {
        Terms memory t = post(draft(3));
        vm.warp(t.deadline + 1);
        _record(t, CRITIC, list(work(t, ADA, 1, "yyy ? ?")));
        hasRecord(Role.Planner, PLANNER, 0, 0);
    }

    function test_record_withBallotsOrReviewsLeftOut_harmsNobody() public {
        Terms memory t = post(draft(3));
        _record(t, CRITIC, list(sign(t, award(ADA, 1, 1))));
        _record(t, CRITIC, list(work(t, ADA, 1, "nnn yyn ?")));
        hasRecord(Role.Researcher, ADA, 0, 0);
        _record(t, CRITIC + 1, list(work(t, ADA, 1, "? yyn yyn")));
        hasRecord(Role.Researcher, ADA, 2, 3);
    }

    function test_record_ofALoneBallotThatDecidesNothing_erasesNoMark() public {
        for (uint256 panel = 2; panel <= 3; ++panel) {
            Terms memory t = post(draft(panel));
            // No other ballot can decide an empty finding, nor in a panel of two an item that one critic abstains on.
            Receipt memory madeUp = review(award(ADA, 1, 1), "-");
            if (panel == 3) madeUp.reviews[0].count = 0;
            _record(t, CRITIC, list(sign(t, madeUp)));
            settle(t, list(work(t, ADA, 1, "ynn ynn")));
            hasRecord(Role.Researcher, ADA, panel - 1, 3 * (panel - 1));
        }
    }

    function test_record_byAWorker_reverts() public {
        Terms memory t = post(draft(1));
        Receipt[] memory rs = list(work(t, ADA, 1, "yyy"));
        vm.expectPartialRevert(Errors.NotCritic.selector);
        _record(t, ADA, rs);
    }

    function test_rate_goesOnceToTheSynthesizerAndTheCriticsThatBalloted() public {
        Terms memory t = post(draft(3));
        settle(t, list(work(t, WRITER, 0, "y y ?")));
        vm.expectPartialRevert(Errors.NotPoster.selector);
        factory.rate(t, 5);
        vm.expectPartialRevert(Errors.BadRating.selector);
        _rate(t, 6);
        _rate(t, 4);
        vm.expectPartialRevert(Errors.AlreadyRated.selector);
        _rate(t, 4);
        eq(recordOf(Role.Synthesizer, WRITER).ratingSum, 4);
        eq(recordOf(Role.Critic, CRITIC + 1).ratings, 1);
        eq(recordOf(Role.Critic, CRITIC + 2).ratings, 0);
    }

    function test_adapter_takesMarksAndRatingsOnlyFromTheFactory() public {
        ReputationAdapter adapter = factory.reputation();
        vm.expectPartialRevert(Errors.NotFactory.selector);
        adapter.mark(new Mark[](1));
        vm.expectPartialRevert(Errors.NotFactory.selector);
        adapter.rate(Role.Critic, address(this), 5);
    }

    function _record(Terms memory t, uint256 key, Receipt[] memory rs) private returns (uint256) {
        vm.prank(vm.addr(key));
        return factory.record(t, rs);
    }

    function _rate(Terms memory t, uint8 rating) private {
        vm.prank(t.poster);
        factory.rate(t, rating);
    }
}
