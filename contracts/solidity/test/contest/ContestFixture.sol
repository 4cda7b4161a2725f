// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ballot, ContestTerms, Phase, Round, Rule} from "../../contest/ContestTypes.sol";
import {Contests} from "../../contest/Contests.sol";
import {Fixture} from "../Fixture.sol";

/// @notice Adds contests to the bounties' router and token, with keys of their own.
abstract contract ContestFixture is Fixture {
    uint256 internal constant PUBLISHER = 200;
    uint256 internal constant REVIEWER = 201;
    /// @dev The first judge and the first entrant. The others follow.
    uint256 internal constant JUDGE = 210;
    uint256 internal constant ENTRANT = 300;
    bytes32 internal constant SEED = keccak256("seed");

    Contests public contests = newContests(0, 0, 0);
    uint256 private _drafts;

    function newContests(uint32 entries, uint32 proposals, uint32 period) internal returns (Contests) {
        address tally = vm.deployCode("ContestTally.sol", "");
        bytes memory arguments = abi.encode(router, factory.reputation(), tally, entries, proposals, period);
        return Contests(vm.deployCode("Contests.sol", arguments));
    }

    /// @dev Prizes of 600, 300 and 100. The window and every phase last an hour.
    function draftContest(Rule rule, uint256 judges, uint8 places) internal returns (ContestTerms memory t) {
        (t.publisher, t.reviewer, t.token) = (vm.addr(PUBLISHER), vm.addr(REVIEWER), address(token));
        (t.opensAt, t.closesAt) = (uint40(block.timestamp), uint40(block.timestamp + 1 hours));
        (t.stepSeconds, t.judgingSeconds, t.correctionSeconds) = (1 hours, 1 hours, 1 hours);
        (t.rule, t.ranks, t.quorum, t.thresholdBps, t.maxEntries) = (rule, 3, 1, 5000, places);
        (t.seedHash, t.conditions) = (keccak256(abi.encode(SEED)), keccak256(abi.encode(++_drafts)));
        t.prizes = new uint96[](3);
        (t.prizes[0], t.prizes[1], t.prizes[2]) = (600, 300, 100);
        t.judges = new address[](judges);
        for (uint256 i; i < judges; ++i) {
            t.judges[i] = vm.addr(JUDGE + i);
        }
    }

    function activate(ContestTerms memory t) internal returns (ContestTerms memory) {
        uint256 total;
        for (uint256 i; i < t.prizes.length; ++i) {
            total += t.prizes[i];
        }
        (bool minted,) = t.token.call(abi.encodeCall(token.mint, (t.publisher, total)));
        vm.prank(t.publisher);
        (bool approved,) = t.token.call(abi.encodeCall(token.approve, (address(contests), total)));
        require(minted && approved);
        vm.prank(t.publisher);
        contests.activate(t, "conditions");
        return t;
    }

    function enter(ContestTerms memory t, uint256 entrant) internal {
        vm.prank(vm.addr(ENTRANT + entrant));
        contests.enter(t, "entry");
    }

    function file(ContestTerms memory t, bytes32 seed) internal {
        vm.prank(t.publisher);
        contests.file(t, new uint32[](0), seed);
    }

    /// @notice A contest whose places are full and whose register is frozen.
    function judging(ContestTerms memory t, bytes32 seed) internal returns (ContestTerms memory) {
        activate(t);
        for (uint256 i; i < t.maxEntries; ++i) {
            enter(t, i);
        }
        file(t, seed);
        return t;
    }

    function commitmentOf(ContestTerms memory t, Round round, uint256 seat, Ballot memory b)
        internal
        view
        returns (bytes32)
    {
        return keccak256(abi.encode(contests.idOf(t), round, t.judges[seat], b, _salt(seat), keccak256("reasons")));
    }

    function commit(ContestTerms memory t, Round round, uint256 seat, Ballot memory b) internal {
        bytes32 commitment = commitmentOf(t, round, seat, b);
        vm.prank(t.judges[seat]);
        contests.commit(t, round, commitment);
    }

    function reveal(ContestTerms memory t, Round round, uint256 seat, Ballot memory b) internal {
        vm.prank(t.judges[seat]);
        contests.reveal(t, round, b, _salt(seat), "reasons");
    }

    /// @notice A whole round.
    /// @param ballots One word a judge. To endorse, a letter an entry: y, n, h for harmful, c for a conflict, or -.
    /// To rank, the entries' digits, best first, and capitals for conflicts: A is entry 0.
    function vote(ContestTerms memory t, Round round, bytes memory ballots) internal {
        Ballot[] memory all = new Ballot[](t.judges.length);
        (uint256 seat, uint256 start) = (0, 0);
        for (uint256 i; i < ballots.length; ++i) {
            (Ballot memory b, bytes1 letter, uint128 bit) = (all[seat], ballots[i], uint128(1 << i - start));
            if (letter == " ") (seat, start) = (seat + 1, i + 1);
            else if (letter == "y") b.yes |= bit;
            else if (letter == "n") b.no |= bit;
            else if (letter == "h") b.harmful |= bit;
            else if (letter == "c") b.conflicts |= bit;
            else if (letter >= "A") b.conflicts |= uint128(1 << uint8(letter) - 65);
            else if (letter >= "0") b.ranking = abi.encodePacked(b.ranking, uint8(letter) - 48);
        }
        for (uint256 i; i < 2 * all.length; ++i) {
            (i < all.length ? commit : reveal)(t, round, i % all.length, all[i % all.length]);
        }
    }

    function skip(uint256 time) internal {
        vm.warp(block.timestamp + time);
    }

    function phaseOf(ContestTerms memory t) internal view returns (Phase phase) {
        (phase,,) = contests.status(t, 0);
    }

    function _salt(uint256 seat) private pure returns (bytes32) {
        return keccak256(abi.encode("salt", seat));
    }
}
