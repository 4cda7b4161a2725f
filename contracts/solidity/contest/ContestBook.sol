// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ContestErrors as Errors} from "./ContestErrors.sol";
import {ContestTally} from "./ContestTally.sol";
import {Ballot, ContestTerms, MAX_JUDGES, Phase, Round, Rule, Votes} from "./ContestTypes.sol";

/// @notice One contest's state, and how it moves from phase to phase.
/// @dev Nobody has to send a transaction for a deadline to pass: the phase that is stored is brought up to date
/// whenever it is read. Only the register waits for one, so the judges' time starts when there is something to judge.
library ContestBook {
    struct Progress {
        Phase phase;
        /// When the phase is over, or zero if it has no end.
        uint40 endsAt;
        /// How many judges the phase is still waiting for, and how many committed in this round.
        uint8 awaited;
        uint8 committed;
    }

    struct Book {
        Progress progress;
        uint48 activatedBlock;
        uint8 decisions;
        /// The entries that have been appealed about since the reviewer last decided on them.
        uint128 unanswered;
        /// A hash chain over the entries and then the technical scores.
        bytes32 register;
        /// The entries whose entrants have used their appeal.
        uint128 appellants;
        uint128 disqualified;
        uint128 reinstated;
        bytes32 seed;
        bytes32 salts;
        uint32[] scores;
        address[] entrants;
        /// An entry's number plus one.
        mapping(address entrant => uint256) numbers;
        mapping(Round => bytes32[MAX_JUDGES]) commitments;
        mapping(Round => Ballot[MAX_JUDGES]) ballots;
    }

    /// @notice Brings the stored phase up to date, and requires that it be `needed`.
    function enterPhase(Book storage book, ContestTerms memory t, ContestTally tally, Phase needed) internal {
        Progress memory p = book.progress = progressAt(book, t, tally, block.timestamp);
        require(p.phase == needed, Errors.WrongPhase(p.phase, needed, p.endsAt));
    }

    /// @notice Ends the phase now, because there is nothing more to wait for.
    function endPhase(Book storage book) internal {
        book.progress.endsAt = uint40(block.timestamp);
    }

    function progressAt(Book storage book, ContestTerms memory t, ContestTally tally, uint256 time)
        internal
        view
        returns (Progress memory p)
    {
        p = book.progress;
        while (p.endsAt != 0 && time >= p.endsAt && p.phase != Phase.Registering) {
            Phase over = p.phase;
            if (over == Phase.Upcoming) {
                (p.phase, p.endsAt) = (Phase.Entering, t.closesAt);
            } else if (over == Phase.Entering && book.entrants.length > 0) {
                // The publisher was promised this time, even if the places filled early.
                (p.phase, p.endsAt) = (Phase.Registering, t.closesAt + t.stepSeconds);
            } else if (over == Phase.EndorseCommit || over == Phase.RankCommit) {
                (p.phase, p.awaited) = (Phase(uint8(over) + 1), p.committed);
                if (p.committed > 0) p.endsAt += t.stepSeconds;
            } else if (over == Phase.EndorseReveal && t.rule == Rule.Both && _manyEndorsed(book, t, tally)) {
                p = openRound(t, Phase.RankCommit, p.endsAt);
            } else if (over == Phase.EndorseReveal || over == Phase.RankReveal) {
                (p.phase, p.endsAt) = (Phase.Corrections, p.endsAt + t.correctionSeconds);
            } else if (over == Phase.Corrections && book.unanswered != 0) {
                (p.phase, p.endsAt) = (Phase.Appeals, p.endsAt + t.stepSeconds);
            } else {
                (p.phase, p.endsAt) = (Phase.Payable, 0);
            }
        }
    }

    function openRound(ContestTerms memory t, Phase commit, uint256 start) internal pure returns (Progress memory) {
        return Progress(commit, uint40(start + t.judgingSeconds), uint8(t.judges.length), 0);
    }

    function votes(Book storage book, ContestTerms memory t) internal view returns (Votes memory v) {
        (v.rule, v.ranks, v.quorum, v.thresholdBps, v.prizes) = (t.rule, t.ranks, t.quorum, t.thresholdBps, t.prizes);
        (v.entries, v.scores, v.seed, v.salts) = (uint8(book.entrants.length), book.scores, book.seed, book.salts);
        (v.disqualified, v.reinstated) = (book.disqualified, book.reinstated);
        if (t.rule != Rule.Ranked) v.endorse = _ballots(book, Round.Endorse, t.judges.length);
        if (t.rule != Rule.Endorsed) v.rank = _ballots(book, Round.Rank, t.judges.length);
    }

    function _ballots(Book storage book, Round round, uint256 panel) private view returns (Ballot[] memory ballots) {
        ballots = new Ballot[](panel);
        for (uint256 seat; seat < panel; ++seat) {
            ballots[seat] = book.ballots[round][seat];
        }
    }

    function _manyEndorsed(Book storage book, ContestTerms memory t, ContestTally tally) private view returns (bool) {
        uint256 set = tally.endorsed(votes(book, t));
        return set != 0 && set & (set - 1) != 0;
    }
}
