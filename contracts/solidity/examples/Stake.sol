// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {AnswerType, AskStatus, IAskRegistry, Query} from "../IAskRegistry.sol";

/// @notice Two parties stake the same amount on one Bool ask. Its answer pays the winner, and a split, no answer or a
/// time-out refunds both. It has no owner.
/// @dev The ask is named before it exists: it is the next one that `asker` posts under the query's question hash.
/// So neither party can know its answer when staking, and the loser gains nothing by asking again.
/// Both parties trust the query's panel. They also trust the asker to ask in earnest: by not asking, or by allowing
/// too little time or money, it can bring about a refund. The token must move exactly the amounts asked.
contract Stake {
    using SafeERC20 for IERC20;

    enum Outcome {
        Pending,
        Yes,
        No,
        Refund
    }

    error NotBool();
    error SameParty();
    error NoStakeExpected(address sender);
    error StakingIsOver();
    error StillPending();
    error NothingOwed(address party);

    IAskRegistry public immutable registry;
    bytes32 public immutable questionHash;
    address public immutable asker;
    /// @notice Which of the asker's asks under the question hash decides.
    uint256 public immutable index;
    address public immutable yes;
    address public immutable no;
    IERC20 public immutable token;
    /// @notice What each party stakes.
    uint256 public immutable amount;
    /// @notice The last second in which the ask can be attested and still count.
    uint256 public immutable expiry;

    mapping(address party => bool) public hasStaked;
    mapping(address party => bool) public hasCollected;

    constructor(
        IAskRegistry registry_,
        Query memory query,
        address asker_,
        address yes_,
        address no_,
        IERC20 token_,
        uint256 amount_,
        uint256 expiry_
    ) {
        if (query.answerType != AnswerType.Bool) revert NotBool();
        if (yes_ == no_) revert SameParty();
        (registry, asker) = (registry_, asker_);
        questionHash = registry_.questionHash(query);
        index = registry_.askCount(asker_, questionHash);
        (yes, no) = (yes_, no_);
        (token, amount, expiry) = (token_, amount_, expiry_);
    }

    /// @notice Takes a party's stake, which this contract must be allowed to move. Both must stake before the ask.
    function stake() external {
        if ((msg.sender != yes && msg.sender != no) || hasStaked[msg.sender]) revert NoStakeExpected(msg.sender);
        if (ask() != 0 || block.timestamp > expiry) revert StakingIsOver();
        hasStaked[msg.sender] = true;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    /// @notice Sends a party what it is owed. Each is paid by itself, so one that the token blocks holds up nobody.
    function collect(address party) external {
        Outcome result = outcome();
        if (result == Outcome.Pending) revert StillPending();
        bool isOwed = result == Outcome.Refund ? hasStaked[party] : party == (result == Outcome.Yes ? yes : no);
        if (!isOwed || hasCollected[party]) revert NothingOwed(party);
        hasCollected[party] = true;
        token.safeTransfer(party, result == Outcome.Refund ? amount : 2 * amount);
    }

    /// @return The id of the ask that decides, or zero until it is posted.
    function ask() public view returns (bytes32) {
        return registry.askAt(asker, questionHash, index);
    }

    /// @notice Once it is not Pending it never changes, so it does not matter who collects first, or when.
    function outcome() public view returns (Outcome) {
        bytes32 id = ask();
        if (id != 0 && !(hasStaked[yes] && hasStaked[no])) return Outcome.Refund;
        (AskStatus status, uint40 endedAt) = registry.statusOf(id);
        if (status == AskStatus.Attested && endedAt <= expiry) {
            return registry.answerOf(id).value[0] == 0x01 ? Outcome.Yes : Outcome.No;
        }
        bool isUndecided = status == AskStatus.Unknown || status == AskStatus.Open;
        return isUndecided && block.timestamp <= expiry ? Outcome.Pending : Outcome.Refund;
    }
}
