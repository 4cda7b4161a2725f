// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {AgreedAnswer, AnswerType, AskStatus, IAskRegistry, Query} from "./IAskRegistry.sol";
import {Asks} from "./libraries/Asks.sol";

/// @notice Which asks there are, how each stands and what it was answered: all that other contracts read of the registry.
abstract contract AskBook is IAskRegistry {
    using Asks for Query;

    struct State {
        AskStatus status;
        AnswerType answerType;
        uint8 panel;
        uint8 agreed;
        /// One bit for each seat whose answer has been handed in.
        uint16 seen;
        uint40 postedAt;
        uint40 endedAt;
        uint32 validSeconds;
        uint40 postedBlock;
        /// Its place among all asks, from 1. Times cannot order the asks of one block.
        uint48 serial;
        /// Whether the factory posted it, so that its panel are the critics of its bounty.
        bool withBounty;
    }

    struct Kept {
        bytes32 evidence;
        bytes value;
    }

    /// @notice The registry of the earlier version, whose answers are read through this one, or zero.
    IAskRegistry public immutable previous;

    uint48 private _posted;
    mapping(bytes32 ask => State) internal _states;
    mapping(bytes32 ask => Kept) internal _kept;
    mapping(bytes32 hash => bytes32 ask) private _newest;
    mapping(address asker => mapping(bytes32 hash => bytes32[])) private _asksOf;

    constructor(IAskRegistry previous_) {
        previous = previous_;
    }

    /// @inheritdoc IAskRegistry
    function questionHash(Query memory query) external pure returns (bytes32) {
        return query.hashQuery();
    }

    /// @inheritdoc IAskRegistry
    function statusOf(bytes32 ask) external view returns (AskStatus status, uint40 endedAt) {
        if (_isEarlier(ask)) return previous.statusOf(ask);
        return (_states[ask].status, _states[ask].endedAt);
    }

    /// @inheritdoc IAskRegistry
    function answerOf(bytes32 ask) public view returns (AgreedAnswer memory answer) {
        if (_isEarlier(ask)) return previous.answerOf(ask);
        State storage s = _states[ask];
        if (s.status != AskStatus.Attested) return answer;
        (answer.ask, answer.value, answer.evidence) = (ask, _kept[ask].value, _kept[ask].evidence);
        (answer.answerType, answer.agreed, answer.panel) = (s.answerType, s.agreed, s.panel);
        (answer.answeredAt, answer.validUntil) = (s.postedAt, s.postedAt + s.validSeconds);
    }

    /// @inheritdoc IAskRegistry
    function validAnswer(bytes32 hash) external view returns (AgreedAnswer memory answer) {
        if (_isEarlier(_newest[hash])) return previous.validAnswer(hash);
        AgreedAnswer memory newest = answerOf(_newest[hash]);
        if (block.timestamp < newest.validUntil) return newest;
    }

    /// @inheritdoc IAskRegistry
    function askCount(address asker, bytes32 hash) external view returns (uint256) {
        return _asksOf[asker][hash].length;
    }

    /// @inheritdoc IAskRegistry
    function askAt(address asker, bytes32 hash, uint256 index) external view returns (bytes32 ask) {
        if (index < _asksOf[asker][hash].length) return _asksOf[asker][hash][index];
    }

    /// @return hash The question hash that the ask is listed under.
    function _enter(bytes32 ask, address asker, Query memory query, bool withBounty) internal returns (bytes32 hash) {
        State memory s;
        (s.status, s.serial, s.withBounty) = (AskStatus.Open, ++_posted, withBounty);
        (s.answerType, s.panel, s.validSeconds) = (query.answerType, uint8(query.panel.length), query.validSeconds);
        (s.postedAt, s.postedBlock) = (uint40(block.timestamp), uint40(block.number));
        _states[ask] = s;
        hash = query.hashQuery();
        _asksOf[asker][hash].push(ask);
    }

    function _publish(bytes32 ask, Query memory query, bytes memory value, bytes32 evidence) internal {
        _kept[ask] = Kept(evidence, value);
        bytes32 hash = query.hashQuery();
        if (_states[ask].serial > _states[_newest[hash]].serial) _newest[hash] = ask;
    }

    function _isEarlier(bytes32 ask) private view returns (bool) {
        return _states[ask].status == AskStatus.Unknown && address(previous) != address(0);
    }
}
