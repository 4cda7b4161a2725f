// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Errors} from "../Errors.sol";
import {Close, Receipt, Terms} from "../Types.sol";
import {Fixture} from "./Fixture.sol";

contract PayTest is Fixture {
    function test_settle_paysEachRoleAndRefundsTheRest() public {
        Terms memory t = post(draft(1));
        settle(t, list(work(t, ADA, 1, "yyn-"), work(t, WRITER, 0, "yyyn")));
        eq(balance(ADA), 4_000);
        eq(balance(WRITER), 2_250);
        eq(balance(PLANNER), 857);
        eq(balance(CRITIC), 600 + 400);
        eq(balance(POSTER), BUDGET - 4_000 - 2_250 - 857 - 1_000);
        eq(token.balanceOf(address(router)), 0);
    }

    function test_settle_withMoreRejectedThanApproved_paysOnlyFees() public {
        Terms memory t = post(draft(1));
        settle(t, list(work(t, ADA, 1, "ynn")));
        eq(balance(ADA), 0);
        eq(balance(CRITIC), 600);
    }

    function test_settle_withAnEmptyFinding_paysOnlyTheFloors() public {
        Terms memory t = post(draft(1));
        Receipt memory r = review(award(ADA, 1, 0), "-");
        r.reviews[0].count = 0;
        settle(t, list(sign(t, r)));
        eq(balance(POSTER), BUDGET - PLANNER_FLOOR - CRITIC_FLOOR);
    }

    function test_settle_withTwoAttempts_paysTheBestAndOneFee() public {
        Terms memory t = post(draft(1));
        settle(t, list(sign(t, review(review(award(ADA, 1, 0), "yyyyy"), "y"))));
        eq(balance(ADA), PRICE);
        eq(balance(CRITIC), 600);
    }

    function test_settle_withInvalidBallots_neverCountsOrPaysThem() public {
        Terms memory t = post(draft(3));
        Receipt memory r = review(award(ADA, 1, 0), "yyy yy! yyy");
        r.reviews[0].votes[2].yes |= 8;
        settle(t, list(sign(t, r)));
        eq(balance(CRITIC), 200);
        eq(balance(POSTER), BUDGET - 200);
    }

    function test_settle_withATaskAwardedTwice_paysItOnce() public {
        Terms memory t = post(draft(1));
        settle(t, list(work(t, ADA, 1, "y--"), sign(t, review(award(BEN, 1, 2), "yyy"))));
        eq(balance(ADA), 2_000);
        eq(balance(BEN), 0);
    }

    function test_settle_afterAForfeit_paysTheRunnerUp() public {
        Terms memory t = post(draft(1));
        settle(t, list(work(t, ADA, 1, "nnn"), sign(t, review(award(BEN, 1, 2), "yyy"))));
        eq(balance(BEN), PRICE);
    }

    function test_settle_withAVoidOrRepeatedReceipt_paysTheOtherAsUsual() public {
        for (uint256 flaw; flaw < 10; ++flaw) {
            Terms memory t = post(draft(3));
            Receipt memory good = work(t, ADA, 1, "yyy yyy ?");
            Receipt memory bad = review(award(BEN, 2, 2), "yyy yyy yyy");
            if (flaw == 0) bad.bid.price = t.priceCap + 1;
            if (flaw == 1) bad.bid.task = t.maxTasks + 1;
            if (flaw == 2) bad.award.index = t.maxAwards;
            if (flaw == 3) bad.bid.claims = 0;
            if (flaw == 4) bad.bid.worker = t.poster;
            if (flaw == 5) bad.bid.worker = t.planner;
            if (flaw == 6) bad.bid.worker = t.critics[2];
            if (flaw == 7) (bad.bid.task, bad.bid.price) = (0, REPORT_PRICE + 1);
            if (flaw == 8) bad = review(award(ADA, 0, 2), "yyy yyy yyy");
            if (flaw == 9) bad = good;
            settle(t, list(sign(t, bad), good));
            eq(balance(POSTER), (flaw + 1) * (BUDGET - PRICE - plannerFee(PRICE) - 400));
        }
    }

    function test_settle_withReviewsOutOfOrder_revertsAndLeavesTheWorkToBeClaimed() public {
        Terms memory t = post(draft(3));
        for (uint256 flaw; flaw < 5; ++flaw) {
            Receipt memory r = review(review(award(ADA, 1, 1), "yyy yyy ?"), "yyy yyy ?");
            if (flaw == 0) r.reviews[1] = r.reviews[0];
            if (flaw == 1) (r.reviews[0], r.reviews[1]) = (r.reviews[1], r.reviews[0]);
            if (flaw == 2) r.reviews[1].votes[1] = r.reviews[1].votes[0];
            if (flaw == 3) r.reviews[1].votes[1].critic = 3;
            if (flaw == 4) r.reviews[1].count = 257;
            Receipt[] memory rs = list(sign(t, r));
            Close memory close = closeOf(t, rs);
            vm.expectPartialRevert(Errors.BadReviews.selector);
            factory.settle(t, rs, close);
        }
        factory.claim(t, list(work(t, ADA, 1, "yyy yyy ?")));
        eq(balance(ADA), PRICE);
    }

    function test_claim_paysOnlyWhatNoMissingBallotCouldTakeAway() public {
        Terms memory t = post(draft(3));
        // With the third ballot, two claims are rejected and the finding with them.
        factory.claim(t, list(work(t, ADA, 1, "ynn yyy ?")));
        eq(balance(ADA), 0);
        factory.claim(t, list(work(t, BEN, 2, "yyn yyy ?")));
        eq(balance(BEN), 4_000);
    }

    function test_claim_withFewerBallotsOrTheWorseAttempt_locksNothingIn() public {
        Terms memory t = post(draft(3));
        Receipt memory r = review(award(ADA, 1, 0), "y-- y-- ?");
        factory.claim(t, list(sign(t, r)));
        eq(balance(ADA), 2_000);
        factory.claim(t, list(sign(t, review(r, "yyy yy- ?"))));
        eq(balance(ADA), 4_000);
        settle(t, list(sign(t, review(review(award(ADA, 1, 0), "y-- y-- ?"), "yyy yy- yyy"))));
        eq(balance(ADA), PRICE);
        eq(balance(POSTER), BUDGET - PRICE - plannerFee(PRICE) - 600);
    }

    function test_claim_byOneCriticAlone_paysOnlyItsFloor_once() public {
        Terms memory t = post(draft(3));
        Receipt[] memory own = list(work(t, ADA, 1, "? nnn ?"));
        eq(factory.claim(t, own), CRITIC_FLOOR);
        eq(factory.claim(t, own), 0);
        factory.claim(t, list(work(t, ADA, 1, "nnn nnn ?")));
        eq(balance(CRITIC + 1), 200);
    }

    function test_claim_forBothResearchAndReport_paysOneRole() public {
        Terms memory t = post(draft(1));
        factory.claim(t, list(work(t, ADA, 1, "yyy")));
        factory.claim(t, list(work(t, ADA, 0, "yyy")));
        factory.claim(t, list(work(t, BEN, 0, "yyy")));
        factory.claim(t, list(work(t, BEN, 2, "yyy")));
        eq(balance(ADA), PRICE);
        eq(balance(BEN), REPORT_PRICE);
    }

    function test_refund_takesOverInTheSecondThatClaimsEnd() public {
        Terms memory t = post(draft(1));
        Receipt[] memory late = list(work(t, BEN, 2, "yyy"));
        Close memory close = closeOf(t, late);
        vm.warp(t.deadline + t.graceSeconds);
        vm.expectPartialRevert(Errors.TooEarly.selector);
        factory.refund(t);
        factory.claim(t, list(work(t, ADA, 1, "yyy")));

        vm.warp(t.deadline + t.graceSeconds + 1);
        vm.expectPartialRevert(Errors.ClaimsEnded.selector);
        factory.claim(t, late);
        vm.expectPartialRevert(Errors.ClaimsEnded.selector);
        factory.settle(t, late, close);
        factory.refund(t);
        eq(balance(POSTER), BUDGET - PRICE - plannerFee(PRICE) - 600);
        vm.expectPartialRevert(Errors.AlreadyClosed.selector);
        factory.refund(t);
    }

    /// @dev Whatever a third party hands in first, everyone ends with what the close alone would have paid.
    function testFuzz_claim_ofAnySubsetOfBallots_changesNoFinalBalance(uint256 votes, uint8 omitted) public {
        bytes memory all = "...... ...... ...... ...... ......";
        for (uint256 i; i < all.length; ++i) {
            if (all[i] != " ") all[i] = bytes("yyynn-")[uint256(keccak256(abi.encode(votes, i))) % 6];
        }
        Terms memory t = post(draft(5));
        Receipt[] memory complete = list(work(t, ADA, 1, all));
        uint256 snapshot = vm.snapshotState();
        settle(t, complete);
        (uint256 earned, uint256 refunded) = (balance(ADA), balance(POSTER));
        vm.revertToStateAndDelete(snapshot);

        for (uint256 seat; seat < 5; ++seat) {
            if (omitted >> seat & 1 == 1) all[seat * 7] = "?";
        }
        factory.claim(t, list(work(t, ADA, 1, all)));
        settle(t, complete);
        eq(balance(ADA), earned);
        eq(balance(POSTER), refunded);
    }
}
