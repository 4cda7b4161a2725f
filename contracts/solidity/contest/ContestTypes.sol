// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

uint256 constant MAX_JUDGES = 15;
uint256 constant MAX_ENTRIES = 100;
uint256 constant MAX_PRIZES = 20;
uint256 constant MAX_RANKS = 20;
uint256 constant MAX_DECISIONS = 200;
uint256 constant MAX_NOTE_BYTES = 32_768;

enum Rule {
    Ranked,
    Endorsed,
    Both
}

enum Round {
    Endorse,
    Rank
}

enum Phase {
    Unknown,
    Upcoming,
    Entering,
    Registering,
    EndorseCommit,
    EndorseReveal,
    RankCommit,
    RankReveal,
    Corrections,
    Appeals,
    Payable,
    Settled
}

/// @notice The part of the conditions that the contract enforces. A contest's id is its hash, and it is never stored.
struct ContestTerms {
    address publisher;
    address token;
    uint96[] prizes;
    uint40 opensAt;
    uint40 closesAt;
    uint32 stepSeconds;
    uint32 judgingSeconds;
    uint32 correctionSeconds;
    address[] judges;
    address reviewer;
    Rule rule;
    uint8 ranks;
    uint8 quorum;
    uint16 thresholdBps;
    uint8 maxEntries;
    address[] invited;
    uint32 minApproved;
    bytes32 seedHash;
    bytes32 conditions;
}

/// @notice Bit `i` of a set is entry `i`. Each byte of `ranking` is an entry, best first. A blank ballot counts for nothing.
struct Ballot {
    uint128 yes;
    uint128 no;
    uint128 harmful;
    uint128 conflicts;
    bytes ranking;
}

/// @notice All that decides a contest. Each round has a ballot for every judge, blank if it is missing.
struct Votes {
    Rule rule;
    uint8 ranks;
    uint8 quorum;
    uint16 thresholdBps;
    uint96[] prizes;
    uint8 entries;
    uint128 disqualified;
    uint128 reinstated;
    uint32[] scores;
    bytes32 seed;
    /// The exclusive or of the salts of all revealed ballots.
    bytes32 salts;
    Ballot[] endorse;
    Ballot[] rank;
}

function has(uint256 set, uint256 member) pure returns (bool) {
    return set >> member & 1 == 1;
}
