// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ContestErrors as Errors} from "./ContestErrors.sol";

/// @notice Lets a key do something at most `limit` times in any period, by remembering its last `limit` times.
library RateLimiter {
    struct History {
        uint256 count;
        mapping(uint256 slot => uint256) freeAt;
    }

    /// @param limit Zero is no limit.
    function use(History storage history, uint256 limit, uint256 periodSeconds) internal {
        if (limit == 0) return;
        uint256 slot = history.count++ % limit;
        require(block.timestamp >= history.freeAt[slot], Errors.RateLimited(msg.sender, history.freeAt[slot]));
        history.freeAt[slot] = block.timestamp + periodSeconds;
    }
}
