// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {AgreedAnswer, AskStatus} from "../IAskRegistry.sol";
import {AskTerms} from "../libraries/Asks.sol";
import {AskFixture} from "./AskFixture.sol";
import {Handler} from "./Invariants.t.sol";
import {QuirkyToken} from "./QuirkyToken.sol";

/// @notice Adds asks, whose members sign anything any number of times, to the bounties on the same router and token.
contract AskHandler is Handler, AskFixture {
    uint256 private constant LAST_MEMBER = MEMBER + 4;

    AskTerms[] private _asks;
    /// What left each ask's escrow, by the recipients' own count.
    mapping(uint256 ask => uint256) private _paid;
    mapping(uint256 ask => uint256) private _refunded;
    /// The status and value that each ask ended with.
    mapping(uint256 ask => bytes32) private _ending;

    constructor() {
        openAsk(2);
    }

    function openAsk(uint256 seed) public {
        AskTerms memory t = draftAsk(1 + seed % 5);
        t.fee += uint96(seed % 97);
        if (seed % 7 == 0) t.query.threshold = uint8(t.query.panel.length);
        _asks.push(postAsk(t));
    }

    function answerAsk(uint256 seed) public {
        uint256 ask = seed % _asks.length;
        AskTerms memory t = _asks[ask];
        (uint256 members, uint256 asker) = (_held(MEMBER, LAST_MEMBER), _held(ASKER, ASKER));
        if (block.timestamp <= t.deadline) handIn(t, _anyLetters(t, seed));
        else if (_remaining(ask) > 0) registry.refund(t);
        _paid[ask] += _held(MEMBER, LAST_MEMBER) - members;
        _refunded[ask] += _held(ASKER, ASKER) - asker;
        if (_ending[ask] == 0) _ending[ask] = _endingOf(ask);
    }

    function answerNewestAsk(uint256 seed) external {
        answerAsk(seed % 1e9 * _asks.length + _asks.length - 1);
    }

    function blockAskPayee(uint256 seed) external {
        token.refuse(vm.addr(ASKER + seed % 6), QuirkyToken.Refusal((seed >> 8) % 4));
    }

    /// @notice What the router owes for asks: their escrows, and the credits of askers and members.
    function owedForAsks() external view returns (uint256 total) {
        for (uint256 ask; ask < _asks.length; ++ask) {
            total += _remaining(ask);
        }
        for (uint256 key = ASKER; key <= LAST_MEMBER; ++key) {
            total += credit(key);
        }
    }

    function requireFeesAddUp() external view {
        for (uint256 ask; ask < _asks.length; ++ask) {
            AskTerms memory t = _asks[ask];
            eq(_paid[ask] + _refunded[ask] + _remaining(ask), t.fee);
            uint256 agreed = registry.answerOf(registry.idOf(t)).agreed;
            eq(_paid[ask], agreed * (t.fee / t.query.panel.length));
            require(agreed == 0 || (agreed >= t.query.threshold && agreed <= t.query.panel.length));
        }
    }

    function requireEndingsStand() external view {
        for (uint256 ask; ask < _asks.length; ++ask) {
            require(_ending[ask] == _endingOf(ask));
        }
    }

    /// @notice Whether waiting and refunding ends every ask and empties its escrow. It undoes what it did.
    function everyAskEnds() external returns (bool ended) {
        uint256 snapshot = vm.snapshotState();
        vm.warp(block.timestamp + 1 days);
        ended = true;
        for (uint256 ask; ask < _asks.length; ++ask) {
            if (_remaining(ask) > 0) registry.refund(_asks[ask]);
            ended = ended && _remaining(ask) == 0 && _endingOf(ask) != 0;
        }
        vm.revertToStateAndDelete(snapshot);
    }

    function _endingOf(uint256 ask) private view returns (bytes32) {
        bytes32 id = registry.idOf(_asks[ask]);
        (AskStatus status,) = registry.statusOf(id);
        AgreedAnswer memory kept = registry.answerOf(id);
        return status == AskStatus.Open ? bytes32(0) : keccak256(abi.encode(status, kept.value, kept.evidence));
    }

    function _remaining(uint256 ask) private view returns (uint256) {
        return router.remaining(address(registry), registry.idOf(_asks[ask]));
    }

    function _held(uint256 first, uint256 last) private view returns (uint256 total) {
        for (uint256 key = first; key <= last; ++key) {
            total += balance(key) + credit(key);
        }
    }

    function _anyLetters(AskTerms memory t, uint256 seed) private pure returns (bytes memory letters) {
        letters = new bytes(t.query.panel.length);
        bytes32 dice = keccak256(abi.encode(seed));
        for (uint256 seat; seat < letters.length; ++seat) {
            letters[seat] = bytes("yyyyyyn-!Y0?????")[uint8(dice[seat]) % 16];
        }
    }
}

contract AskInvariantsTest {
    AskHandler private handler;

    function setUp() public {
        handler = new AskHandler();
    }

    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(handler);
    }

    function invariant_routerHoldsExactlyTheEscrowsOfAsksAndBountiesPlusCredits() public view {
        uint256 owed = handler.credits() + handler.owedForAsks();
        for (uint256 i; i < handler.count(); ++i) {
            owed += handler.remaining(i);
        }
        require(handler.token().balanceOf(address(handler.router())) == owed);
    }

    function invariant_eachAgreeingMemberIsPaidOnce_theRestIsHeldOrRefunded_andEndingsStand() public view {
        handler.requireFeesAddUp();
        handler.requireEndingsStand();
    }

    function invariant_everyAskAndBountyCanEnd() public {
        require(handler.everyAskEnds() && handler.everyBountyEnds());
    }
}
