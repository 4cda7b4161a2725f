// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {AskRegistry} from "../AskRegistry.sol";
import {Errors} from "../Errors.sol";
import {AgreedAnswer, AnswerType, AskStatus} from "../IAskRegistry.sol";
import {AskTerms, Asks, SignedAnswer} from "../libraries/Asks.sol";
import {AskFixture} from "./AskFixture.sol";
import {QuirkyToken} from "./QuirkyToken.sol";

contract AskTest is AskFixture {
    function test_reads_giveTheEarlierRegistrysAnswer_untilANewerOneIsAttested() public {
        AskTerms memory t = postAsk(draftAsk(1));
        handIn(t, "y");
        (bytes32 old, bytes32 hash) = (registry.idOf(t), registry.questionHash(t.query));
        registry = AskRegistry(vm.deployCode("AskRegistry.sol:AskRegistry", abi.encode(router, factory, registry)));
        postAsk(t);
        require(registry.validAnswer(hash).ask == old);
        handIn(t, "n");
        require(registry.validAnswer(hash).value[0] == 0 && registry.answerOf(old).value[0] == 0x01);
        (AskStatus status,) = registry.statusOf(old);
        require(status == AskStatus.Attested);
    }

    function test_post_isForTheAskerAloneAndOnce() public {
        AskTerms memory t = postAsk(draftAsk(3));
        stands(t, AskStatus.Open, FEE);
        fundAsk(t);
        vm.expectPartialRevert(AskRegistry.NotAsker.selector);
        registry.post(t, "", noPermit);
        vm.expectPartialRevert(Errors.NotRouter.selector);
        registry.fundEscrow(IERC20(t.token), FEE, abi.encode(t.asker));
        vm.prank(t.asker);
        vm.expectPartialRevert(Errors.AlreadyPosted.selector);
        registry.post(t, "", noPermit);
    }

    function test_post_textWithMoreThanOneMember_isRefused() public {
        AskTerms memory t = draftAsk(3);
        t.query.answerType = AnswerType.Text;
        vm.prank(t.asker);
        vm.expectPartialRevert(Asks.BadPanel.selector);
        registry.post(t, "", noPermit);
    }

    function test_settle_majority_paysThoseWhoAgreedAndRefundsTheRest() public {
        AskTerms memory t = postAsk(draftAsk(3));
        handIn(t, "nyn");
        stands(t, AskStatus.Attested, 0);
        eq(balance(MEMBER), 1000);
        eq(balance(MEMBER + 1), 0);
        eq(balance(MEMBER + 2), 1000);
        eq(balance(ASKER), 1002);
        AgreedAnswer memory kept = _valid(t);
        require(kept.ask == registry.idOf(t) && kept.evidence == EVIDENCE && kept.agreed == 2 && kept.panel == 3);
        require(kept.value.length == 1 && kept.value[0] == 0);
    }

    function test_settle_elevenOfFifteen_needsEleven() public {
        AskTerms memory t = draftAsk(15);
        t.query.threshold = 11;
        handIn(postAsk(t), "yyyyyyyyyynnnn?");
        stands(t, AskStatus.Open, FEE);
        handIn(t, "??????????????y");
        stands(t, AskStatus.Attested, 0);
        eq(_valid(t).agreed, 11);
        eq(balance(MEMBER), 200);
    }

    function test_settle_answerLeftOut_isPaidUntilTheDeadline() public {
        AskTerms memory t = postAsk(draftAsk(5));
        handIn(t, "yyy??");
        stands(t, AskStatus.Attested, 1200);
        eq(balance(ASKER), 2);
        vm.warp(t.deadline);
        eq(handIn(t, "yyyy?"), 1);
        eq(balance(MEMBER), 600);
        eq(balance(MEMBER + 3), 600);
        eq(_valid(t).agreed, 4);
        handIn(t, "????n");
        stands(t, AskStatus.Attested, 0);
        eq(balance(ASKER), 602);
    }

    function test_settle_endsAsSoonAsTheStatusIsCertain() public {
        string[9] memory cases = ["yn-", "y--", "yYn", "---", "!!0", "yn?", "y-?", "--?", "!!?"];
        uint8[9] memory expected = [3, 3, 3, 4, 4, 1, 1, 1, 1];
        for (uint256 i; i < cases.length; ++i) {
            AskTerms memory t = postAsk(draftAsk(3));
            handIn(t, bytes(cases[i]));
            stands(t, AskStatus(expected[i]), expected[i] == 1 ? FEE : 0);
            require(_valid(t).ask == 0);
        }
        eq(balance(ASKER), 5 * FEE);
        AskTerms memory hopeless = postAsk(draftAsk(5));
        handIn(hopeless, "y---?");
        stands(hopeless, AskStatus.Split, 0);
        eq(handIn(hopeless, "????y"), 0);
    }

    function test_settle_memberThatSignsTwice_isCountedOnce() public {
        AskTerms memory t = postAsk(draftAsk(3));
        SignedAnswer[] memory all = answers(t, "nyy");
        (all[1], all[2]) = (answers(t, "y")[0], all[0]);
        eq(registry.settle(t, all), 1);
        handIn(t, "yy?");
        stands(t, AskStatus.Open, FEE);
        handIn(t, "yyy");
        eq(handIn(t, "y??"), 0);
        eq(_valid(t).agreed, 2);
        eq(balance(MEMBER), 0);
    }

    function test_settle_answerThatWasChangedOrMeantForAnother_reverts() public {
        AskTerms memory t = postAsk(draftAsk(3));
        SignedAnswer[][5] memory bad =
            [answers(draftAsk(3), "y"), answers(t, "y"), answers(t, "y"), answers(t, "y"), answers(t, "y")];
        (bad[1][0].payee, bad[2][0].value, bad[3][0].evidence, bad[4][0].critic) = (t.asker, "", 0, 1);
        for (uint256 i; i < bad.length; ++i) {
            vm.expectPartialRevert(Errors.BadSignature.selector);
            registry.settle(t, bad[i]);
        }
        SignedAnswer[] memory outsider = answers(t, "???y");
        vm.expectPartialRevert(AskRegistry.NoSuchSeat.selector);
        registry.settle(t, outsider);
    }

    function test_settle_blockedPayee_isCreditedAndDelaysNobody() public {
        token.refuse(vm.addr(MEMBER), QuirkyToken.Refusal.Reverts);
        handIn(postAsk(draftAsk(3)), "yyy");
        eq(credit(MEMBER), 1000);
        eq(balance(MEMBER + 1), 1000);
    }

    function test_refund_afterTheDeadline_endsEveryAsk() public {
        string[4] memory cases = ["???", "--?", "y??", "yy?"];
        AskStatus[4] memory expected = [AskStatus.Unanswered, AskStatus.Unanswered, AskStatus.Split, AskStatus.Attested];
        for (uint256 i; i < cases.length; ++i) {
            AskTerms memory t = postAsk(draftAsk(3));
            handIn(t, bytes(cases[i]));
            vm.warp(t.deadline);
            vm.expectPartialRevert(AskRegistry.AnswersAwaited.selector);
            registry.refund(t);
            vm.warp(t.deadline + 1);
            SignedAnswer[] memory late = answers(t, "yyy");
            vm.expectPartialRevert(AskRegistry.AnswersEnded.selector);
            registry.settle(t, late);
            registry.refund(t);
            stands(t, expected[i], 0);
            vm.expectPartialRevert(AskRegistry.NothingToRefund.selector);
            registry.refund(t);
        }
        eq(balance(ASKER), 4 * FEE - 2000);
    }

    function test_validAnswer_oldAskSettledLate_displacesNothing() public {
        (AskTerms memory older, AskTerms memory newer) = (postAsk(draftAsk(3)), postAsk(draftAsk(3)));
        handIn(newer, "nnn");
        handIn(older, "yyy");
        require(_valid(older).ask == registry.idOf(newer));
        require(registry.answerOf(registry.idOf(older)).value[0] == 0x01);
        handIn(postAsk(draftAsk(3)), "yn-");
        require(_valid(older).ask == registry.idOf(newer));
    }

    function test_validAnswer_agesFromThePost() public {
        AskTerms memory t = postAsk(draftAsk(3));
        uint256 postedAt = t.deadline - 1 hours;
        vm.warp(t.deadline);
        handIn(t, "yyy");
        vm.warp(postedAt + 1 days - 1);
        eq(_valid(t).answeredAt, postedAt);
        vm.warp(postedAt + 1 days);
        require(_valid(t).ask == 0 && registry.answerOf(registry.idOf(t)).agreed == 3);
    }

    function test_validAnswer_ofAnotherPanelOrThreshold_isKeptApart() public {
        AskTerms memory t = draftAsk(3);
        handIn(postAsk(draftAsk(1)), "y");
        AskTerms memory stricter = draftAsk(3);
        stricter.query.threshold = 3;
        handIn(postAsk(stricter), "yyy");
        require(_valid(t).ask == 0 && _valid(stricter).ask != 0);
    }

    function _valid(AskTerms memory t) private view returns (AgreedAnswer memory) {
        return registry.validAnswer(registry.questionHash(t.query));
    }
}
