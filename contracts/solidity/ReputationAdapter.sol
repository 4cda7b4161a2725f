// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IIdentityRegistry, IReputationRegistry} from "./ERC8004.sol";
import {Errors} from "./Errors.sol";
import {Mark, Role} from "./Types.sol";

/// @notice Keeps one slot of counters for each agent and role, and mirrors them to ERC-8004.
/// @dev Mirroring is a step of its own, because an agent can make the registry refuse feedback. That way it can neither
/// block a payout nor shed a bad mark: the counters stay, and the next mirror that succeeds includes them.
contract ReputationAdapter {
    struct Record {
        uint64 good;
        uint64 total;
        uint64 ratings;
        uint64 ratingSum;
    }

    struct Link {
        bool linked;
        uint256 agentId;
    }

    /// @dev Feedback is a percentage with two decimals.
    uint256 private constant FULL_SCORE = 10_000;

    address public immutable factory = msg.sender;
    IIdentityRegistry public immutable identities;
    IReputationRegistry public immutable feedback;

    mapping(address agent => Link) public links;
    mapping(address agent => mapping(Role => Record)) private _records;
    mapping(address agent => mapping(uint256 agentId => mapping(Role => Record))) private _mirrored;

    event Linked(address indexed agent, uint256 indexed agentId);

    modifier onlyFactory() {
        require(msg.sender == factory, Errors.NotFactory(msg.sender));
        _;
    }

    constructor(IIdentityRegistry identities_, IReputationRegistry feedback_) {
        identities = identities_;
        feedback = feedback_;
    }

    function mark(Mark[] calldata marks) external onlyFactory {
        for (uint256 i; i < marks.length; ++i) {
            Mark calldata added = marks[i];
            Record storage record = _records[added.agent][added.role];
            (record.good, record.total) = (record.good + added.good, record.total + added.total);
        }
    }

    function rate(Role role, address agent, uint8 rating) external onlyFactory {
        Record storage record = _records[agent][role];
        (record.ratings, record.ratingSum) = (record.ratings + 1, record.ratingSum + rating);
    }

    /// @notice Names the ERC-8004 agent that the caller's records are mirrored to. The caller must be its wallet.
    function link(uint256 agentId) external {
        require(identities.getAgentWallet(agentId) == msg.sender, Errors.NotAgentWallet(agentId, msg.sender));
        links[msg.sender] = Link(true, agentId);
        emit Linked(msg.sender, agentId);
    }

    /// @notice Gives feedback on whatever is new in an agent's records. Anyone may call, at any time.
    /// @return given How many entries were written: none if nothing is new, or if the agent has no identity.
    function mirror(address agent) external returns (uint256 given) {
        if (!isLinked(agent)) return 0;
        uint256 agentId = links[agent].agentId;
        string[4] memory names = ["planner", "researcher", "critic", "synthesizer"];
        for (uint256 role; role < names.length; ++role) {
            Record memory current = _records[agent][Role(role)];
            Record storage seen = _mirrored[agent][agentId][Role(role)];
            if (current.total > seen.total) {
                (uint256 good, uint256 total) = (current.good - seen.good, current.total - seen.total);
                (seen.good, seen.total) = (current.good, current.total);
                given += _give(agentId, names[role], "work", good, total);
            }
            if (current.ratings > seen.ratings) {
                (uint256 sum, uint256 ratings) = (current.ratingSum - seen.ratingSum, current.ratings - seen.ratings);
                (seen.ratingSum, seen.ratings) = (current.ratingSum, current.ratings);
                given += _give(agentId, names[role], "rating", sum, ratings * 5);
            }
        }
    }

    function isLinked(address agent) public view returns (bool) {
        return links[agent].linked && identities.getAgentWallet(links[agent].agentId) == agent;
    }

    function records(Role role, address[] calldata agents) external view returns (Record[] memory found) {
        found = new Record[](agents.length);
        for (uint256 i; i < agents.length; ++i) {
            found[i] = _records[agents[i]][role];
        }
    }

    /// @dev A planner's `good` can trail its `total` by a mirror, when a close follows a critic's record. Hence the cap.
    function _give(uint256 agentId, string memory role, string memory measure, uint256 part, uint256 whole)
        private
        returns (uint256)
    {
        uint256 score = Math.min(FULL_SCORE, part * FULL_SCORE / whole);
        feedback.giveFeedback(agentId, int128(uint128(score)), 2, role, measure, "", "", 0);
        return 1;
    }
}
