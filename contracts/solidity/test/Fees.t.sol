// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Receipt, Role, Terms} from "../Types.sol";
import {Fixture} from "./Fixture.sol";

contract FeesTest is Fixture {
    function test_settle_ofCheapWork_paysFeesInProportionToIt() public {
        Terms memory t = post(draft(1));
        settle(t, list(_priced(t, ADA, 1, 2_800, "yyy"), _priced(t, WRITER, 0, 200, "yyy")));
        eq(balance(PLANNER), 600);
        eq(balance(CRITIC), 373 + 26);
        eq(balance(POSTER), BUDGET - 3_999);
    }

    function test_settle_ofWorkCheaperThanTheFloors_paysTheFloors() public {
        Terms memory t = post(draft(1));
        settle(t, list(_priced(t, ADA, 1, 7, "yyy")));
        eq(balance(PLANNER), PLANNER_FLOOR);
        eq(balance(CRITIC), CRITIC_FLOOR);
    }

    function test_settle_withFloorsAboveTheShares_paysNoMoreThanTheShares() public {
        Terms memory t = draft(3);
        (t.plannerFloor, t.criticFloor) = (type(uint96).max, type(uint96).max);
        settle(post(t), list(work(t, ADA, 1, "nnn nnn nnn")));
        eq(balance(PLANNER), 9_000);
        eq(balance(CRITIC + 2), 200);
    }

    function test_settle_paysEachCriticTheSameWhateverItsVerdict() public {
        Terms memory t = post(draft(3));
        settle(t, list(_priced(t, ADA, 1, 2_250, "yyy nnn ---")));
        for (uint256 seat; seat < 3; ++seat) {
            eq(balance(CRITIC + seat), 100);
        }
    }

    function testFuzz_aCriticsFee_isTheSameForAnyVerdicts_andNoMoreForARework(bytes32 dice, bool isClosed) public {
        Terms memory t = post(draft(1));
        Receipt memory r = award(ADA, 1, 0);
        r.bid.price = 2_250;
        for (uint256 attempt; attempt <= uint8(dice[31]) % 2; ++attempt) {
            bytes memory ballot = new bytes(3);
            for (uint256 i; i < ballot.length; ++i) {
                ballot[i] = bytes("yn-")[uint8(dice[3 * attempt + i]) % 3];
            }
            review(r, ballot);
        }
        if (isClosed) settle(t, list(sign(t, r)));
        else factory.claim(t, list(sign(t, r)));
        eq(balance(CRITIC), 300);
    }

    function test_claim_ofAnEmptyAttempt_leavesTheCriticToBeToppedUpOnce() public {
        Terms memory t = post(draft(1));
        Receipt memory r = review(award(ADA, 1, 0), "-");
        r.reviews[0].count = 0;
        eq(factory.claim(t, list(sign(t, r))), CRITIC_FLOOR);
        factory.claim(t, list(sign(t, review(r, "nnn"))));
        settle(t, list(r));
        eq(balance(CRITIC), 600);
    }

    function test_settle_withAnotherPayeeInEveryBallot_paysThemAll() public {
        Terms memory t = post(draft(1));
        Receipt[] memory rs = new Receipt[](3);
        for (uint8 i; i < rs.length; ++i) {
            rs[i] = review(review(award(ADA, i + 1, i), "-"), "yyy");
            (rs[i].reviews[0].count, rs[i].bid.payee) = (0, vm.addr(100 + i));
            (rs[i].reviews[0].votes[0].payee, rs[i].reviews[1].votes[0].payee) = (vm.addr(110 + i), vm.addr(120 + i));
            sign(t, rs[i]);
        }
        settle(t, rs);
        eq(balance(112), CRITIC_FLOOR);
        eq(balance(122), 600 - CRITIC_FLOOR);
        hasRecord(Role.Researcher, ADA, 9, 9);
    }

    function test_claim_paysThePlannerAsTheResearchIsPaid_andNoFloor() public {
        Terms memory t = post(draft(1));
        factory.claim(t, list(work(t, ADA, 1, "nnn")));
        eq(balance(PLANNER), 0);
        factory.claim(t, list(work(t, BEN, 2, "yyy")));
        eq(balance(PLANNER), plannerFee(PRICE));
        factory.claim(t, list(work(t, BEN, 3, "yyy")));
        eq(balance(PLANNER), plannerFee(2 * PRICE));
    }

    function _priced(Terms memory t, uint256 worker, uint8 task, uint96 price, bytes memory ballots)
        private
        view
        returns (Receipt memory r)
    {
        r = review(award(worker, task, task), ballots);
        r.bid.price = price;
        sign(t, r);
    }
}
