// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// @notice How an answer's value is encoded.
/// Bool: one byte, 0 or 1. Uint: `abi.encode(uint256)`. Choice: one byte, the option's index.
/// Text: 1 to 2,048 bytes. A Text answer is one critic's word, and money should not be settled on it.
enum AnswerType {
    Bool,
    Uint,
    Choice,
    Text
}

enum AskStatus {
    Unknown,
    Open,
    Attested,
    /// Some voted, and no answer reached the threshold.
    Split,
    /// Nobody voted.
    Unanswered
}

/// @notice What is asked, of whom, and from what. Its EIP-712 struct hash is the question hash.
struct Query {
    bytes32 question;
    AnswerType answerType;
    /// The hash of a Choice's options, or of a Uint's unit, scale and rounding.
    bytes32 options;
    /// Zero unless the type is Choice.
    uint16 optionCount;
    bytes32 sources;
    address[] panel;
    uint8 threshold;
    uint32 validSeconds;
}

/// @notice What the registry keeps of an attested ask.
struct AgreedAnswer {
    bytes32 ask;
    /// Money should not be settled on it if the type is Text.
    bytes value;
    /// The root of the approved claims that it rests on.
    bytes32 evidence;
    AnswerType answerType;
    /// It can rise until the ask's deadline.
    uint8 agreed;
    uint8 panel;
    /// When the ask was posted, so that an answer that is handed in late does not look fresh.
    uint40 answeredAt;
    /// The first second in which it is no longer valid.
    uint40 validUntil;
}

/// @notice What another contract needs in order to act on an answer.
/// @dev Anyone can ask anything of any panel. Trust only a question hash, or an ask under one, whose panel you trust.
interface IAskRegistry {
    function questionHash(Query memory query) external pure returns (bytes32);

    /// @return status How the ask stands. Once it is not Unknown or Open, it never changes.
    /// @return endedAt When it ceased to be open, or zero.
    function statusOf(bytes32 ask) external view returns (AskStatus status, uint40 endedAt);

    /// @notice The answer of one ask, however old. All is zero unless the ask is attested.
    /// Money should not be settled on a Text answer.
    function answerOf(bytes32 ask) external view returns (AgreedAnswer memory);

    /// @notice The answer of the newest attested ask under a question hash. All is zero unless it is still valid.
    /// Anyone can ask again and so replace it. Money should not be settled on a Text answer.
    function validAnswer(bytes32 hash) external view returns (AgreedAnswer memory);

    /// @notice How many asks this asker has posted under this question hash, which is the index of its next one.
    function askCount(address asker, bytes32 hash) external view returns (uint256);

    /// @notice One of those asks, counting from 0, or zero if it has not been posted. So an ask can be named beforehand.
    function askAt(address asker, bytes32 hash, uint256 index) external view returns (bytes32 ask);
}

interface IAskCallback {
    /// @notice Called once, with 500,000 gas, when an ask that names this contract ends. A failure is not retried.
    /// @dev Anyone can name any contract. Check that the sender is the registry, and that the ask is one you await.
    /// @param value Empty unless the ask is attested. Money should not be settled on a Text answer.
    function onAskEnded(bytes32 ask, AskStatus status, bytes calldata value) external;
}
