// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Errors} from "../Errors.sol";
import {
    Bid,
    MAX_ATTEMPTS,
    MAX_AWARDS,
    MAX_COUNT,
    MAX_PANEL,
    MAX_TASKS,
    REPORT_TASK,
    Receipt,
    Review,
    Terms,
    WHOLE_BPS
} from "../Types.sol";
import {Fees} from "./Fees.sol";

/// @notice Which terms and receipts are acceptable. Together, these checks make it impossible to overdraw a share.
library Rules {
    using Fees for Terms;

    uint256 private constant MAX_DURATION = 365 days;
    uint256 private constant MAX_GRACE = 30 days;
    uint256 private constant MIN_NOTICE = 1 minutes;

    /// @return The last second in which work can be paid.
    function claimsEnd(Terms memory terms) internal pure returns (uint256) {
        return uint256(terms.deadline) + terms.graceSeconds;
    }

    /// @return The index of `key` in the panel, or the panel's size if it is no critic.
    function seatOf(Terms memory terms, address key) internal pure returns (uint256) {
        address[] memory critics = terms.critics;
        for (uint256 i; i < critics.length; ++i) {
            if (critics[i] == key) return i;
        }
        return critics.length;
    }

    function isCritic(Terms memory terms, address key) internal pure returns (bool) {
        return seatOf(terms, key) < terms.critics.length;
    }

    function isPosterOrFunder(Terms memory terms, address key) internal pure returns (bool) {
        return key == terms.poster || key == terms.funder;
    }

    function requireValid(Terms memory terms) internal view {
        require(terms.budget > 0, Errors.BadBudget());
        require(
            _within(terms.deadline, block.timestamp + 1, block.timestamp + MAX_DURATION),
            Errors.BadDeadline(terms.deadline, block.timestamp)
        );
        require(terms.graceSeconds <= MAX_GRACE, Errors.BadGrace(terms.graceSeconds));
        require(_within(terms.noticeSeconds, MIN_NOTICE, MAX_GRACE), Errors.BadNotice(terms.noticeSeconds));
        uint256 panel = terms.critics.length;
        require(
            _within(panel, 1, MAX_PANEL) && _within(terms.maxTasks, 1, MAX_TASKS)
                && _within(terms.maxAwards, 1, MAX_AWARDS),
            Errors.BadLimits(panel, terms.maxTasks, terms.maxAwards)
        );

        uint256 bps = uint256(terms.plannerBps) + terms.criticsBps + terms.synthesizerBps;
        require(bps < WHOLE_BPS, Errors.BadShares(bps));
        uint256 researchers = terms.budget - terms.shareDown(terms.plannerBps) - terms.shareDown(terms.criticsBps)
            - terms.shareDown(terms.synthesizerBps);
        require(
            _within(uint256(terms.priceCap) * terms.maxTasks, 1, researchers),
            Errors.BadPriceCap(terms.priceCap, researchers)
        );

        require(terms.funder != address(0), Errors.KeyReused(terms.funder));
        require(terms.planner != address(0) && !isPosterOrFunder(terms, terms.planner), Errors.KeyReused(terms.planner));
        for (uint256 i; i < panel; ++i) {
            address critic = terms.critics[i];
            require(
                critic != address(0) && !isPosterOrFunder(terms, critic) && critic != terms.planner
                    && seatOf(terms, critic) == i,
                Errors.KeyReused(critic)
            );
        }
    }

    /// @notice A void receipt pays nobody and marks nobody. It is passed over, so that it cannot block the others.
    function isVoid(Terms memory terms, Receipt memory receipt, Receipt[] memory others) internal pure returns (bool) {
        Bid memory bid = receipt.bid;
        if (bid.task > terms.maxTasks || receipt.award.index >= terms.maxAwards || bid.claims > MAX_COUNT) return true;
        if (isPosterOrFunder(terms, bid.worker) || bid.worker == terms.planner || isCritic(terms, bid.worker)) {
            return true;
        }
        if (bid.task == REPORT_TASK) {
            if (bid.price > terms.shareDown(terms.synthesizerBps)) return true;
            for (uint256 i; i < others.length; ++i) {
                if (others[i].bid.task != REPORT_TASK && others[i].bid.worker == bid.worker) return true;
            }
            return false;
        }
        return bid.price > terms.priceCap || bid.claims == 0;
    }

    /// @dev Strict order is what keeps an attempt or a critic from counting twice. Disorder is the doing of whoever
    /// made the list, so it reverts: were the receipt void instead, a close could list approved work and not pay it.
    function requireInOrder(Terms memory terms, Review[] memory reviews) internal pure {
        uint256 panel = terms.critics.length;
        uint256 attempt;
        for (uint256 i; i < reviews.length; ++i) {
            Review memory review = reviews[i];
            require(
                review.attempt > attempt && review.attempt <= MAX_ATTEMPTS && review.count <= MAX_COUNT,
                Errors.BadReviews()
            );
            attempt = review.attempt;
            uint256 nextSeat;
            for (uint256 j; j < review.votes.length; ++j) {
                uint256 seat = review.votes[j].critic;
                require(seat >= nextSeat && seat < panel, Errors.BadReviews());
                nextSeat = seat + 1;
            }
        }
    }

    function _within(uint256 value, uint256 min, uint256 max) private pure returns (bool) {
        return value >= min && value <= max;
    }
}
