// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {IEscrowController, PaymentRouter} from "../PaymentRouter.sol";
import {ReputationAdapter} from "../ReputationAdapter.sol";
import {Payment, Role} from "../Types.sol";
import {ContestBook} from "./ContestBook.sol";
import {ContestErrors as Errors} from "./ContestErrors.sol";
import {ContestRules} from "./ContestRules.sol";
import {ContestTally} from "./ContestTally.sol";
import {
    Ballot,
    ContestTerms,
    MAX_DECISIONS,
    MAX_ENTRIES,
    MAX_NOTE_BYTES,
    Phase,
    Round,
    Rule,
    has
} from "./ContestTypes.sol";
import {RateLimiter} from "./RateLimiter.sol";

/// @notice Runs contests, from the escrow of their prizes to the payout. It has no owner, pause or upgrade.
/// @dev The judges are trusted to judge, and the reviewer to say who is eligible. Nobody is trusted to show up: anyone
/// can freeze a register that is late, every later phase has a deadline, and anyone can settle.
/// A note is published in a log, for entrants, judges and auditors. The contract only hashes it.
contract Contests is IEscrowController {
    using ContestBook for ContestBook.Book;
    using ContestRules for ContestTerms;
    using RateLimiter for RateLimiter.History;

    PaymentRouter public immutable router;
    ReputationAdapter public immutable reputation;
    ContestTally public immutable tally;
    uint32 private immutable _entryLimit;
    uint32 private immutable _proposalLimit;
    uint32 private immutable _periodSeconds;

    mapping(bytes32 id => ContestBook.Book) private _books;
    mapping(address key => RateLimiter.History) private _entries;
    mapping(address key => RateLimiter.History) private _proposals;

    event Activated(bytes32 indexed id, address indexed publisher, ContestTerms terms, bytes note);
    event Entered(bytes32 indexed id, address indexed entrant, uint8 entry, uint40 time, bytes note);
    event Filed(bytes32 indexed id, uint32[] scores, bytes32 seed);
    event Frozen(bytes32 indexed id, bytes32 register);
    event Committed(bytes32 indexed id, address indexed judge, Round round, bytes32 commitment);
    event Revealed(bytes32 indexed id, address indexed judge, Round round, Ballot ballot, bytes32 salt, bytes note);
    event Appealed(bytes32 indexed id, address indexed entrant, uint8 entry, uint40 time, bytes note);
    event Decided(bytes32 indexed id, uint8 entry, bool eligible, uint40 time, bytes note);
    event Paid(bytes32 indexed id, address indexed entrant, uint8 entry, uint256 amount);
    event Settled(bytes32 indexed id, uint256 refund);

    /// @param entries How many entries one key may make in any period, or zero for no limit.
    /// @param proposals The same for the contests that it activates.
    constructor(
        PaymentRouter router_,
        ReputationAdapter reputation_,
        ContestTally tally_,
        uint32 entries,
        uint32 proposals,
        uint32 periodSeconds
    ) {
        require(periodSeconds > 0 || entries | proposals == 0, Errors.BadRateLimits());
        (router, reputation, tally) = (router_, reputation_, tally_);
        (_entryLimit, _proposalLimit, _periodSeconds) = (entries, proposals, periodSeconds);
    }

    /// @notice Freezes the terms and escrows every prize, which this contract must be allowed to move.
    function activate(ContestTerms memory terms, bytes calldata note) external {
        require(msg.sender == terms.publisher, Errors.NotPublisher(msg.sender));
        terms.requireValid();
        _hash(note);
        bytes32 id = idOf(terms);
        ContestBook.Book storage book = _books[id];
        require(book.progress.phase == Phase.Unknown, Errors.AlreadyActivated(id));
        _proposals[msg.sender].use(_proposalLimit, _periodSeconds);
        // An end of zero would mean that the phase has none.
        book.progress = ContestBook.Progress(Phase.Upcoming, terms.opensAt == 0 ? 1 : terms.opensAt, 0, 0);
        (book.activatedBlock, book.register) = (uint48(block.number), id);
        emit Activated(id, msg.sender, terms, note);
        router.open(id, IERC20(terms.token), uint96(terms.totalPrizes()), abi.encode(msg.sender));
    }

    /// @inheritdoc IEscrowController
    function fundEscrow(IERC20 token, uint256 amount, bytes calldata data) external {
        require(msg.sender == address(router), Errors.NotRouter(msg.sender));
        SafeERC20.safeTransferFrom(token, abi.decode(data, (address)), msg.sender, amount);
    }

    /// @notice Makes the sender's one entry, which the note names. It can never be changed or taken out.
    function enter(ContestTerms memory terms, bytes calldata note) external {
        (bytes32 id, ContestBook.Book storage book) = _inPhase(terms, Phase.Entering);
        require(book.numbers[msg.sender] == 0, Errors.AlreadyEntered(msg.sender));
        _requireMayEnter(terms);
        _entries[msg.sender].use(_entryLimit, _periodSeconds);
        book.entrants.push(msg.sender);
        uint256 count = book.numbers[msg.sender] = book.entrants.length;
        book.register = keccak256(abi.encode(book.register, msg.sender, _hash(note)));
        if (count == terms.maxEntries) book.endPhase();
        emit Entered(id, msg.sender, uint8(count - 1), uint40(block.timestamp), note);
    }

    /// @notice The publisher freezes the register, with a technical score for every entry or for none. It has no say
    /// in which entries are judged.
    /// @dev The seed is due here, before any ballot, so that the publisher cannot know whom withholding it favours.
    /// @param seed Zero withholds it.
    function file(ContestTerms memory terms, uint32[] calldata scores, bytes32 seed) external {
        require(msg.sender == terms.publisher, Errors.NotPublisher(msg.sender));
        (bytes32 id, ContestBook.Book storage book) = _inPhase(terms, Phase.Registering);
        require(scores.length == 0 || scores.length == book.entrants.length, Errors.BadScores());
        require(seed == 0 || keccak256(abi.encode(seed)) == terms.seedHash, Errors.BadSeed());
        book.scores = scores;
        (book.seed, book.register) = (seed, keccak256(abi.encode(book.register, scores)));
        emit Filed(id, scores, seed);
        _freeze(id, book, terms);
    }

    /// @notice Anyone freezes a register that the publisher has not filed in time. The seed counts as withheld.
    function freeze(ContestTerms memory terms) external {
        (bytes32 id, ContestBook.Book storage book) = _inPhase(terms, Phase.Registering);
        require(block.timestamp >= book.progress.endsAt, Errors.RegisterNotDue(book.progress.endsAt));
        _freeze(id, book, terms);
    }

    function commit(ContestTerms memory terms, Round round, bytes32 commitment) external {
        (bytes32 id, ContestBook.Book storage book) =
            _inPhase(terms, round == Round.Endorse ? Phase.EndorseCommit : Phase.RankCommit);
        uint256 seat = _seat(terms);
        require(commitment != 0, Errors.BadHashes());
        require(book.commitments[round][seat] == 0, Errors.AlreadyCommitted(msg.sender));
        book.commitments[round][seat] = commitment;
        ++book.progress.committed;
        if (--book.progress.awaited == 0) book.endPhase();
        emit Committed(id, msg.sender, round, commitment);
    }

    /// @notice An invalid ballot is published like any other, and then counts for nothing.
    function reveal(ContestTerms memory terms, Round round, Ballot calldata ballot, bytes32 salt, bytes calldata note)
        external
    {
        (bytes32 id, ContestBook.Book storage book) =
            _inPhase(terms, round == Round.Endorse ? Phase.EndorseReveal : Phase.RankReveal);
        require(ballot.ranking.length <= MAX_ENTRIES, Errors.RankingTooLong(ballot.ranking.length));
        _open(
            book, round, _seat(terms), ballot, keccak256(abi.encode(id, round, msg.sender, ballot, salt, _hash(note)))
        );
        book.salts ^= salt;
        if (--book.progress.awaited == 0) book.endPhase();
        emit Revealed(id, msg.sender, round, ballot, salt, note);
    }

    /// @notice An entrant's one appeal, about any entry. If it is unanswered when the window ends, the reviewer gets
    /// one step more.
    function appeal(ContestTerms memory terms, uint8 entry, bytes calldata note) external {
        (bytes32 id, ContestBook.Book storage book) = _inPhase(terms, Phase.Corrections);
        uint256 number = book.numbers[msg.sender];
        require(number != 0, Errors.NotEntrant(msg.sender));
        require(!has(book.appellants, number - 1), Errors.AlreadyAppealed(msg.sender));
        book.appellants |= uint128(1 << number - 1);
        book.unanswered |= _subject(book, entry, note);
        emit Appealed(id, msg.sender, entry, uint40(block.timestamp), note);
    }

    /// @notice The reviewer disqualifies or reinstates an entry, and gives the reason. That is all it can do.
    /// @dev Once nobody can appeal any more, it may only answer the appeals that are waiting.
    function decide(ContestTerms memory terms, uint8 entry, bool eligible, bytes calldata note) external {
        require(msg.sender == terms.reviewer, Errors.NotReviewer(msg.sender));
        (Phase phase,,) = status(terms, 0);
        (bytes32 id, ContestBook.Book storage book) =
            _inPhase(terms, phase == Phase.Appeals ? phase : Phase.Corrections);
        require(++book.decisions <= MAX_DECISIONS, Errors.TooManyDecisions());
        uint128 bit = _subject(book, entry, note);
        require(phase != Phase.Appeals || book.unanswered & bit != 0, Errors.NotUnderAppeal(entry));
        book.reinstated = eligible ? book.reinstated | bit : book.reinstated & ~bit;
        book.disqualified = eligible ? book.disqualified & ~bit : book.disqualified | bit;
        book.unanswered &= ~bit;
        if (phase == Phase.Appeals && book.unanswered == 0) book.endPhase();
        emit Decided(id, entry, eligible, uint40(block.timestamp), note);
    }

    /// @notice Counts the ballots, pays the prizes, and returns to the publisher those that nobody qualifies for.
    function settle(ContestTerms memory terms) external {
        (bytes32 id, ContestBook.Book storage book) = _inPhase(terms, Phase.Payable);
        book.progress.phase = Phase.Settled;
        (, uint96[] memory prizes) = tally.count(book.votes(terms));
        Payment[] memory payments = new Payment[](prizes.length + 1);
        (uint256 count, uint256 rest) = (0, terms.totalPrizes());
        for (uint256 entry; entry < prizes.length; ++entry) {
            if (prizes[entry] == 0) continue;
            address entrant = book.entrants[entry];
            payments[count++] = Payment(entrant, prizes[entry]);
            rest -= prizes[entry];
            emit Paid(id, entrant, uint8(entry), prizes[entry]);
        }
        payments[count++] = Payment(terms.publisher, uint96(rest));
        assembly ("memory-safe") {
            mstore(payments, count)
        }
        emit Settled(id, rest);
        router.pay(id, payments);
    }

    function idOf(ContestTerms memory terms) public view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), terms));
    }

    /// @param time A chain that makes blocks only on demand has an old last block, so the caller can give a later time.
    /// @return phase Where the contest will stand then, unless someone acts.
    /// @return endsAt When that phase is over, or zero.
    /// @return register The register's hash, once it is frozen.
    function status(ContestTerms memory terms, uint256 time)
        public
        view
        returns (Phase phase, uint40 endsAt, bytes32 register)
    {
        ContestBook.Book storage book = _books[idOf(terms)];
        ContestBook.Progress memory p = book.progressAt(terms, tally, time > block.timestamp ? time : block.timestamp);
        bool frozen = p.phase > Phase.Registering && book.entrants.length > 0;
        return (p.phase, p.endsAt, frozen ? book.register : bytes32(0));
    }

    /// @notice The contest has no logs before this block. It is zero for one that was never activated.
    function activatedBlock(bytes32 id) external view returns (uint48) {
        return _books[id].activatedBlock;
    }

    function rateLimits() external view returns (uint32 entries, uint32 proposals, uint32 periodSeconds) {
        return (_entryLimit, _proposalLimit, _periodSeconds);
    }

    function _inPhase(ContestTerms memory terms, Phase phase)
        private
        returns (bytes32 id, ContestBook.Book storage book)
    {
        id = idOf(terms);
        book = _books[id];
        require(book.progress.phase != Phase.Unknown, Errors.UnknownContest(id));
        book.enterPhase(terms, tally, phase);
    }

    function _requireMayEnter(ContestTerms memory terms) private view {
        require(!terms.isOfficial(msg.sender), Errors.KeyReused(msg.sender));
        uint256 invited = terms.invited.length;
        require(
            invited == 0 || ContestRules.indexOf(terms.invited, msg.sender) < invited, Errors.NotInvited(msg.sender)
        );
        if (terms.minApproved == 0) return;
        address[] memory agents = new address[](1);
        agents[0] = msg.sender;
        uint256 approved = reputation.records(Role.Researcher, agents)[0].good;
        require(approved >= terms.minApproved, Errors.TooLittleReputation(approved, terms.minApproved));
    }

    function _freeze(bytes32 id, ContestBook.Book storage book, ContestTerms memory terms) private {
        Phase first = terms.rule == Rule.Ranked ? Phase.RankCommit : Phase.EndorseCommit;
        book.progress = ContestBook.openRound(terms, first, block.timestamp);
        emit Frozen(id, book.register);
    }

    /// @dev The commitment is spent, so that a ballot is revealed once.
    function _open(ContestBook.Book storage book, Round round, uint256 seat, Ballot calldata ballot, bytes32 commitment)
        private
    {
        require(book.commitments[round][seat] == commitment, Errors.NotCommitted(msg.sender));
        delete book.commitments[round][seat];
        book.ballots[round][seat] = ballot;
    }

    function _seat(ContestTerms memory terms) private view returns (uint256 seat) {
        seat = ContestRules.indexOf(terms.judges, msg.sender);
        require(seat < terms.judges.length, Errors.NotJudge(msg.sender));
    }

    /// @return The entry that an appeal or a decision is about, as a set.
    function _subject(ContestBook.Book storage book, uint8 entry, bytes calldata note) private view returns (uint128) {
        require(entry < book.entrants.length, Errors.UnknownEntry(entry));
        require(note.length > 0, Errors.NoReason());
        _hash(note);
        return uint128(1) << entry;
    }

    /// @dev Every note passes through here, which bounds it.
    function _hash(bytes calldata note) private pure returns (bytes32) {
        require(note.length <= MAX_NOTE_BYTES, Errors.NoteTooLong(note.length));
        return keccak256(note);
    }
}
