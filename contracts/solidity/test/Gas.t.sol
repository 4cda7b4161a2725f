// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Close, Permit, Receipt, Terms} from "../Types.sol";
import {PlayToken} from "../local/PlayToken.sol";
import {Fixture} from "./Fixture.sol";

/// @notice Writes snapshots/GasTest.json. Each call runs as a transaction of its own, so its figure is a receipt's.
/// forge-config: default.isolate = true
contract GasTest is Fixture {
    PlayToken private play = PlayToken(vm.deployCode("PlayToken.sol", ""));

    function test_threeTasksAndOneCritic_costAtMost450000() public {
        _bounty(1, "first bounty");
        require(_bounty(1, "1 critic") <= 450_000);
    }

    function test_threeCritics() public {
        _bounty(3, "first bounty with 3 critics");
        _bounty(3, "3 critics");
    }

    function test_claimAndRefund() public {
        Terms memory t = _post(1);
        factory.claim(t, list(work(t, ADA, 1, "yyyyyy")));
        vm.snapshotGasLastCall("no close: claim");
        vm.warp(block.timestamp + 1 days);
        factory.refund(t);
        vm.snapshotGasLastCall("no close: refund");
    }

    function _post(uint256 panel) private returns (Terms memory t) {
        t = draft(panel);
        t.token = address(play);
        play.topUp(t.poster, 10 * BUDGET);
        Permit memory p = Permit(type(uint256).max, 0, 0, 0);
        bytes32 kind = keccak256("Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)");
        bytes32 message = keccak256(abi.encode(kind, t.poster, factory, BUDGET, play.nonces(t.poster), p.deadline));
        (p.v, p.r, p.s) = vm.sign(POSTER, keccak256(abi.encodePacked(hex"1901", play.DOMAIN_SEPARATOR(), message)));
        vm.prank(t.poster);
        factory.post(t, p);
    }

    function _bounty(uint256 panel, string memory name) private returns (uint256 gas) {
        Terms memory t = _post(panel);
        gas = vm.snapshotGasLastCall(string.concat(name, ": post"));
        bytes memory ballots = panel == 1 ? bytes("yyyyyy") : bytes("yyyyyy yyyyyy yyyyyy");
        Receipt[] memory rs = new Receipt[](4);
        for (uint8 task; task < 4; ++task) {
            rs[task] = work(t, [WRITER, ADA, BEN, ADA][task], task, ballots);
        }
        Close memory close = closeOf(t, rs);
        for (uint256 i; i < rs.length; ++i) {
            delete rs[i].award.signature;
            for (uint256 seat; seat < close.consents.length; ++seat) {
                delete rs[i].reviews[0].votes[seat].signature;
            }
        }
        factory.settle(t, rs, close);
        gas += vm.snapshotGasLastCall(string.concat(name, ": settle"));
    }
}
