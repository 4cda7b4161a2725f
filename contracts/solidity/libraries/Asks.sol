// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Errors} from "../Errors.sol";
import {AnswerType, Query} from "../IAskRegistry.sol";
import {Research} from "../IPanelEscrow.sol";
import {MAX_PANEL} from "../Types.sol";
import {Tally} from "./Tally.sol";

/// @notice An ask's id is the EIP-712 digest of its terms, which are never stored.
struct AskTerms {
    address asker;
    /// The bounty that does the research.
    bytes32 bounty;
    address token;
    /// Each member that gives the settled answer earns `fee / panel`.
    uint96 fee;
    /// The last second in which answers can be handed in.
    uint40 deadline;
    /// An `IAskCallback`, or zero.
    address callback;
    Query query;
}

/// @notice Signed by `query.panel[critic]`. An empty value is an abstention.
struct SignedAnswer {
    uint8 critic;
    bytes value;
    bytes32 evidence;
    address payee;
    bytes32 details;
    bytes signature;
}

/// @notice Which terms and answers are acceptable, and their EIP-712 struct hashes.
library Asks {
    error BadFee(uint256 fee, uint256 panel);
    error BadPanel(uint256 panel, uint256 threshold);
    error BadOptions(uint256 optionCount);

    uint256 private constant MAX_DURATION = 365 days;
    uint256 private constant MAX_OPTIONS = 256;
    uint256 private constant MAX_TEXT_BYTES = 2048;

    bytes32 private constant QUERY = keccak256(
        "Query(bytes32 question,uint8 answerType,bytes32 options,uint16 optionCount,bytes32 sources,address[] panel,"
        "uint8 threshold,uint32 validSeconds)"
    );
    bytes32 private constant TERMS = keccak256(
        "AskTerms(address asker,bytes32 bounty,address token,uint96 fee,uint40 deadline,address callback,Query query)"
        "Query(bytes32 question,uint8 answerType,bytes32 options,uint16 optionCount,bytes32 sources,address[] panel,"
        "uint8 threshold,uint32 validSeconds)"
    );
    bytes32 private constant ANSWER =
        keccak256("Answer(bytes32 ask,bytes value,bytes32 evidence,address payee,bytes32 details)");

    function hashQuery(Query memory q) internal pure returns (bytes32) {
        bytes32 panel = keccak256(abi.encodePacked(q.panel));
        return keccak256(
            abi.encode(
                QUERY, q.question, q.answerType, q.options, q.optionCount, q.sources, panel, q.threshold, q.validSeconds
            )
        );
    }

    function hashTerms(AskTerms memory t) internal pure returns (bytes32) {
        bytes32 query = hashQuery(t.query);
        return keccak256(abi.encode(TERMS, t.asker, t.bounty, t.token, t.fee, t.deadline, t.callback, query));
    }

    function hashAnswer(SignedAnswer memory a, bytes32 ask) internal pure returns (bytes32) {
        return keccak256(abi.encode(ANSWER, ask, keccak256(a.value), a.evidence, a.payee, a.details));
    }

    function shareDown(AskTerms memory terms) internal pure returns (uint96) {
        return uint96(terms.fee / terms.query.panel.length);
    }

    function isOf(AskTerms memory t, Research calldata bounty) internal pure returns (bool) {
        return t.bounty == bounty.id && t.asker == bounty.poster && t.token == bounty.token
            && t.deadline == bounty.claimsEnd && keccak256(abi.encodePacked(t.query.panel)) == bounty.critics;
    }

    function requireValid(AskTerms memory terms) internal view {
        Query memory query = terms.query;
        uint256 panel = query.panel.length;
        require(
            panel <= (query.answerType == AnswerType.Text ? 1 : MAX_PANEL) && query.threshold <= panel
                && Tally.isMajority(query.threshold, panel),
            BadPanel(panel, query.threshold)
        );
        uint256 options = query.optionCount;
        require(
            query.answerType == AnswerType.Choice ? options >= 2 && options <= MAX_OPTIONS : options == 0,
            BadOptions(options)
        );
        require(terms.fee >= panel, BadFee(terms.fee, panel));
        require(
            terms.deadline > block.timestamp && terms.deadline <= block.timestamp + MAX_DURATION,
            Errors.BadDeadline(terms.deadline, block.timestamp)
        );
        for (uint256 i; i < panel; ++i) {
            address critic = query.panel[i];
            require(critic != address(0) && critic != terms.asker, Errors.KeyReused(critic));
            for (uint256 j; j < i; ++j) {
                require(query.panel[j] != critic, Errors.KeyReused(critic));
            }
        }
    }

    /// @return What equal votes have in common. It is zero for an abstention, a malformed value or no evidence.
    function voteOf(Query memory query, bytes memory value, bytes32 evidence) internal pure returns (bytes32) {
        return evidence != 0 && _isValid(query, value) ? keccak256(abi.encodePacked(evidence, value)) : bytes32(0);
    }

    function _isValid(Query memory query, bytes memory value) private pure returns (bool) {
        if (query.answerType == AnswerType.Uint) return value.length == 32;
        if (query.answerType == AnswerType.Text) return value.length >= 1 && value.length <= MAX_TEXT_BYTES;
        return value.length == 1 && uint8(value[0]) < (query.answerType == AnswerType.Bool ? 2 : query.optionCount);
    }
}
