// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Phase} from "./ContestTypes.sol";

library ContestErrors {
    error BadPrizes();
    error BadWindow(uint256 closesAt, uint256 time);
    error BadDurations();
    error BadRule();
    error BadPlaces();
    error BadHashes();
    error BadRateLimits();
    error KeyReused(address key);
    error NoteTooLong(uint256 length);

    error NotPublisher(address sender);
    error NotJudge(address sender);
    error NotReviewer(address sender);
    error NotEntrant(address sender);
    error NotRouter(address sender);

    error AlreadyActivated(bytes32 id);
    error UnknownContest(bytes32 id);
    error WrongPhase(Phase phase, Phase needed, uint256 endsAt);
    error RateLimited(address key, uint256 allowedAt);

    error NotInvited(address key);
    error TooLittleReputation(uint256 approved, uint256 needed);
    error AlreadyEntered(address key);
    error UnknownEntry(uint256 entry);

    error BadScores();
    error BadSeed();
    error RegisterNotDue(uint256 dueAt);

    error AlreadyCommitted(address judge);
    error NotCommitted(address judge);
    error RankingTooLong(uint256 length);
    error AlreadyAppealed(address entrant);
    error NotUnderAppeal(uint256 entry);
    error NoReason();
    error TooManyDecisions();
}
