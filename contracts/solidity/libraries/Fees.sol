// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Terms, WHOLE_BPS} from "../Types.sol";

/// @notice Fees stand to the work's pay as their shares stand to the work's share. They start at a floor, and end where
/// the share would be overdrawn.
/// @dev Amounts have 96 bits and rates 16, so nothing overflows. Posted terms leave the researchers a rate above zero.
library Fees {
    function shareDown(Terms memory terms, uint256 bps) internal pure returns (uint256) {
        unchecked {
            return terms.budget * bps / WHOLE_BPS;
        }
    }

    function plannerFeeDown(Terms memory terms, uint256 researchPaid, uint256 floor) internal pure returns (uint256) {
        unchecked {
            uint256 researchersBps = WHOLE_BPS - terms.plannerBps - terms.criticsBps - terms.synthesizerBps;
            uint256 fee = Math.max(floor, researchPaid * terms.plannerBps / researchersBps);
            return Math.min(fee, shareDown(terms, terms.plannerBps));
        }
    }

    /// @return What one critic earns on one award.
    function criticFeeDown(Terms memory terms, uint256 price) internal pure returns (uint256) {
        unchecked {
            uint256 panel = terms.critics.length;
            uint256 workersBps = WHOLE_BPS - terms.plannerBps - terms.criticsBps;
            uint256 fee = Math.max(terms.criticFloor, price * terms.criticsBps / (workersBps * panel));
            return Math.min(fee, shareDown(terms, terms.criticsBps) / (panel * terms.maxAwards));
        }
    }
}
