// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Mark, Role} from "../Types.sol";

/// @notice Gathers what one call pays and marks, so that each agent costs one transfer and one write.
library Entries {
    struct Payout {
        Role role;
        address agent;
        address payee;
        uint96 amount;
    }

    struct List {
        Payout[] payouts;
        Mark[] marks;
    }

    /// @param capacity The most distinct payouts, and the most distinct marks, that will be added.
    function reserve(uint256 capacity) internal pure returns (List memory) {
        Payout[] memory payouts;
        Mark[] memory marks;
        // Two empty arrays with room to grow in place, which Solidity has no words for.
        assembly ("memory-safe") {
            let size := shl(5, add(capacity, 1))
            payouts := mload(0x40)
            marks := add(payouts, size)
            mstore(0x40, add(marks, size))
            mstore(payouts, 0)
            mstore(marks, 0)
        }
        return List(payouts, marks);
    }

    /// @dev Amounts are parts of a budget, so they fit in 96 bits.
    function pay(List memory list, Role role, address agent, address payee, uint256 amount) internal pure {
        if (amount == 0) return;
        Payout[] memory payouts = list.payouts;
        uint256 length = payouts.length;
        for (uint256 i; i < length; ++i) {
            Payout memory same = payouts[i];
            if (same.agent == agent && same.payee == payee && same.role == role) {
                same.amount += uint96(amount);
                return;
            }
        }
        assembly ("memory-safe") {
            mstore(payouts, add(length, 1))
        }
        payouts[length] = Payout(role, agent, payee, uint96(amount));
    }

    /// @dev Counts are at most 256.
    function mark(List memory list, Role role, address agent, uint256 good, uint256 total) internal pure {
        if (good == 0 && total == 0) return;
        Mark[] memory marks = list.marks;
        uint256 length = marks.length;
        for (uint256 i; i < length; ++i) {
            Mark memory same = marks[i];
            if (same.agent == agent && same.role == role) {
                same.good += uint32(good);
                same.total += uint32(total);
                return;
            }
        }
        assembly ("memory-safe") {
            mstore(marks, add(length, 1))
        }
        marks[length] = Mark(role, agent, uint32(good), uint32(total));
    }
}
