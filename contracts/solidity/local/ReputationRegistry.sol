// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IReputationRegistry} from "../ERC8004.sol";
import {IdentityRegistry} from "./IdentityRegistry.sol";

/// @notice An ERC-8004 reputation registry, for chains that have none. It has no owner.
contract ReputationRegistry is IReputationRegistry {
    struct Feedback {
        address client;
        /// Counts from 1, for each agent and client.
        uint64 index;
        int128 value;
        uint8 decimals;
        bool revoked;
        string tag1;
        string tag2;
    }

    /// @dev The results of `readAllFeedback`, in order.
    struct Columns {
        address[] clients;
        uint64[] indexes;
        int128[] values;
        uint8[] decimals;
        string[] tag1s;
        string[] tag2s;
        bool[] revoked;
    }

    IdentityRegistry public immutable getIdentityRegistry;

    mapping(uint256 agentId => mapping(address client => Feedback[])) private _feedback;
    mapping(uint256 agentId => address[]) private _clients;
    mapping(uint256 agentId => mapping(address client => mapping(uint64 index => address[]))) private _responders;

    event NewFeedback(
        uint256 indexed agentId,
        address indexed clientAddress,
        uint64 feedbackIndex,
        int128 value,
        uint8 valueDecimals,
        string indexed indexedTag1,
        string tag1,
        string tag2,
        string endpoint,
        string feedbackURI,
        bytes32 feedbackHash
    );
    event FeedbackRevoked(uint256 indexed agentId, address indexed clientAddress, uint64 indexed feedbackIndex);
    event ResponseAppended(
        uint256 indexed agentId,
        address indexed clientAddress,
        uint64 feedbackIndex,
        address indexed responder,
        string responseURI,
        bytes32 responseHash
    );

    constructor(IdentityRegistry identities) {
        getIdentityRegistry = identities;
    }

    function giveFeedback(
        uint256 agentId,
        int128 value,
        uint8 valueDecimals,
        string memory tag1,
        string memory tag2,
        string memory endpoint,
        string memory feedbackURI,
        bytes32 feedbackHash
    ) external {
        require(valueDecimals <= 18 && value >= -1e38 && value <= 1e38, "Value out of range");
        require(!getIdentityRegistry.isAuthorizedOrOwner(msg.sender, agentId), "Self-feedback not allowed");
        uint64 index = getLastIndex(agentId, msg.sender) + 1;
        if (index == 1) _clients[agentId].push(msg.sender);
        _feedback[agentId][msg.sender].push(Feedback(msg.sender, index, value, valueDecimals, false, tag1, tag2));
        emit NewFeedback(
            agentId, msg.sender, index, value, valueDecimals, tag1, tag1, tag2, endpoint, feedbackURI, feedbackHash
        );
    }

    function revokeFeedback(uint256 agentId, uint64 index) external {
        Feedback storage entry = _entry(agentId, msg.sender, index);
        require(!entry.revoked, "Already revoked");
        entry.revoked = true;
        emit FeedbackRevoked(agentId, msg.sender, index);
    }

    function appendResponse(uint256 agentId, address client, uint64 index, string memory uri, bytes32 hash) external {
        _entry(agentId, client, index);
        _responders[agentId][client][index].push(msg.sender);
        emit ResponseAppended(agentId, client, index, msg.sender, uri, hash);
    }

    /// @return count How many entries match and are not revoked.
    /// @return mean Their mean, cut to `decimals`.
    /// @return decimals The number of decimals that most of them use.
    function getSummary(uint256 agentId, address[] memory clients, string memory tag1, string memory tag2)
        external
        view
        returns (uint64 count, int128 mean, uint8 decimals)
    {
        require(clients.length > 0, "clientAddresses required");
        Feedback[] memory found = _find(agentId, clients, tag1, tag2, false);
        if (found.length == 0) return (0, 0, 0);
        int256 sum;
        uint256[19] memory uses;
        for (uint256 i; i < found.length; ++i) {
            sum += found[i].value * int256(10 ** (18 - found[i].decimals));
            ++uses[found[i].decimals];
        }
        for (uint8 d; d < uses.length; ++d) {
            if (uses[d] > uses[decimals]) decimals = d;
        }
        return (uint64(found.length), int128(sum / int256(found.length * 10 ** (18 - decimals))), decimals);
    }

    function readFeedback(uint256 agentId, address client, uint64 index)
        external
        view
        returns (int128, uint8, string memory, string memory, bool)
    {
        Feedback storage entry = _entry(agentId, client, index);
        return (entry.value, entry.decimals, entry.tag1, entry.tag2, entry.revoked);
    }

    /// @param clients Empty for all.
    function readAllFeedback(
        uint256 agentId,
        address[] memory clients,
        string memory tag1,
        string memory tag2,
        bool includeRevoked
    )
        external
        view
        returns (
            address[] memory,
            uint64[] memory,
            int128[] memory,
            uint8[] memory,
            string[] memory,
            string[] memory,
            bool[] memory
        )
    {
        if (clients.length == 0) clients = _clients[agentId];
        Columns memory c = _columns(_find(agentId, clients, tag1, tag2, includeRevoked));
        return (c.clients, c.indexes, c.values, c.decimals, c.tag1s, c.tag2s, c.revoked);
    }

    /// @dev A zero client, a zero index and no responders each stand for all.
    function getResponseCount(uint256 agentId, address client, uint64 index, address[] memory responders)
        external
        view
        returns (uint64 count)
    {
        Feedback[] memory all = _find(agentId, _clients[agentId], "", "", true);
        for (uint256 i; i < all.length; ++i) {
            if (client != address(0) && (all[i].client != client || (index != 0 && all[i].index != index))) continue;
            address[] storage given = _responders[agentId][all[i].client][all[i].index];
            if (responders.length == 0) count += uint64(given.length);
            for (uint256 j; j < given.length; ++j) {
                for (uint256 k; k < responders.length; ++k) {
                    if (given[j] == responders[k]) ++count;
                }
            }
        }
    }

    function getClients(uint256 agentId) external view returns (address[] memory) {
        return _clients[agentId];
    }

    function getLastIndex(uint256 agentId, address client) public view returns (uint64) {
        return uint64(_feedback[agentId][client].length);
    }

    function _entry(uint256 agentId, address client, uint64 index) private view returns (Feedback storage) {
        require(index >= 1 && index <= getLastIndex(agentId, client), "No such feedback");
        return _feedback[agentId][client][index - 1];
    }

    function _find(uint256 agentId, address[] memory clients, string memory tag1, string memory tag2, bool revokedToo)
        private
        view
        returns (Feedback[] memory found)
    {
        uint256 length;
        for (uint256 i; i < clients.length; ++i) {
            length += getLastIndex(agentId, clients[i]);
        }
        found = new Feedback[](length);
        length = 0;
        for (uint256 i; i < clients.length; ++i) {
            Feedback[] memory given = _feedback[agentId][clients[i]];
            for (uint256 j; j < given.length; ++j) {
                if (given[j].revoked && !revokedToo) continue;
                if (_matches(tag1, given[j].tag1) && _matches(tag2, given[j].tag2)) found[length++] = given[j];
            }
        }
        assembly ("memory-safe") {
            mstore(found, length)
        }
    }

    function _matches(string memory filter, string memory tag) private pure returns (bool) {
        return bytes(filter).length == 0 || keccak256(bytes(filter)) == keccak256(bytes(tag));
    }

    function _columns(Feedback[] memory rows) private pure returns (Columns memory c) {
        c.clients = new address[](rows.length);
        c.indexes = new uint64[](rows.length);
        c.values = new int128[](rows.length);
        c.decimals = new uint8[](rows.length);
        c.tag1s = new string[](rows.length);
        c.tag2s = new string[](rows.length);
        c.revoked = new bool[](rows.length);
        for (uint256 i; i < rows.length; ++i) {
            Feedback memory row = rows[i];
            (c.clients[i], c.indexes[i], c.revoked[i]) = (row.client, row.index, row.revoked);
            (c.values[i], c.decimals[i]) = (row.value, row.decimals);
            (c.tag1s[i], c.tag2s[i]) = (row.tag1, row.tag2);
        }
    }
}
