// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {IIdentityRegistry, IReputationRegistry} from "./ERC8004.sol";
import {Errors} from "./Errors.sol";
import {Mark, Role} from "./Types.sol";

/// @notice What every version of the adapter offers.
interface IRecords {
    struct Record {
        uint64 good;
        uint64 total;
        uint64 ratings;
        uint64 ratingSum;
    }

    function records(Role role, address[] calldata agents) external view returns (Record[] memory);

    function mirror(address agent) external returns (uint256 given);
}

/// @notice Keeps one slot of counters for each agent and role, and mirrors them to ERC-8004.
/// @dev Mirroring is a step of its own, because an agent can make the registry refuse feedback. That way it can neither
/// block a payout nor shed a bad mark: the counters stay, and the next mirror that succeeds includes them.
contract ReputationAdapter is IRecords {
    struct Counters {
        uint48 good;
        uint48 total;
        uint48 ratings;
        uint48 ratingSum;
        /// How often work was marked, which is once in most bounties.
        uint48 marks;
    }

    struct Link {
        bool linked;
        /// The agent's marks, in all roles, at its last mirror. A new link keeps it, so that it makes no mirror due.
        uint64 mirroredMarks;
        uint256 agentId;
    }

    /// @dev Feedback is a percentage with two decimals.
    uint256 private constant FULL_SCORE = 10_000;
    /// @dev An entry in ERC-8004 costs some 200,000 gas. Shared by this many bounties, it is a small part of each.
    uint256 private constant BATCH = 32;

    address public immutable factory = msg.sender;
    IIdentityRegistry public immutable identities;
    IReputationRegistry public immutable feedback;
    /// @notice The adapter of the earlier version, or zero.
    IRecords public immutable previous;

    mapping(address agent => Link) public links;
    mapping(address agent => mapping(Role => Counters)) private _records;
    mapping(address agent => mapping(uint256 agentId => mapping(Role => Counters))) private _mirrored;

    event Linked(address indexed agent, uint256 indexed agentId);

    modifier onlyFactory() {
        require(msg.sender == factory, Errors.NotFactory(msg.sender));
        _;
    }

    constructor(IIdentityRegistry identities_, IReputationRegistry feedback_, IRecords previous_) {
        identities = identities_;
        feedback = feedback_;
        previous = previous_;
    }

    /// @dev A mark adds less than 2^15, so it would take billions of them to overflow a counter.
    function mark(Mark[] calldata marks) external onlyFactory {
        for (uint256 i; i < marks.length; ++i) {
            Mark calldata added = marks[i];
            Counters storage record = _records[added.agent][added.role];
            unchecked {
                (record.good, record.total, record.marks) =
                (record.good + added.good, record.total + added.total, record.marks + 1);
            }
        }
    }

    function rate(Role role, address agent, uint8 rating) external onlyFactory {
        Counters storage record = _records[agent][role];
        (record.ratings, record.ratingSum) = (record.ratings + 1, record.ratingSum + rating);
    }

    /// @notice Names the ERC-8004 agent that the caller's records are mirrored to. The caller must be its wallet.
    function link(uint256 agentId) external {
        require(identities.getAgentWallet(agentId) == msg.sender, Errors.NotAgentWallet(agentId, msg.sender));
        (links[msg.sender].linked, links[msg.sender].agentId) = (true, agentId);
        emit Linked(msg.sender, agentId);
    }

    /// @notice Gives feedback on whatever is new in an agent's records. Anyone may call, at any time.
    /// @return given How many entries were written: none if nothing is new, or if the agent has no identity.
    function mirror(address agent) external returns (uint256 given) {
        if (!isLinked(agent)) return 0;
        if (address(previous) != address(0)) given = previous.mirror(agent);
        uint256 agentId = links[agent].agentId;
        links[agent].mirroredMarks = _marksOf(agent);
        string[4] memory names = ["planner", "researcher", "critic", "synthesizer"];
        for (uint256 role; role < names.length; ++role) {
            Counters memory current = _records[agent][Role(role)];
            Counters storage seen = _mirrored[agent][agentId][Role(role)];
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

    /// @notice Whether a mirror is worth its gas: for an agent's first entry, and then once for each batch of marks.
    function isDue(address agent) external view returns (bool) {
        uint256 mirrored = links[agent].mirroredMarks;
        return _marksOf(agent) >= (mirrored == 0 ? 1 : mirrored + BATCH) && isLinked(agent);
    }

    /// @notice Each record includes what the earlier version holds, also what it adds when an old bounty ends.
    function records(Role role, address[] calldata agents) external view returns (Record[] memory found) {
        found = address(previous) == address(0) ? new Record[](agents.length) : previous.records(role, agents);
        for (uint256 i; i < agents.length; ++i) {
            (Record memory old, Counters memory own) = (found[i], _records[agents[i]][role]);
            found[i] = Record(
                old.good + own.good, old.total + own.total, old.ratings + own.ratings, old.ratingSum + own.ratingSum
            );
        }
    }

    function _marksOf(address agent) private view returns (uint64 marks) {
        for (uint256 role; role <= uint256(type(Role).max); ++role) {
            marks += _records[agent][Role(role)].marks;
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
