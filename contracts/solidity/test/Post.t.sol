// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Errors} from "../Errors.sol";
import {Permit, Terms} from "../Types.sol";
import {PlayToken} from "../local/PlayToken.sol";
import {Fixture} from "./Fixture.sol";

contract PostTest is Fixture {
    function test_post_escrowsTheBudgetOnce() public {
        Terms memory t = post(draft(1));
        eq(router.remaining(address(factory), factory.idOf(t)), BUDGET);
        eq(token.balanceOf(address(router)), BUDGET);
        fund(t);
        _refused(t, Errors.AlreadyPosted.selector);
    }

    function test_post_afterTheBountyEnded_reverts() public {
        Terms memory t = post(draft(1));
        settle(t, list(work(t, ADA, 1, "yyy")));
        fund(t);
        _refused(t, Errors.AlreadyPosted.selector);
    }

    function test_post_byAnotherThanThePoster_cannotSpendItsAllowance() public {
        Terms memory t = draft(1);
        fund(t);
        vm.expectPartialRevert(Errors.NotPoster.selector);
        factory.post(t, noPermit);
    }

    function test_post_withAPermitThatSomeoneUsedFirst_succeeds() public {
        PlayToken play = PlayToken(vm.deployCode("PlayToken.sol", ""));
        Terms memory t = draft(1);
        t.token = address(play);
        play.topUp(t.poster, BUDGET);
        bytes32 kind = keccak256("Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)");
        bytes32 message = keccak256(abi.encode(kind, t.poster, factory, BUDGET, 0, t.deadline));
        Permit memory p = Permit(t.deadline, 0, 0, 0);
        (p.v, p.r, p.s) = vm.sign(POSTER, keccak256(abi.encodePacked(hex"1901", play.DOMAIN_SEPARATOR(), message)));
        play.permit(t.poster, address(factory), BUDGET, p.deadline, p.v, p.r, p.s);

        vm.prank(t.poster);
        factory.post(t, p);
        eq(play.balanceOf(address(router)), BUDGET);
    }

    function test_post_withAFeeOnTransfer_reverts() public {
        Terms memory t = draft(1);
        fund(t);
        token.setFee(1);
        _refused(t, Errors.InexactTransfer.selector);
    }

    function test_post_withOneKeyInTwoRoles_reverts() public {
        Terms memory t = draft(3);
        address[4] memory taken = [t.poster, t.planner, t.critics[0], address(0)];
        for (uint256 i; i < taken.length; ++i) {
            t.critics[2] = taken[i];
            _refused(t, Errors.KeyReused.selector);
        }
        t = draft(1);
        t.planner = t.poster;
        _refused(t, Errors.KeyReused.selector);
    }

    function test_post_beyondALimit_reverts() public {
        _refused(draft(0), Errors.BadLimits.selector);
        _refused(draft(16), Errors.BadLimits.selector);
        Terms memory t = draft(15);
        t.maxAwards = 33;
        _refused(t, Errors.BadLimits.selector);
        (t.maxAwards, t.priceCap) = (32, 7_001);
        _refused(t, Errors.BadPriceCap.selector);
        (t.priceCap, t.graceSeconds) = (7_000, 30 days + 1);
        _refused(t, Errors.BadGrace.selector);
        (t.graceSeconds, t.deadline) = (30 days, uint40(block.timestamp));
        _refused(t, Errors.BadDeadline.selector);
        t.deadline += 365 days + 1;
        _refused(t, Errors.BadDeadline.selector);
        t.deadline -= 1;
        post(t);
    }

    function _refused(Terms memory t, bytes4 reason) private {
        vm.expectPartialRevert(reason);
        vm.prank(t.poster);
        factory.post(t, noPermit);
    }
}
