// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ballot, ContestTerms, Round, Rule} from "../../contest/ContestTypes.sol";
import {ContestFixture} from "./ContestFixture.sol";

/// @notice Writes snapshots/ContestGasTest.json. Each call runs as a transaction of its own.
/// forge-config: default.isolate = true
contract ContestGasTest is ContestFixture {
    /// @dev The most that Ethereum allows one transaction.
    uint256 private constant TRANSACTION_GAS = 1 << 24;

    function test_50EntriesAnd15Judges() public {
        ContestTerms memory t = activate(draftContest(Rule.Both, 15, 50));
        vm.snapshotGasLastCall("50 entries, 15 judges: activate");
        for (uint256 i; i < 50; ++i) {
            enter(t, i);
        }
        vm.snapshotGasLastCall("50 entries, 15 judges: enter");
        file(t, SEED);
        vm.snapshotGasLastCall("50 entries, 15 judges: file");
        _round(t, Round.Endorse, Ballot((1 << 40) - 1, 1023 << 40, 0, 0, ""));
        vm.snapshotGasLastCall("50 entries, 15 judges: reveal");
        _round(t, Round.Rank, Ballot(0, 0, 0, 0, hex"070503"));
        skip(1 hours);
        contests.settle(t);
        vm.snapshotGasLastCall("50 entries, 15 judges: settle");
        eq(balance(ENTRANT + 7), 600);
    }

    /// @dev Every ballot is as long as it can be, and all 100 entries tie, so that all are compared and all are paid.
    function test_atEveryLimit_settlingFitsInOneTransaction() public {
        ContestTerms memory t = draftContest(Rule.Both, 15, 100);
        (t.ranks, t.prizes, t.invited) = (20, new uint96[](20), new address[](100));
        bytes memory ranking = new bytes(100);
        for (uint8 i; i < 100; ++i) {
            (t.prizes[i % 20], t.invited[i], ranking[i]) = (1000, vm.addr(ENTRANT + i), bytes1(i));
        }
        uint128 all = (1 << 100) - 1;
        judging(t, 0);
        _round(t, Round.Endorse, Ballot(all, 0, all, 0, ""));
        // It ranks too many, which leaves every entry without points.
        _round(t, Round.Rank, Ballot(0, 0, 0, 0, ranking));
        for (uint8 i; i < 100; ++i) {
            vm.prank(t.reviewer);
            contests.decide(t, i, true, "why");
        }
        skip(1 hours);
        contests.settle(t);
        require(vm.snapshotGasLastCall("every limit, all tied: settle") < TRANSACTION_GAS);
        eq(balance(ENTRANT + 99), 200);
    }

    function _round(ContestTerms memory t, Round round, Ballot memory ballot) private {
        for (uint256 i; i < 30; ++i) {
            (i < 15 ? commit : reveal)(t, round, i % 15, ballot);
        }
    }
}
