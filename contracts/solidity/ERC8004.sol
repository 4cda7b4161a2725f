// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice The part of an ERC-8004 identity registry that reputation needs.
interface IIdentityRegistry {
    /// @return Zero for an unknown agent, and after the agent has changed hands.
    function getAgentWallet(uint256 agentId) external view returns (address);
}

/// @notice The part of an ERC-8004 reputation registry that reputation needs.
interface IReputationRegistry {
    function giveFeedback(
        uint256 agentId,
        int128 value,
        uint8 valueDecimals,
        string memory tag1,
        string memory tag2,
        string memory endpoint,
        string memory feedbackURI,
        bytes32 feedbackHash
    ) external;
}
