// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Terms} from "../../Types.sol";
import {ContestErrors as Errors} from "../../contest/ContestErrors.sol";
import {Ballot, ContestTerms, Phase, Round, Rule} from "../../contest/ContestTypes.sol";
import {QuirkyToken} from "../QuirkyToken.sol";
import {ContestFixture} from "./ContestFixture.sol";

contract ContestTest is ContestFixture {
    Ballot private forFirst = Ballot(1, 0, 0, 0, "");

    function test_ranked_givesKPointsDownToOne_andRefundsAPrizeThatNobodyRanked() public {
        _paid(_voted(Rule.Ranked, 3, "10 12 0"), [uint16(300), 600, 100, 0]);
        _paid(_voted(Rule.Ranked, 2, "2 21"), [uint16(0), 300, 600, 100]);
    }

    function test_ranked_leavesAConflictOutOfTheDenominator_andAnInvalidBallotOutOfAll() public {
        // Entry 0 has 3 points from one ballot, and entry 1 has 5 from two.
        _paid(_voted(Rule.Ranked, 4, "01 1A 11 1D9"), [uint16(600), 300, 0, 100]);
    }

    function test_endorsed_needsQuorumAndThreshold_andOrdersByYesThenShare() public {
        ContestTerms memory t = draftContest(Rule.Endorsed, 4, 4);
        (t.quorum, t.thresholdBps) = (2, 6000);
        vote(judging(t, SEED), Round.Endorse, "yyyy yy-y n-cn ---n");
        _paid(t, [uint16(300), 600, 0, 100]);
    }

    function test_both_ranksOnlyTheEndorsed_andSkipsTheRoundIfThereIsOne() public {
        ContestTerms memory t = _voted(Rule.Both, 2, "yyn yyn");
        vote(t, Round.Rank, "10 20");
        _paid(t, [uint16(300), 600, 0, 100]);
        _paid(_voted(Rule.Both, 1, "nny"), [uint16(0), 0, 600, 400]);
    }

    function test_aTie_goesToTheEntryThatMoreBallotsPlacedHigher() public {
        // Entries 0 and 1 have 7 points each.
        _paid(_voted(Rule.Ranked, 3, "10 10 021"), [uint16(300), 600, 100, 0]);
    }

    function test_aTie_isDrawn_orSharedIfTheSeedIsWithheld() public {
        ContestTerms memory t = judging(draftContest(Rule.Endorsed, 1, 3), 0);
        vote(t, Round.Endorse, "yyy");
        _paid(t, [uint16(334), 333, 333, 0]);
        t = _voted(Rule.Endorsed, 1, "yyy");
        skip(1 hours);
        contests.settle(t);
        eq((balance(ENTRANT) - 334) * (balance(ENTRANT + 1) - 333) * (balance(ENTRANT + 2) - 333), 600 * 300 * 100);
    }

    function test_theReviewer_reinstatesWhatThePanelFoundHarmful_andDisqualifies() public {
        ContestTerms memory t = judging(draftContest(Rule.Endorsed, 5, 3), SEED);
        vote(t, Round.Endorse, "hhy hhy hhy yyn y-y");
        uint256 snapshot = vm.snapshotState();
        _paid(t, [uint16(0), 0, 600, 400]);
        vm.revertToStateAndDelete(snapshot);
        _decide(t, 0, true);
        _decide(t, 1, true);
        _decide(t, 2, false);
        _paid(t, [uint16(600), 300, 0, 100]);
    }

    function test_anUnansweredAppeal_holdsTheMoneyForOneStepOnly() public {
        ContestTerms memory t = _voted(Rule.Endorsed, 1, "yn-");
        _refused(REVIEWER, abi.encodeCall(contests.appeal, (t, 1, "why")), Errors.NotEntrant.selector);
        _refused(ENTRANT, abi.encodeCall(contests.appeal, (t, 3, "why")), Errors.UnknownEntry.selector);
        _refused(PUBLISHER, abi.encodeCall(contests.decide, (t, 0, false, "why")), Errors.NotReviewer.selector);
        _refused(REVIEWER, abi.encodeCall(contests.decide, (t, 0, false, "")), Errors.NoReason.selector);
        vm.prank(vm.addr(ENTRANT + 1));
        contests.appeal(t, 1, "why");
        _refused(ENTRANT + 1, abi.encodeCall(contests.appeal, (t, 0, "why")), Errors.AlreadyAppealed.selector);
        skip(2 hours - 1);
        _refused(REVIEWER, abi.encodeCall(contests.decide, (t, 0, false, "why")), Errors.NotUnderAppeal.selector);
        _refused(ENTRANT, abi.encodeCall(contests.settle, (t)), Errors.WrongPhase.selector);
        skip(1);
        _refused(REVIEWER, abi.encodeCall(contests.decide, (t, 0, false, "why")), Errors.WrongPhase.selector);
        _paid(t, [uint16(600), 0, 0, 400]);
        _refused(ENTRANT, abi.encodeCall(contests.settle, (t)), Errors.WrongPhase.selector);
    }

    function test_aBallot_staysHiddenUntilAllHaveCommitted_andCannotBeCopiedChangedOrRepeated() public {
        ContestTerms memory t = judging(draftContest(Rule.Endorsed, 3, 3), SEED);
        bytes32 commitment = commitmentOf(t, Round.Endorse, 0, forFirst);
        bytes32 salt = keccak256(abi.encode("salt", 0));
        bytes memory committing = abi.encodeCall(contests.commit, (t, Round.Endorse, commitment));
        bytes memory revealing = abi.encodeCall(contests.reveal, (t, Round.Endorse, forFirst, salt, "reasons"));
        commit(t, Round.Endorse, 0, forFirst);
        _refused(JUDGE, committing, Errors.AlreadyCommitted.selector);
        _refused(ENTRANT, committing, Errors.NotJudge.selector);
        _refused(JUDGE, revealing, Errors.WrongPhase.selector);
        vm.prank(t.judges[1]);
        contests.commit(t, Round.Endorse, commitment);
        skip(1 hours);
        _refused(JUDGE + 2, committing, Errors.WrongPhase.selector);
        _refused(JUDGE + 1, revealing, Errors.NotCommitted.selector);
        bytes memory changed = abi.encodeCall(contests.reveal, (t, Round.Endorse, forFirst, salt, "others"));
        _refused(JUDGE, changed, Errors.NotCommitted.selector);
        reveal(t, Round.Endorse, 0, forFirst);
        _refused(JUDGE, revealing, Errors.NotCommitted.selector);
        skip(1 hours);
        _paid(t, [uint16(600), 0, 0, 400]);
    }

    function test_theRegister_takesOnlyThePublishersSoundFiling_once() public {
        ContestTerms memory t = activate(draftContest(Rule.Both, 1, 1));
        enter(t, 0);
        _refused(ENTRANT, _filing(t, 0, SEED), Errors.NotPublisher.selector);
        _refused(PUBLISHER, _filing(t, 2, SEED), Errors.BadScores.selector);
        _refused(PUBLISHER, _filing(t, 1, "another"), Errors.BadSeed.selector);
        skip(2 hours);
        contests.freeze(t);
        _refused(PUBLISHER, _filing(t, 1, SEED), Errors.WrongPhase.selector);
    }

    function test_entering_isForInvitedKeysWithTheRecord_whileTheWindowIsOpen() public {
        ContestTerms memory t = draftContest(Rule.Both, 1, 2);
        (t.opensAt, t.minApproved, t.invited) = (t.opensAt + 60, 3, new address[](2));
        (t.invited[0], t.invited[1]) = (vm.addr(ADA), vm.addr(BEN));
        bytes memory entering = abi.encodeCall(contests.enter, (t, "entry"));
        _refused(ADA, entering, Errors.UnknownContest.selector);
        _refused(ADA, abi.encodeCall(contests.activate, (t, "")), Errors.NotPublisher.selector);
        activate(t);
        _refused(PUBLISHER, abi.encodeCall(contests.activate, (t, "")), Errors.AlreadyActivated.selector);
        _refused(ADA, entering, Errors.WrongPhase.selector);
        skip(60);
        Terms memory bounty = post(draft(1));
        settle(bounty, list(work(bounty, ADA, 1, "yyy"), work(bounty, BEN, 2, "yyn")));
        _refused(BEN, entering, Errors.TooLittleReputation.selector);
        _refused(ENTRANT, entering, Errors.NotInvited.selector);
        _refused(REVIEWER, entering, Errors.KeyReused.selector);
        _refused(ADA, abi.encodeCall(contests.enter, (t, new bytes(32_769))), Errors.NoteTooLong.selector);
        vm.prank(vm.addr(ADA));
        contests.enter(t, "entry");
        vm.warp(t.closesAt);
        _refused(BEN, entering, Errors.WrongPhase.selector);
    }

    function test_rateLimits_holdInAnyPeriod() public {
        contests = newContests(2, 3, 10 minutes);
        enter(activate(draftContest(Rule.Both, 1, 2)), 0);
        skip(9 minutes);
        enter(activate(draftContest(Rule.Both, 1, 2)), 0);
        ContestTerms memory t = activate(draftContest(Rule.Both, 1, 2));
        ContestTerms memory fourth = draftContest(Rule.Both, 1, 2);
        _refused(ENTRANT, abi.encodeCall(contests.enter, (t, "")), Errors.RateLimited.selector);
        _refused(PUBLISHER, abi.encodeCall(contests.activate, (fourth, "")), Errors.RateLimited.selector);
        skip(1 minutes);
        enter(t, 0);
        activate(fourth);
        _refused(ENTRANT, abi.encodeCall(contests.enter, (fourth, "")), Errors.RateLimited.selector);
        enter(fourth, 1);
    }

    function test_settling_creditsABlockedWinner_andCannotBeEnteredTwice() public {
        ContestTerms memory t = _voted(Rule.Ranked, 1, "01");
        token.refuse(vm.addr(ENTRANT), QuirkyToken.Refusal.BurnsGas);
        token.callBack(address(contests), abi.encodeCall(contests.settle, (t)));
        _paid(t, [uint16(0), 300, 0, 100]);
        eq(credit(ENTRANT), 600);
        eq(token.callbacksMade() - token.callbacksAccepted(), 1);
        bytes memory funding = abi.encodeCall(contests.fundEscrow, (IERC20(t.token), 1, abi.encode(t.publisher)));
        _refused(ENTRANT, funding, Errors.NotRouter.selector);
    }

    /// @dev A contest of three entries, after its first round.
    function _voted(Rule rule, uint256 judges, bytes memory ballots) private returns (ContestTerms memory t) {
        t = judging(draftContest(rule, judges, 3), SEED);
        vote(t, rule == Rule.Ranked ? Round.Rank : Round.Endorse, ballots);
    }

    /// @param amounts What the first three entrants and the publisher get, once the window for corrections is over.
    function _paid(ContestTerms memory t, uint16[4] memory amounts) private {
        uint256[4] memory keys = [ENTRANT, ENTRANT + 1, ENTRANT + 2, PUBLISHER];
        uint256[4] memory before = [balance(keys[0]), balance(keys[1]), balance(keys[2]), balance(keys[3])];
        if (phaseOf(t) == Phase.Corrections) skip(1 hours);
        contests.settle(t);
        for (uint256 i; i < 4; ++i) {
            eq(balance(keys[i]) - before[i], amounts[i]);
        }
    }

    function _decide(ContestTerms memory t, uint8 entry, bool eligible) private {
        vm.prank(t.reviewer);
        contests.decide(t, entry, eligible, "why");
    }

    function _filing(ContestTerms memory t, uint256 scores, bytes32 seed) private view returns (bytes memory) {
        return abi.encodeCall(contests.file, (t, new uint32[](scores), seed));
    }

    function _refused(uint256 key, bytes memory data, bytes4 why) private {
        vm.prank(vm.addr(key));
        (bool accepted, bytes memory reason) = address(contests).call(data);
        require(!accepted, "accepted");
        eq(uint32(bytes4(reason)), uint32(why));
    }
}
