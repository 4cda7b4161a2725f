// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ContestErrors as Errors} from "./ContestErrors.sol";
import {ContestTerms, MAX_ENTRIES, MAX_JUDGES, MAX_PRIZES, MAX_RANKS} from "./ContestTypes.sol";

/// @notice Which terms a contest can have. `contestTermsProblem` in the SDK says the same in words.
library ContestRules {
    function requireValid(ContestTerms memory t) internal view {
        require(_within(t.prizes.length, MAX_PRIZES) && totalPrizes(t) <= type(uint96).max, Errors.BadPrizes());
        for (uint256 i; i < t.prizes.length; ++i) {
            require(_within(t.prizes[i], t.prizes[i == 0 ? 0 : i - 1]), Errors.BadPrizes());
        }
        require(
            t.opensAt < t.closesAt && block.timestamp < t.closesAt && t.closesAt <= block.timestamp + 365 days,
            Errors.BadWindow(t.closesAt, block.timestamp)
        );
        require(
            _within(t.stepSeconds, 30 days) && _within(t.judgingSeconds, 30 days)
                && _within(t.correctionSeconds, 30 days),
            Errors.BadDurations()
        );
        require(
            _within(t.judges.length, MAX_JUDGES) && _within(t.quorum, t.judges.length)
                && _within(t.thresholdBps, 10_000) && _within(t.ranks, MAX_RANKS),
            Errors.BadRule()
        );
        uint256 places = t.invited.length == 0 ? MAX_ENTRIES : t.invited.length;
        require(places <= MAX_ENTRIES && _within(t.maxEntries, places), Errors.BadPlaces());
        require(t.seedHash != 0 && t.conditions != 0, Errors.BadHashes());

        require(t.reviewer != address(0) && t.reviewer != t.publisher, Errors.KeyReused(t.reviewer));
        for (uint256 i; i < t.judges.length; ++i) {
            address key = t.judges[i];
            bool taken = key == address(0) || key == t.publisher || key == t.reviewer;
            require(!taken && indexOf(t.judges, key) == i, Errors.KeyReused(key));
        }
        for (uint256 i; i < t.invited.length; ++i) {
            address key = t.invited[i];
            require(key != address(0) && !isOfficial(t, key) && indexOf(t.invited, key) == i, Errors.KeyReused(key));
        }
    }

    function totalPrizes(ContestTerms memory t) internal pure returns (uint256 total) {
        for (uint256 i; i < t.prizes.length; ++i) {
            total += t.prizes[i];
        }
    }

    function isOfficial(ContestTerms memory t, address key) internal pure returns (bool) {
        return key == t.publisher || key == t.reviewer || indexOf(t.judges, key) < t.judges.length;
    }

    /// @return index The list's length, if the key is not in it.
    function indexOf(address[] memory keys, address key) internal pure returns (uint256 index) {
        while (index < keys.length && keys[index] != key) ++index;
    }

    function _within(uint256 value, uint256 most) private pure returns (bool) {
        return value >= 1 && value <= most;
    }
}
