// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Stake} from "../examples/Stake.sol";
import {AnswerType, Query} from "../IAskRegistry.sol";
import {AskTerms} from "../libraries/Asks.sol";
import {AskFixture} from "./AskFixture.sol";
import {QuirkyToken} from "./QuirkyToken.sol";

/// @notice Ada stakes on yes, and Ben on no.
contract StakeTest is AskFixture {
    uint256 private constant AMOUNT = 500;

    Stake private bet;

    function setUp() public {
        // An earlier answer to the same question must not count.
        handIn(postAsk(draftAsk(3)), "nnn");
        bet = deploy(draftAsk(3).query);
        _stake(ADA);
    }

    function deploy(Query memory query) public returns (Stake) {
        (address asker, uint256 expiry) = (vm.addr(ASKER), block.timestamp + 30 minutes);
        return new Stake(registry, query, asker, vm.addr(ADA), vm.addr(BEN), IERC20(address(token)), AMOUNT, expiry);
    }

    function test_yes_paysTheWinnerOnceHoweverLate() public {
        _stake(BEN);
        handIn(postAsk(draftAsk(3)), "yyn");
        vm.warp(block.timestamp + 400 days);
        _pays(2 * AMOUNT, 0);
    }

    function test_no_paysTheOther() public {
        _stake(BEN);
        handIn(postAsk(draftAsk(3)), "nn?");
        _pays(0, 2 * AMOUNT);
    }

    function test_askingAgain_changesNothing() public {
        _stake(BEN);
        AskTerms memory deciding = postAsk(draftAsk(3));
        handIn(postAsk(draftAsk(3)), "nnn");
        _isPending();
        handIn(deciding, "yyy");
        handIn(postAsk(draftAsk(3)), "nnn");
        _pays(2 * AMOUNT, 0);
    }

    function test_anotherAskerOrPanel_decidesNothing() public {
        _stake(BEN);
        AskTerms memory bens = draftAsk(3);
        bens.asker = vm.addr(BEN);
        handIn(postAsk(bens), "nnn");
        handIn(postAsk(draftAsk(1)), "n");
        _isPending();
    }

    function test_split_refundsBoth() public {
        _stake(BEN);
        handIn(postAsk(draftAsk(3)), "yn-");
        _pays(AMOUNT, AMOUNT);
    }

    function test_noAnswer_refundsBoth() public {
        _stake(BEN);
        handIn(postAsk(draftAsk(3)), "---");
        _pays(AMOUNT, AMOUNT);
    }

    function test_noAskInTime_refundsBoth() public {
        _stake(BEN);
        vm.warp(bet.expiry());
        _isPending();
        vm.warp(bet.expiry() + 1);
        _pays(AMOUNT, AMOUNT);
    }

    function test_answerAfterTheExpiry_refundsBoth() public {
        _stake(BEN);
        AskTerms memory t = postAsk(draftAsk(3));
        vm.warp(bet.expiry() + 1);
        handIn(t, "yyy");
        _pays(AMOUNT, AMOUNT);
    }

    function test_stakingOnceTheAskIsPosted_isRefusedAndTheOtherRefunded() public {
        handIn(postAsk(draftAsk(3)), "nnn");
        vm.prank(vm.addr(BEN));
        vm.expectPartialRevert(Stake.StakingIsOver.selector);
        bet.stake();
        _pays(AMOUNT, 0);
    }

    function test_stake_isForEachPartyOnce() public {
        for (uint256 key = PLANNER; key <= ADA; ++key) {
            vm.prank(vm.addr(key));
            vm.expectPartialRevert(Stake.NoStakeExpected.selector);
            bet.stake();
        }
    }

    function test_blockedParty_holdsUpNobody() public {
        _stake(BEN);
        token.refuse(vm.addr(ADA), QuirkyToken.Refusal.Reverts);
        handIn(postAsk(draftAsk(3)), "yn-");
        bet.collect(vm.addr(BEN));
        eq(balance(BEN), AMOUNT);
    }

    function test_anyTypeButBool_isRefused() public {
        Query memory query = draftAsk(1).query;
        query.answerType = AnswerType.Text;
        vm.expectPartialRevert(Stake.NotBool.selector);
        this.deploy(query);
    }

    function _stake(uint256 key) private {
        token.mint(vm.addr(key), AMOUNT);
        vm.prank(vm.addr(key));
        token.approve(address(bet), AMOUNT);
        vm.prank(vm.addr(key));
        bet.stake();
    }

    function _isPending() private {
        address ben = vm.addr(BEN);
        vm.expectPartialRevert(Stake.StillPending.selector);
        bet.collect(ben);
    }

    function _pays(uint256 ada, uint256 ben) private {
        for (uint256 key = ADA; key <= BEN; ++key) {
            (address party, uint256 owed) = (vm.addr(key), key == ADA ? ada : ben);
            if (owed > 0) bet.collect(party);
            vm.expectPartialRevert(Stake.NothingOwed.selector);
            bet.collect(party);
            eq(balance(key), owed);
        }
        eq(token.balanceOf(address(bet)), 0);
    }
}
