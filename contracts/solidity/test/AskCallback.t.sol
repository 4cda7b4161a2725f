// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {AskStatus, IAskCallback, IAskRegistry} from "../IAskRegistry.sol";
import {AskTerms} from "../libraries/Asks.sol";
import {AskFixture} from "./AskFixture.sol";

contract Listener is IAskCallback {
    enum Manner {
        Polite,
        Reverts,
        BurnsGas,
        ReturnsABomb
    }

    Manner private immutable _manner;
    bytes private _reentry;
    uint256 public calls;
    uint256 public gasGiven;
    bytes32 public heard;

    constructor(Manner manner) {
        _manner = manner;
    }

    function reenterWith(bytes calldata data) external {
        _reentry = data;
    }

    function onAskEnded(bytes32 ask, AskStatus status, bytes calldata value) external {
        gasGiven = gasleft();
        require(_manner != Manner.Reverts);
        while (_manner == Manner.BurnsGas) {}
        if (_manner == Manner.ReturnsABomb) {
            assembly {
                return(0, 400000)
            }
        }
        ++calls;
        heard = keccak256(abi.encode(ask, status, value, IAskRegistry(msg.sender).answerOf(ask).agreed));
        if (_reentry.length == 0) return;
        (bool accepted,) = msg.sender.call(_reentry);
        require(accepted);
    }
}

contract AskCallbackTest is AskFixture {
    function test_callback_hearsEachEndingOnce() public {
        (AskTerms memory t, Listener listener) = _askWith(Listener.Manner.Polite);
        handIn(t, "y??");
        eq(listener.calls(), 0);
        handIn(t, "?y?");
        handIn(t, "??y");
        eq(listener.calls(), 1);
        require(listener.heard() == keccak256(abi.encode(registry.idOf(t), AskStatus.Attested, hex"01", 2)));

        (t, listener) = _askWith(Listener.Manner.Polite);
        handIn(t, "yn-");
        require(listener.heard() == keccak256(abi.encode(registry.idOf(t), AskStatus.Split, "", 0)));

        (t, listener) = _askWith(Listener.Manner.Polite);
        vm.warp(t.deadline + 1);
        registry.refund(t);
        require(listener.heard() == keccak256(abi.encode(registry.idOf(t), AskStatus.Unanswered, "", 0)));
    }

    function test_callback_thatFails_blocksNothing() public {
        for (uint256 manner = 1; manner <= 3; ++manner) {
            (AskTerms memory t,) = _askWith(Listener.Manner(manner));
            registry.settle{gas: _leastGasToSettle(t)}(t, answers(t, "yyy"));
            stands(t, AskStatus.Attested, 0);
            (t,) = _askWith(Listener.Manner(manner));
            vm.warp(t.deadline + 1);
            registry.refund{gas: 700_000}(t);
            stands(t, AskStatus.Unanswered, 0);
        }
        eq(balance(MEMBER), 3000);
    }

    function test_callback_thatReenters_isPaidNothingTwice() public {
        (AskTerms memory t, Listener listener) = _askWith(Listener.Manner.Polite);
        listener.reenterWith(abi.encodeCall(registry.settle, (t, answers(t, "yyy"))));
        registry.settle(t, answers(t, "yy?"));
        eq(listener.calls(), 1);
        stands(t, AskStatus.Attested, 0);
        eq(balance(MEMBER), 1000);
        eq(balance(MEMBER + 2), 1000);
    }

    function test_callback_getsAllItsGasFromTheLeastThatSettles() public {
        (AskTerms memory t, Listener listener) = _askWith(Listener.Manner.Polite);
        registry.settle{gas: _leastGasToSettle(t)}(t, answers(t, "yyy"));
        require(listener.calls() == 1 && listener.gasGiven() > 499_000);
    }

    /// @dev Bisects, as `eth_estimateGas` does.
    function _leastGasToSettle(AskTerms memory t) private returns (uint256 high) {
        bytes memory data = abi.encodeCall(registry.settle, (t, answers(t, "yyy")));
        high = 1_200_000;
        for (uint256 low; high - low > 500;) {
            uint256 snapshot = vm.snapshotState();
            (bool settled,) = address(registry).call{gas: (low + high) / 2}(data);
            vm.revertToStateAndDelete(snapshot);
            if (settled) high = (low + high) / 2;
            else low = (low + high) / 2;
        }
    }

    function _askWith(Listener.Manner manner) private returns (AskTerms memory t, Listener listener) {
        listener = new Listener(manner);
        t = draftAsk(3);
        t.callback = address(listener);
        postAsk(t);
    }
}
