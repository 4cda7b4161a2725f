// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Bid, MAX_PANEL, MAX_TASKS, REPORT_TASK, Receipt, Review, Role, Terms, Vote} from "./Types.sol";
import {Entries} from "./libraries/Entries.sol";
import {Fees} from "./libraries/Fees.sol";
import {Rules} from "./libraries/Rules.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {Tally} from "./libraries/Tally.sol";

/// @notice One bounty's state, and what a list of receipts adds to it: who is owed what, and who has earned which mark.
/// @dev It moves no money and writes no storage. `BountyFactory` does both with the result.
library Bounty {
    using Entries for Entries.List;
    using Fees for Terms;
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

    /// @notice A call for an early exit.
    struct Notice {
        /// From when the bounty can be refunded, or zero if no notice stands.
        uint40 exitAt;
        /// How many have been given.
        uint8 given;
        /// How the bounty stood at the time. A notice does not outlast a close.
        Status status;
    }

    struct Task {
        address worker;
        uint96 paid;
    }

    /// @notice What has been paid and marked, so that nothing is twice. Stored only by `claim` and `record`.
    /// Each `uint32` has a bit for each award.
    struct Book {
        Task[MAX_TASKS + 1] tasks;
        /// Two bits for each award: the floor in the lower half, and the rest of the fee in the upper.
        uint64[MAX_PANEL] feesPaid;
        uint32[MAX_PANEL] ballotsMarked;
        uint32[2] attemptsMarked;
        uint96 researchPaid;
        uint96 plannerPaid;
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
        uint256 criticFloor;
        /// Whether the planner has let the deadline pass, while the critics were there. Only a record sets it.
        bool isOverdue;
        /// Whether a finding has ballots from a majority, and the planner's payee in the first such award.
        bool researched;
        address plannerPayee;
    }

    function run(Pass memory pass, Terms memory terms, Receipt[] memory receipts) internal view {
        pass.criticFloor = terms.criticFeeDown(0);
        // A receipt adds at most its worker, and for each critic a payee of its floor and one of the rest. The planner comes once.
        pass.entries = Entries.reserve((receipts.length + 1) * (2 * terms.critics.length + 1));
        for (uint256 i; i < receipts.length; ++i) {
            Receipt memory receipt = receipts[i];
            terms.requireInOrder(receipt.reviews);
            bool counts = !terms.isVoid(receipt, receipts);
            pass.reader.read(terms, receipt, counts);
            if (counts) _applyReceipt(pass, terms, receipt);
        }
        if (pass.mode != Mode.Record) _payPlanner(pass, terms);
        if (pass.mode == Mode.Claim) return;
        _markPlanner(pass, terms);
        _markPanel(pass, terms);
    }

    function _applyReceipt(Pass memory pass, Terms memory terms, Receipt memory receipt) private pure {
        uint256 earned;
        for (uint256 i; i < receipt.reviews.length; ++i) {
            Review memory review = receipt.reviews[i];
            Tally.Result memory result = Tally.count(review, terms.critics.length);
            earned = Math.max(earned, result.payDown(receipt.bid, review.count, pass.mode == Mode.Settle));
            bool hasQuorum = Tally.isMajority(result.ballots, terms.critics.length);
            _creditCritics(pass, terms, receipt, review, review.count > 0 && (hasQuorum || pass.mode == Mode.Settle));
            if (hasQuorum && !pass.researched && receipt.bid.task != REPORT_TASK) {
                (pass.researched, pass.plannerPayee) = (true, receipt.award.payee);
            }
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

    /// @param hadItems Whether a majority or a close says that there was something to check. If not, a critic earns only
    /// the floor, whatever the price: one critic alone could have made the work up.
    function _creditCritics(
        Pass memory pass,
        Terms memory terms,
        Receipt memory receipt,
        Review memory review,
        bool hadItems
    ) private pure {
        uint32 award = _bit(receipt);
        uint64 parts = hadItems ? uint64(award) << 32 | award : award;
        uint256 aboveFloor = terms.criticFeeDown(receipt.bid.price) - pass.criticFloor;
        for (uint256 i; i < review.votes.length; ++i) {
            Vote memory vote = review.votes[i];
            if (!Tally.isValid(vote, review.count)) continue;
            pass.voters |= uint16(1) << vote.critic;
            pass.balloted[vote.critic] |= award;
            pass.reviewed |= award;
            if (pass.mode != Mode.Record) _payCritic(pass, terms.critics[vote.critic], vote, parts, aboveFloor);
        }
    }

    function _payCritic(Pass memory pass, address critic, Vote memory vote, uint64 parts, uint256 aboveFloor)
        private
        pure
    {
        uint64 due = parts & ~pass.book.feesPaid[vote.critic];
        pass.book.feesPaid[vote.critic] |= due;
        uint256 fee = (uint32(due) == 0 ? 0 : pass.criticFloor) + (due >> 32 == 0 ? 0 : aboveFloor);
        pass.entries.pay(Role.Critic, critic, vote.payee, fee);
    }

    /// @dev The floor is for the gas of the close, so only a close pays it.
    function _payPlanner(Pass memory pass, Terms memory terms) private pure {
        if (!pass.researched) return;
        uint256 fee = terms.plannerFeeDown(pass.book.researchPaid, pass.mode == Mode.Settle ? terms.plannerFloor : 0);
        pass.entries.pay(Role.Planner, terms.planner, pass.plannerPayee, fee - pass.book.plannerPaid);
        pass.book.plannerPaid = uint96(fee);
    }

    /// @dev A task belongs to the first worker that it pays. That worker can be topped up, so nobody can lock in a
    /// lower payment by handing in fewer ballots, or only the worse attempt.
    function _payWorker(Pass memory pass, Bid memory bid, uint256 earned) private pure {
        Task memory task = pass.book.tasks[bid.task];
        if (earned <= task.paid || (task.paid > 0 && task.worker != bid.worker)) return;
        if (pass.resumed && _paidInOtherRole(pass.book, bid)) return;
        pass.entries.pay(_role(bid), bid.worker, bid.payee, earned - task.paid);
        if (bid.task != REPORT_TASK) pass.book.researchPaid += uint96(earned - task.paid);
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

    /// @dev A planner completes a bounty by closing one in which research was paid. If none was, the fault may be the
    /// sources', the workers' or the poster's, so its close marks nothing. It abandons one by not closing what a
    /// majority has reviewed: a lone critic's ballot would not show that there were critics to consent.
    function _markPlanner(Pass memory pass, Terms memory terms) private pure {
        bool completed = pass.mode == Mode.Settle && pass.book.researchPaid > 0;
        bool abandoned = pass.isOverdue && pass.researched;
        if (!completed && !abandoned) return;
        pass.entries.mark(Role.Planner, terms.planner, completed ? 1 : 0, pass.book.plannerMarked ? 0 : 1);
        pass.book.plannerMarked = true;
    }

    /// @dev Anyone can be named in terms, so nobody is marked in a bounty without having signed something in it.
    function _markPanel(Pass memory pass, Terms memory terms) private view {
        bool closing = pass.mode == Mode.Settle;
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
