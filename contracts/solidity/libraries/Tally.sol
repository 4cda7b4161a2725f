// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Bid, REPORT_TASK, Review, Vote} from "../Types.sol";

/// @notice Counts ballots. It never compares text, and never turns a missing ballot into a vote.
library Tally {
    struct Result {
        /// Valid ballots.
        uint256 ballots;
        uint256 approved;
        uint256 rejected;
        /// Items that would be rejected if every missing ballot said no.
        uint256 rejectable;
        /// No missing ballot can change any verdict.
        bool isFinal;
    }

    function isValid(Vote memory vote, uint256 items) internal pure returns (bool) {
        return vote.yes & vote.no == 0 && (vote.yes | vote.no) >> items == 0;
    }

    function isMajority(uint256 votes, uint256 panel) internal pure returns (bool) {
        return votes > panel >> 1;
    }

    /// @dev All items are counted at once: bit `i` of `yes[n]` says that item `i` has at least `n` yes votes.
    function count(Review memory review, uint256 panel) internal pure returns (Result memory result) {
        // A sole critic's ballot is the verdict.
        if (panel == 1 && review.votes.length == 1 && isValid(review.votes[0], review.count)) {
            uint256 rejected = ones(review.votes[0].no);
            return Result(1, ones(review.votes[0].yes), rejected, rejected, true);
        }
        uint256 majority = panel / 2 + 1;
        uint256[] memory yes = new uint256[](majority + 1);
        uint256[] memory no = new uint256[](majority + 1);
        yes[0] = no[0] = ~(type(uint256).max << review.count);
        for (uint256 i; i < review.votes.length; ++i) {
            Vote memory vote = review.votes[i];
            if (!isValid(vote, review.count)) continue;
            ++result.ballots;
            _add(yes, vote.yes, result.ballots);
            _add(no, vote.no, result.ballots);
        }
        uint256 withinReach = Math.saturatingSub(majority, panel - result.ballots);
        result.approved = ones(yes[majority]);
        result.rejected = ones(no[majority]);
        result.rejectable = ones(no[withinReach]);
        result.isFinal = yes[withinReach] == yes[majority] && no[withinReach] == no[majority];
    }

    /// @param complete Whether a close vouches that there are no more ballots. Without one, the result is the least
    /// that the attempt can come to, so that it can only rise as ballots are added.
    function payDown(Result memory result, Bid memory bid, uint256 items, bool complete)
        internal
        pure
        returns (uint256)
    {
        if (result.approved == 0) return 0;
        if (bid.task == REPORT_TASK) return bid.price * result.approved / items;
        if ((complete ? result.rejected : result.rejectable) > result.approved) return 0;
        return bid.price * Math.min(result.approved, bid.claims) / bid.claims;
    }

    function _add(uint256[] memory atLeast, uint256 bits, uint256 ballots) private pure {
        if (bits == 0) return;
        unchecked {
            for (uint256 n = Math.min(ballots, atLeast.length - 1); n > 0; --n) {
                atLeast[n] |= atLeast[n - 1] & bits;
            }
        }
    }

    function ones(uint256 bits) internal pure returns (uint256 total) {
        unchecked {
            for (; bits != 0; bits &= bits - 1) {
                ++total;
            }
        }
    }
}
