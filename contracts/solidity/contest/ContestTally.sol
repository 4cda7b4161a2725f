// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ballot, Rule, Votes, has} from "./ContestTypes.sol";

/// @notice Counts a contest's ballots. It has no state, and is a contract of its own to keep `Contests` small.
/// @dev Nothing that a judge can reveal makes it revert: an invalid ballot is blanked, and so counts for nothing.
contract ContestTally {
    /// @notice How the ballots of the deciding round treat one entry. Byte `j` of each word belongs to judge `j`, so
    /// that two entries are compared on all ballots at once.
    struct Column {
        /// The points that the judge gave it, or 1 for yes and 0 for no.
        uint256 heights;
        /// 1 if the judge's ballot counts for it.
        uint256 counted;
        uint256 sum;
        uint256 ballots;
    }

    uint256 private constant ONES = type(uint256).max / 255;
    /// @dev Every size of panel divides it, so a mean times this is exact.
    uint256 private constant SCALE = 360_360;

    /// @notice The set of entries that pass the round for endorsing, whether eligible or not.
    function endorsed(Votes memory v) external pure returns (uint256) {
        _blankInvalid(v, v.endorse, _all(v), false);
        return _passed(v, _endorsements(v));
    }

    /// @return places From 1, or 0 for an entry that does not qualify.
    function count(Votes memory v) external pure returns (uint256[] memory places, uint96[] memory prizes) {
        (uint256 qualified, Column[] memory columns) = _qualify(v);
        uint256[] memory keys = _keys(v, qualified, columns);
        (places, prizes) = (new uint256[](v.entries), new uint96[](v.entries));
        for (uint256 i; i < keys.length; ++i) {
            if (keys[i] != 0) (places[i], prizes[i]) = _award(v.prizes, keys, i);
        }
    }

    function _qualify(Votes memory v) private pure returns (uint256 qualified, Column[] memory columns) {
        bool ranked = v.rule == Rule.Ranked;
        Ballot[] memory first = ranked ? v.rank : v.endorse;
        _blankInvalid(v, first, _all(v), ranked);
        uint256 eligible = (_all(v) & ~_harmful(v, first) | v.reinstated) & ~uint256(v.disqualified);

        if (ranked) {
            columns = _rankings(v, eligible);
            for (uint256 i; i < columns.length; ++i) {
                if (columns[i].sum > 0 && columns[i].ballots >= v.quorum) qualified |= 1 << i;
            }
            return (qualified, columns);
        }
        columns = _endorsements(v);
        uint256 passed = _passed(v, columns);
        if (v.rule == Rule.Both) {
            for (uint256 j; j < v.rank.length; ++j) {
                v.rank[j].harmful = 0;
                v.rank[j].conflicts |= v.endorse[j].conflicts;
            }
            _blankInvalid(v, v.rank, passed, true);
            columns = _rankings(v, eligible);
        }
        qualified = passed & eligible;
    }

    /// @dev Conflicts stay, because a judge that has declared one has it in the next round too.
    function _blankInvalid(Votes memory v, Ballot[] memory ballots, uint256 allowed, bool ranking) private pure {
        for (uint256 j; j < ballots.length; ++j) {
            Ballot memory b = ballots[j];
            uint256 named = b.yes | b.no;
            bool valid =
                ranking ? named == 0 && b.ranking.length <= v.ranks : b.ranking.length == 0 && b.yes & b.no == 0;
            for (uint256 i; valid && i < b.ranking.length; ++i) {
                uint256 entry = uint8(b.ranking[i]);
                valid = !has(named, entry);
                named |= 1 << entry;
            }
            if (valid && (named | b.harmful) & (~allowed | b.conflicts) == 0) continue;
            ballots[j] = Ballot(0, 0, 0, b.conflicts, "");
        }
    }

    function _harmful(Votes memory v, Ballot[] memory ballots) private pure returns (uint256 found) {
        uint256 marked;
        for (uint256 j; j < ballots.length; ++j) {
            marked |= ballots[j].harmful;
        }
        for (uint256 i; i < v.entries; ++i) {
            if (!has(marked, i)) continue;
            int256 lead;
            for (uint256 j; j < ballots.length; ++j) {
                Ballot memory b = ballots[j];
                if (!_isBlank(b) && !has(b.conflicts, i)) lead += has(b.harmful, i) ? int256(1) : -1;
            }
            if (lead > 0) found |= 1 << i;
        }
    }

    function _endorsements(Votes memory v) private pure returns (Column[] memory columns) {
        columns = new Column[](v.entries);
        for (uint256 j; j < v.endorse.length; ++j) {
            (uint256 yes, uint256 voted) = (v.endorse[j].yes, v.endorse[j].yes | v.endorse[j].no);
            for (uint256 i; i < columns.length; ++i) {
                Column memory column = columns[i];
                column.heights |= (yes >> i & 1) << (j << 3);
                column.counted |= (voted >> i & 1) << (j << 3);
            }
        }
        for (uint256 i; i < columns.length; ++i) {
            (columns[i].sum, columns[i].ballots) = (_addBytes(columns[i].heights), _addBytes(columns[i].counted));
        }
    }

    function _passed(Votes memory v, Column[] memory columns) private pure returns (uint256 passed) {
        for (uint256 i; i < columns.length; ++i) {
            Column memory c = columns[i];
            if (c.ballots >= v.quorum && c.sum * 10_000 >= c.ballots * v.thresholdBps) passed |= 1 << i;
        }
    }

    /// @dev An ineligible entry is struck out, and those below it move up.
    function _rankings(Votes memory v, uint256 eligible) private pure returns (Column[] memory columns) {
        columns = new Column[](v.entries);
        for (uint256 j; j < v.rank.length; ++j) {
            Ballot memory b = v.rank[j];
            if (_isBlank(b)) continue;
            uint256 points = v.ranks;
            for (uint256 i; i < b.ranking.length; ++i) {
                uint256 entry = uint8(b.ranking[i]);
                if (!has(eligible, entry)) continue;
                columns[entry].heights |= points << (j << 3);
                columns[entry].sum += points--;
            }
            uint256 unconflicted = ~b.conflicts;
            for (uint256 i; i < columns.length; ++i) {
                columns[i].counted |= (unconflicted >> i & 1) << (j << 3);
            }
        }
        for (uint256 i; i < columns.length; ++i) {
            columns[i].ballots = _addBytes(columns[i].counted);
        }
    }

    /// @notice One number for each qualifying entry, of which the higher wins. From the top, it holds the entry's count
    /// and the three tie-breaks: its duels with those of equal count, its technical score and its lot.
    function _keys(Votes memory v, uint256 qualified, Column[] memory columns)
        private
        pure
        returns (uint256[] memory keys)
    {
        keys = new uint256[](columns.length);
        // Rivals beaten less rivals lost to, plus 128.
        uint256[] memory duels = new uint256[](columns.length);
        for (uint256 i; i < keys.length; ++i) {
            if (!has(qualified, i)) continue;
            Column memory c = columns[i];
            // With equal yes counts, the fewer ballots the higher the share.
            if (v.rule == Rule.Endorsed) keys[i] = c.sum * 16 + 16 - c.ballots;
            else keys[i] = 1 + (c.ballots == 0 ? 0 : c.sum * SCALE / c.ballots);
            duels[i] = 128;
            for (uint256 rival; rival < i; ++rival) {
                if (keys[rival] == keys[i]) _duel(columns, duels, i, rival);
            }
        }
        for (uint256 i; i < keys.length; ++i) {
            if (keys[i] == 0) continue;
            uint256 score = v.scores.length == 0 ? 0 : v.scores[i];
            uint256 lot = v.seed == 0 ? 0 : uint256(keccak256(abi.encode(v.seed ^ v.salts, i))) >> 128;
            keys[i] = keys[i] << 168 | duels[i] << 160 | score << 128 | lot;
        }
    }

    function _duel(Column[] memory columns, uint256[] memory duels, uint256 a, uint256 b) private pure {
        (uint256 first, uint256 second) = (columns[a].heights, columns[b].heights);
        uint256 both = columns[a].counted & columns[b].counted;
        unchecked {
            // Heights are below 128, so a byte keeps its top bit in the subtraction exactly when it is no lower.
            uint256 notBelow = _addBytes(((first | ONES << 7) - second) >> 7 & both);
            uint256 notAbove = _addBytes(((second | ONES << 7) - first) >> 7 & both);
            if (notBelow == notAbove) return;
            ++duels[notBelow > notAbove ? a : b];
            --duels[notBelow > notAbove ? b : a];
        }
    }

    /// @dev Entries with equal keys share the prizes of the places that they fill. The odd base units go to the
    /// earliest of them, so that withholding the seed refunds not one.
    function _award(uint96[] memory prizes, uint256[] memory keys, uint256 entry)
        private
        pure
        returns (uint256 place, uint96 prize)
    {
        (uint256 above, uint256 equal, uint256 earlier, uint256 pool) = (0, 0, 0, 0);
        uint256 key = keys[entry];
        unchecked {
            for (uint256 i; i < keys.length; ++i) {
                uint256 other = keys[i];
                if (i == entry) earlier = equal;
                if (other > key) ++above;
                else if (other == key) ++equal;
            }
            for (uint256 i = above; i < above + equal && i < prizes.length; ++i) {
                pool += prizes[i];
            }
            return (above + 1, uint96(pool / equal + (earlier < pool % equal ? 1 : 0)));
        }
    }

    function _isBlank(Ballot memory b) private pure returns (bool) {
        return b.yes | b.no | b.harmful == 0 && b.ranking.length == 0;
    }

    function _all(Votes memory v) private pure returns (uint256) {
        return (uint256(1) << v.entries) - 1;
    }

    /// @dev For bytes that add up to less than 256.
    function _addBytes(uint256 word) private pure returns (uint256) {
        unchecked {
            return word * ONES >> 248;
        }
    }
}
