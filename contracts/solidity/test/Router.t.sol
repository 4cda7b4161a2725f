// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Errors} from "../Errors.sol";
import {Close, Payment, Receipt, Terms} from "../Types.sol";
import {Fixture} from "./Fixture.sol";
import {QuirkyToken} from "./QuirkyToken.sol";

/// @dev The test contract doubles as a second controller of the router.
contract RouterTest is Fixture {
    IERC20 private erc20 = IERC20(address(token));

    function fundEscrow(IERC20, uint256, bytes calldata data) external {
        token.mint(address(router), abi.decode(data, (uint256)));
    }

    function test_settle_whenTheTokenRefusesAPayee_creditsItAndPaysTheRest() public {
        for (uint256 how = 1; how <= 3; ++how) {
            token.refuse(vm.addr(ADA), QuirkyToken.Refusal(how));
            Terms memory t = post(draft(1));
            settle(t, list(work(t, ADA, 1, "yyy"), work(t, BEN, 2, "yyy")));
            eq(credit(ADA), how * PRICE);
            eq(balance(BEN), how * PRICE);
        }
        for (uint256 again; again < 2; ++again) {
            vm.prank(vm.addr(ADA));
            router.withdraw(erc20, vm.addr(WRITER));
            eq(balance(WRITER), 3 * PRICE);
        }
        eq(token.balanceOf(address(router)), 0);
    }

    function test_refund_toABlockedPoster_stillEndsTheBounty() public {
        Terms memory t = post(draft(1));
        token.refuse(t.poster, QuirkyToken.Refusal.ReturnsFalse);
        vm.warp(block.timestamp + 1 days);
        factory.refund(t);
        vm.prank(t.poster);
        (bool withdrawn,) = address(router).call(abi.encodeCall(router.withdraw, (erc20, t.poster)));
        require(!withdrawn);
        eq(credit(POSTER), BUDGET);
    }

    function test_settle_withATokenThatReturnsNothing_pays() public {
        token.setReturnsNothing(true);
        Terms memory t = post(draft(1));
        settle(t, list(work(t, ADA, 1, "yyy")));
        eq(balance(ADA), PRICE);
        eq(credit(ADA), 0);
    }

    function test_settle_whenTheTokenCallsBack_paysNothingTwice() public {
        Terms memory t = post(draft(1));
        post(draft(1));
        Receipt[] memory rs = list(work(t, ADA, 1, "yyy"));
        token.callBack(address(factory), abi.encodeCall(factory.refund, (t)));
        settle(t, rs);
        eq(token.callbacksMade(), 1);
        eq(token.callbacksAccepted(), 0);
        eq(token.balanceOf(address(router)), BUDGET);
    }

    function test_post_whenTheTokenCallsBack_cannotMoveTheRoutersBalance() public {
        token.callBack(address(router), abi.encodeCall(router.withdraw, (erc20, address(1))));
        post(draft(1));
        eq(token.callbacksMade(), 1);
        eq(token.callbacksAccepted(), 0);
    }

    function testFuzz_settle_withTooLittleGas_cannotTurnAPaymentIntoACredit(uint256 gas) public {
        Terms memory t = post(draft(1));
        Receipt[] memory rs = list(work(t, ADA, 1, "yyy"));
        Close memory close = closeOf(t, rs);
        bytes memory data = abi.encodeCall(factory.settle, (t, rs, close));
        (bool settled,) = address(factory).call{gas: 150_000 + gas % 250_000}(data);
        eq(balance(ADA), settled ? PRICE : 0);
        eq(credit(ADA) + credit(PLANNER) + credit(CRITIC) + credit(POSTER), 0);
    }

    function test_pay_byAnotherController_reachesOnlyItsOwnEscrow() public {
        bytes32 id = factory.idOf(post(draft(1)));
        Payment[] memory payments = new Payment[](1);
        payments[0] = Payment(vm.addr(BEN), 101);
        vm.expectRevert(abi.encodeWithSelector(Errors.Overdrawn.selector, 101, 0));
        router.pay(id, payments);

        router.open(id, erc20, 100, abi.encode(100));
        vm.expectRevert(abi.encodeWithSelector(Errors.Overdrawn.selector, 101, 100));
        router.pay(id, payments);
        payments[0].amount = 100;
        router.pay(id, payments);
        eq(balance(BEN), 100);
        eq(router.remaining(address(factory), id), BUDGET);
    }

    function test_open_withoutPayingIn_cannotCountTheMoneyOfOthers() public {
        post(draft(1));
        vm.expectPartialRevert(Errors.InexactTransfer.selector);
        router.open("id", erc20, 100, abi.encode(0));
    }

    function test_fundEscrow_byAnyoneButTheRouter_cannotSpendAnAllowance() public {
        Terms memory t = draft(1);
        fund(t);
        vm.expectPartialRevert(Errors.NotRouter.selector);
        factory.fundEscrow(erc20, BUDGET, abi.encode(t.poster));
    }
}
