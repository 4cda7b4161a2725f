// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Bid, MAX_PANEL, MAX_TASKS, REPORT_TASK, Receipt, Review, Role, Terms, Vote} from "./Types.sol";
import {Entries} from "./libraries/Entries.sol";
import {Rules} from "./libraries/Rules.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {Tally} from "./libraries/Tally.sol";

/// @notice One bounty's state, and what a list of receipts adds to it: who is owed what, and who has earned which mark.
/// @dev It moves no money and writes no storage. `BountyFactory` does both with the result.
library Bounty {
    using Entries for Entries.List;
    using Rules for Terms;
    using Signatures for Signatures.Reader;
    using Tally for Tally.Result;

    enum Status {
        Unknown,
        Open,
        Settled,
        Refunded
    }

    enum Mode {
        /// Pays, from receipts that anyone chose.
        Claim,
        /// Marks, from receipts that a critic chose.
        Record,
        /// Pays and marks, from receipts that a close says are complete.
        Settle
    }

    /// @notice One slot, which is all that a bounty stores if it goes straight from post to close.
    struct State {
        Status status;
        bool hasBook;
        bool rated;
        /// One bit for each critic that was seen to ballot. They and the synthesizer get the rating.
        uint16 voters;
        address synthesizer;
        /// Where a search for this bounty's logs can start.
        uint48 postedBlock;
    }

    struct Task {
        address worker;
        uint96 paid;
    }

    /// @notice What has been paid and marked, so that nothing is twice. Stored only by `claim` and `record`.
    /// Each `uint32` has a bit for each award.
    struct Book {
        Task[MAX_TASKS + 1] tasks;
        uint32[MAX_PANEL] feesPaid;
        uint32[MAX_PANEL] ballotsMarked;
        uint32[2] attemptsMarked;
        bool plannerPaid;
        bool plannerMarked;
    }

    /// @notice The working memory of one call.
    struct Pass {
        Mode mode;
        Book book;
        /// Whether earlier calls have written in the book.
        bool resumed;
        Signatures.Reader reader;
        Entries.List entries;
        /// The awards that each critic balloted on in these receipts, and those that any did.
        uint32[MAX_PANEL] balloted;
        uint32 reviewed;
        uint16 voters;
        uint256 criticFee;
    }

    function run(Pass memory pass, Terms memory terms, Receipt[] memory receipts) internal view {
        pass.criticFee = terms.criticFeeDown();
        // A receipt adds at most its worker and a payee for each critic. The planner comes once.
        pass.entries = Entries.reserve((receipts.length + 1) * (terms.critics.length + 1));
        for (uint256 i; i < receipts.length; ++i) {
            terms.requireInOrder(receipts[i].reviews);
            bool counts = !terms.isVoid(receipts[i], receipts);
            pass.reader.read(terms, receipts[i], counts);
            if (counts) _applyReceipt(pass, terms, receipts[i]);
        }
        if (pass.mode != Mode.Claim) _markPanel(pass, terms);
    }

    function _applyReceipt(Pass memory pass, Terms memory terms, Receipt memory receipt) private pure {
        uint256 earned;
        for (uint256 i; i < receipt.reviews.length; ++i) {
            Review memory review = receipt.reviews[i];
            Tally.Result memory result = Tally.count(review, terms.critics.length);
            earned = Math.max(earned, result.payDown(receipt.bid, review.count, pass.mode == Mode.Settle));
            _creditCritics(pass, terms, review, _bit(receipt));
            if (pass.mode != Mode.Record) _payPlanner(pass, terms, receipt, result.ballots);
            if (pass.mode == Mode.Settle || (pass.mode == Mode.Record && _isDecided(result, terms))) {
                _markWorker(pass, receipt, review.attempt, result.approved, result.approved + result.rejected);
            }
        }
        if (pass.mode != Mode.Record) _payWorker(pass, receipt.bid, earned);
        // Only a close can show that a worker delivered nothing.
        if (pass.mode == Mode.Settle && receipt.reviews.length == 0) {
            _markWorker(pass, receipt, 1, 0, receipt.bid.claims);
        }
    }

    /// @dev A lone critic could skew a record by leaving out ballots, so it can mark only what they cannot change. And
    /// it needs a majority's ballots, or it could use up an attempt's one mark on an empty finding that it made up.
    function _isDecided(Tally.Result memory result, Terms memory terms) private pure returns (bool) {
        return result.isFinal && Tally.isMajority(result.ballots, terms.critics.length);
    }

    function _creditCritics(Pass memory pass, Terms memory terms, Review memory review, uint32 award) private pure {
        for (uint256 i; i < review.votes.length; ++i) {
            Vote memory vote = review.votes[i];
            if (!Tally.isValid(vote, review.count)) continue;
            uint8 seat = vote.critic;
            pass.voters |= uint16(1) << seat;
            pass.balloted[seat] |= award;
            pass.reviewed |= award;
            if (pass.mode == Mode.Record || pass.book.feesPaid[seat] & award != 0) continue;
            pass.book.feesPaid[seat] |= award;
            pass.entries.pay(Role.Critic, terms.critics[seat], vote.payee, pass.criticFee);
        }
    }

    function _payPlanner(Pass memory pass, Terms memory terms, Receipt memory receipt, uint256 ballots) private pure {
        if (pass.book.plannerPaid || receipt.bid.task == REPORT_TASK) return;
        if (!Tally.isMajority(ballots, terms.critics.length)) return;
        pass.book.plannerPaid = true;
        pass.entries.pay(Role.Planner, terms.planner, receipt.award.payee, terms.shareDown(terms.plannerBps));
    }

    /// @dev A task belongs to the first worker that it pays. That worker can be topped up, so nobody can lock in a
    /// lower payment by handing in fewer ballots, or only the worse attempt.
    function _payWorker(Pass memory pass, Bid memory bid, uint256 earned) private pure {
        Task memory task = pass.book.tasks[bid.task];
        if (earned <= task.paid || (task.paid > 0 && task.worker != bid.worker)) return;
        if (pass.resumed && _paidInOtherRole(pass.book, bid)) return;
        pass.entries.pay(_role(bid), bid.worker, bid.payee, earned - task.paid);
        (task.worker, task.paid) = (bid.worker, uint96(earned));
    }

    /// @dev For payments by earlier calls. Within one list, two roles make the report's receipt void.
    function _paidInOtherRole(Book memory book, Bid memory bid) private pure returns (bool) {
        address worker = bid.worker;
        if (bid.task != REPORT_TASK) return book.tasks[REPORT_TASK].worker == worker;
        for (uint256 task = 1; task <= MAX_TASKS; ++task) {
            if (book.tasks[task].worker == worker) return true;
        }
        return false;
    }

    function _markWorker(Pass memory pass, Receipt memory receipt, uint256 attempt, uint256 good, uint256 total)
        private
        pure
    {
        if (pass.book.attemptsMarked[attempt - 1] & _bit(receipt) != 0) return;
        pass.book.attemptsMarked[attempt - 1] |= _bit(receipt);
        pass.entries.mark(_role(receipt.bid), receipt.bid.worker, good, total);
    }

    /// @dev Anyone can be named in terms, so nobody is marked in a bounty without having signed something in it.
    function _markPanel(Pass memory pass, Terms memory terms) private view {
        bool closing = pass.mode == Mode.Settle;
        if (closing || pass.reviewed != 0) {
            pass.entries.mark(Role.Planner, terms.planner, closing ? 1 : 0, pass.book.plannerMarked ? 0 : 1);
            pass.book.plannerMarked = true;
        }
        for (uint256 seat; seat < terms.critics.length; ++seat) {
            if (pass.balloted[seat] == 0 || !(closing || terms.critics[seat] == msg.sender)) continue;
            uint32 fresh = ~pass.book.ballotsMarked[seat];
            uint32 delivered = pass.balloted[seat] & fresh;
            uint32 due = closing ? pass.reviewed & fresh : delivered;
            pass.book.ballotsMarked[seat] |= due;
            pass.entries.mark(Role.Critic, terms.critics[seat], Tally.ones(delivered), Tally.ones(due));
        }
    }

    function _bit(Receipt memory receipt) private pure returns (uint32) {
        return uint32(1) << receipt.award.index;
    }

    function _role(Bid memory bid) private pure returns (Role) {
        return bid.task == REPORT_TASK ? Role.Synthesizer : Role.Researcher;
    }
}
