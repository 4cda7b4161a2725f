// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Permit.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Bounty} from "./Bounty.sol";
import {Errors} from "./Errors.sol";
import {IEscrowController, PaymentRouter} from "./PaymentRouter.sol";
import {IIdentityRegistry, IReputationRegistry} from "./ERC8004.sol";
import {ReputationAdapter} from "./ReputationAdapter.sol";
import {Close, Payment, Permit, REPORT_TASK, Receipt, Role, Terms} from "./Types.sol";
import {Digests} from "./libraries/Digests.sol";
import {Entries} from "./libraries/Entries.sol";
import {Rules} from "./libraries/Rules.sol";
import {Signatures} from "./libraries/Signatures.sol";

/// @notice Posts bounties and ends them. It has no owner, and cannot be paused or upgraded.
/// @dev A majority of a bounty's critics is trusted to judge its work, and its planner to choose the workers. Nobody is
/// trusted to show up: whoever holds a receipt can claim it, and anyone can refund once the grace period is over.
/// Arguments are copied to memory once, which is cheaper than checking calldata at each of many reads.
/// Each function writes its state before it moves money, so a token that calls back finds nothing to take twice.
contract BountyFactory is EIP712, IEscrowController {
    using Bounty for Bounty.Pass;
    using Rules for Terms;
    using Signatures for Signatures.Reader;

    PaymentRouter public immutable router;
    ReputationAdapter public immutable reputation;

    mapping(bytes32 id => Bounty.State) public states;
    mapping(bytes32 id => Bounty.Book) private _books;

    event Posted(bytes32 indexed id, address indexed poster, Terms terms);
    event Paid(bytes32 indexed id, address indexed agent, Role role, address payee, uint256 amount);
    /// @param close The digest of the close, or zero if the bounty ran out of time.
    event Closed(bytes32 indexed id, bytes32 close, uint256 refund);
    event Rated(bytes32 indexed id, uint8 rating);

    constructor(PaymentRouter router_, IIdentityRegistry identities, IReputationRegistry feedback)
        EIP712("Scholar Swarm", "1")
    {
        router = router_;
        reputation = new ReputationAdapter(identities, feedback);
    }

    /// @notice Freezes the terms and escrows the budget, which this contract must be allowed or permitted to move.
    /// @dev Only the poster may call: neither an allowance nor a permit says which terms it is meant for.
    function post(Terms memory terms, Permit calldata permit) external returns (bytes32 id) {
        require(msg.sender == terms.poster, Errors.NotPoster(msg.sender));
        terms.requireValid();
        id = idOf(terms);
        Bounty.State storage state = states[id];
        require(state.status == Bounty.Status.Unknown, Errors.AlreadyPosted(id));
        (state.status, state.postedBlock) = (Bounty.Status.Open, uint48(block.number));
        emit Posted(id, msg.sender, terms);

        if (permit.v != 0) _tryPermit(IERC20Permit(terms.token), terms.budget, permit);
        router.open(id, IERC20(terms.token), terms.budget, abi.encode(msg.sender));
    }

    /// @inheritdoc IEscrowController
    function fundEscrow(IERC20 token, uint256 amount, bytes calldata data) external {
        require(msg.sender == address(router), Errors.NotRouter(msg.sender));
        SafeERC20.safeTransferFrom(token, abi.decode(data, (address)), msg.sender, amount);
    }

    /// @notice Pays what these receipts are sure to have earned and have not been paid. The bounty stays open.
    function claim(Terms memory terms, Receipt[] memory receipts) external returns (uint256 paid) {
        bytes32 id = _requirePayable(terms);
        Bounty.Pass memory pass = _run(id, terms, receipts, Bounty.Mode.Claim);
        _keepBook(id, pass.book);
        Payment[] memory payments;
        (payments, paid) = _payments(id, pass.entries.payouts, 0);
        router.pay(id, payments);
    }

    /// @notice Ends a bounty: pays what is still owed, records reputation and refunds the rest.
    function settle(Terms memory terms, Receipt[] memory receipts, Close memory close) external {
        bytes32 id = _requirePayable(terms);
        Bounty.Pass memory pass = _run(id, terms, receipts, Bounty.Mode.Settle);
        bytes32 digest = pass.reader.requireClosed(terms, close);
        states[id].status = Bounty.Status.Settled;
        reputation.mark(pass.entries.marks);
        _close(id, terms.poster, pass.entries.payouts, digest);
    }

    /// @notice Ends a bounty whose grace period is over, and returns what is left to the poster.
    function refund(Terms memory terms) external {
        bytes32 id = _requireOpen(terms);
        require(block.timestamp > terms.claimsEnd(), Errors.TooEarly(terms.claimsEnd() + 1));
        states[id].status = Bounty.Status.Refunded;
        _close(id, terms.poster, new Entries.Payout[](0), 0);
    }

    /// @notice Lets a critic record what receipts show, for a bounty with no close. Each attempt is marked once.
    /// @return marks How many records changed.
    function record(Terms memory terms, Receipt[] memory receipts) external returns (uint256 marks) {
        require(terms.seatOf(msg.sender) < terms.critics.length, Errors.NotCritic(msg.sender));
        bytes32 id = _requirePosted(terms);
        require(states[id].status != Bounty.Status.Settled, Errors.AlreadyClosed(id));
        Bounty.Pass memory pass = _run(id, terms, receipts, Bounty.Mode.Record);
        _keepBook(id, pass.book);
        reputation.mark(pass.entries.marks);
        return pass.entries.marks.length;
    }

    /// @notice The poster's one rating, from 1 to 5, for the synthesizer that was paid and the critics that balloted.
    function rate(Terms memory terms, uint8 rating) external {
        require(msg.sender == terms.poster, Errors.NotPoster(msg.sender));
        require(rating >= 1 && rating <= 5, Errors.BadRating(rating));
        bytes32 id = _requirePosted(terms);
        Bounty.State storage state = states[id];
        require(state.status != Bounty.Status.Open, Errors.StillOpen(id));
        require(!state.rated, Errors.AlreadyRated(id));
        state.rated = true;
        emit Rated(id, rating);

        if (state.synthesizer != address(0)) reputation.rate(Role.Synthesizer, state.synthesizer, rating);
        for (uint256 seat; seat < terms.critics.length; ++seat) {
            if (state.voters >> seat & 1 == 1) reputation.rate(Role.Critic, terms.critics[seat], rating);
        }
    }

    function idOf(Terms memory terms) public view returns (bytes32) {
        return Digests.ofTerms(_domainSeparatorV4(), terms);
    }

    function escrow(bytes32 id) external view returns (Bounty.Status status, uint256 remaining) {
        return (states[id].status, router.remaining(address(this), id));
    }

    /// @dev Anyone who sees a permit can use it first. That leaves the allowance in place, so failure is no error.
    function _tryPermit(IERC20Permit token, uint256 amount, Permit calldata p) private {
        try token.permit(msg.sender, address(this), amount, p.deadline, p.v, p.r, p.s) {} catch {}
    }

    function _run(bytes32 id, Terms memory terms, Receipt[] memory receipts, Bounty.Mode mode)
        private
        returns (Bounty.Pass memory pass)
    {
        Bounty.State storage state = states[id];
        pass.mode = mode;
        (pass.reader.domain, pass.reader.bounty, pass.reader.chain) = (_domainSeparatorV4(), id, id);
        if (state.hasBook) (pass.book, pass.resumed) = (_books[id], true);
        pass.run(terms, receipts);
        (state.voters, state.synthesizer) = (state.voters | pass.voters, pass.book.tasks[REPORT_TASK].worker);
    }

    function _keepBook(bytes32 id, Bounty.Book memory book) private {
        states[id].hasBook = true;
        Bounty.Book storage kept = _books[id];
        for (uint256 task; task < book.tasks.length; ++task) {
            if (book.tasks[task].paid > 0) kept.tasks[task] = book.tasks[task];
        }
        kept.feesPaid = book.feesPaid;
        kept.ballotsMarked = book.ballotsMarked;
        kept.attemptsMarked = book.attemptsMarked;
        (kept.plannerPaid, kept.plannerMarked) = (book.plannerPaid, book.plannerMarked);
    }

    function _close(bytes32 id, address poster, Entries.Payout[] memory payouts, bytes32 digest) private {
        (Payment[] memory payments, uint256 paid) = _payments(id, payouts, 1);
        uint256 rest = router.remaining(address(this), id) - paid;
        payments[payouts.length] = Payment(poster, uint96(rest));
        emit Closed(id, digest, rest);
        router.pay(id, payments);
    }

    /// @param spare How many empty payments to leave at the end.
    function _payments(bytes32 id, Entries.Payout[] memory payouts, uint256 spare)
        private
        returns (Payment[] memory payments, uint256 total)
    {
        payments = new Payment[](payouts.length + spare);
        for (uint256 i; i < payouts.length; ++i) {
            Entries.Payout memory payout = payouts[i];
            payments[i] = Payment(payout.payee, payout.amount);
            total += payout.amount;
            emit Paid(id, payout.agent, payout.role, payout.payee, payout.amount);
        }
    }

    function _requirePosted(Terms memory terms) private view returns (bytes32 id) {
        id = idOf(terms);
        require(states[id].status != Bounty.Status.Unknown, Errors.UnknownBounty(id));
    }

    function _requireOpen(Terms memory terms) private view returns (bytes32 id) {
        id = _requirePosted(terms);
        require(states[id].status == Bounty.Status.Open, Errors.AlreadyClosed(id));
    }

    function _requirePayable(Terms memory terms) private view returns (bytes32 id) {
        id = _requireOpen(terms);
        require(block.timestamp <= terms.claimsEnd(), Errors.ClaimsEnded(terms.claimsEnd()));
    }
}
