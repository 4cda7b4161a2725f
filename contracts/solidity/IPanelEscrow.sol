// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice An ask that is posted together with its bounty.
struct AskPosting {
    address registry;
    bytes32 id;
    uint96 fee;
    /// `abi.encode(AskTerms, string text)`, which the factory passes on unread.
    bytes data;
}

/// @notice What the factory vouches for, of the bounty that it has just opened.
struct Research {
    bytes32 id;
    address poster;
    address funder;
    address token;
    /// The hash of the critics' addresses, in order.
    bytes32 critics;
    uint256 claimsEnd;
}

interface IPanelEscrow {
    /// @notice Opens the ask, with the fee that the factory has just sent.
    function postWithBounty(Research calldata bounty, AskPosting calldata ask) external;
}
