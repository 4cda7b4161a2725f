// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

// The task that is the writing of the report. Research tasks count from 1.
uint8 constant REPORT_TASK = 0;
uint256 constant MAX_PANEL = 15;
uint256 constant MAX_TASKS = 15;
uint256 constant MAX_AWARDS = 32;
uint256 constant MAX_ATTEMPTS = 2;
uint256 constant MAX_COUNT = 256;
uint256 constant WHOLE_BPS = 10_000;

enum Role {
    Planner,
    Researcher,
    Critic,
    Synthesizer
}

/// @notice What poster and agents agree on. A bounty's id is the EIP-712 digest of its terms, which are never stored.
struct Terms {
    address poster;
    /// Pays the budget and gets the refund. It is the poster, or a wallet that the poster acts for.
    address funder;
    bytes32 salt;
    address token;
    uint96 budget;
    uint40 deadline;
    uint32 graceSeconds;
    /// How long the critics have to object to an early exit.
    uint32 noticeSeconds;
    address planner;
    address[] critics;
    uint96 priceCap;
    uint8 maxTasks;
    uint8 maxAwards;
    uint16 plannerBps;
    uint16 criticsBps;
    uint16 synthesizerBps;
    uint96 plannerFloor;
    /// For one critic on one award.
    uint96 criticFloor;
    bytes32 details;
}

/// @notice Signed by `worker`. `claims` approved claims earn the whole price.
struct Bid {
    uint8 task;
    uint16 claims;
    address worker;
    address payee;
    uint96 price;
    bytes32 details;
    bytes signature;
}

/// @notice Signed by the planner, whose fee goes to `payee`.
struct Award {
    uint8 index;
    address payee;
    bytes32 details;
    bytes signature;
}

/// @notice The ballot of `terms.critics[critic]`: one bit for each claim or sentence.
struct Vote {
    uint8 critic;
    uint256 yes;
    uint256 no;
    address payee;
    bytes32 details;
    bytes signature;
}

/// @notice The ballots on one attempt, in ascending order of critic.
struct Review {
    uint8 attempt;
    bytes32 work;
    uint16 count;
    Vote[] votes;
}

/// @notice All that is needed to pay for one award. Reviews are in ascending order of attempt.
struct Receipt {
    Bid bid;
    Award award;
    Review[] reviews;
}

struct Consent {
    uint8 critic;
    bytes32 details;
    bytes signature;
}

/// @notice The word of the planner and a majority of critics that a list of receipts is complete.
struct Close {
    bytes32 details;
    bytes signature;
    Consent[] consents;
}

/// @notice The payer's signature. From the sender it is an ERC-2612 permit, and a `v` of zero means that there is none.
/// From another funder it is an ERC-3009 authorization, which is valid before `deadline`.
struct Permit {
    uint256 deadline;
    uint8 v;
    bytes32 r;
    bytes32 s;
}

struct Payment {
    address payee;
    uint96 amount;
}

/// @notice An addition to an agent's record.
struct Mark {
    Role role;
    address agent;
    uint32 good;
    uint32 total;
}
