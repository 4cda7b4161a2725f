// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ballot, ContestTerms, Phase, Round, Rule} from "../../contest/ContestTypes.sol";
import {Handler} from "../Invariants.t.sol";
import {QuirkyToken} from "../QuirkyToken.sol";
import {ContestFixture} from "./ContestFixture.sol";

/// @notice Adds contests to the bounties on the same router and token. Anyone in them may go silent at any point.
contract ContestHandler is Handler, ContestFixture {
    uint8 private constant PLACES = 4;

    ContestTerms[] private _contests;
    uint256 public prizesEscrowed;
    uint256 public settledTwice;

    constructor() {
        openContest(2);
    }

    function openContest(uint256 seed) public {
        ContestTerms memory t = draftContest(Rule(seed % 3), 1 + (seed >> 8) % 3, uint8(1 + (seed >> 16) % PLACES));
        t.prizes[0] += uint96(seed % 97);
        _contests.push(activate(t));
        prizesEscrowed += 1000 + seed % 97;
    }

    /// @notice Takes a contest some phases further, since one step a call would seldom reach the payout.
    function advanceContest(uint256 seed) external {
        for (uint256 i; i <= seed % 7; ++i) {
            _advance(_contests[(seed >> 8) % _contests.length], uint256(keccak256(abi.encode(seed, i))));
        }
    }

    function blockContestPayee(uint256 seed) external {
        token.refuse(vm.addr(_payee(seed % (PLACES + 1))), QuirkyToken.Refusal((seed >> 8) % 4));
    }

    /// @notice Whether a stranger, by waiting alone, can have every prize paid or refunded. It undoes what it did.
    function everyContestEnds() external returns (bool ended) {
        uint256 snapshot = vm.snapshotState();
        for (uint256 i; i < _contests.length; ++i) {
            skip(1 days);
            if (phaseOf(_contests[i]) == Phase.Registering) contests.freeze(_contests[i]);
            skip(1 days);
            if (phaseOf(_contests[i]) != Phase.Settled) contests.settle(_contests[i]);
        }
        (uint256 held, uint256 paid, uint256 credited) = contestMoney();
        ended = held == 0 && paid + credited == prizesEscrowed;
        vm.revertToStateAndDelete(snapshot);
    }

    function contestMoney() public view returns (uint256 held, uint256 paid, uint256 credited) {
        for (uint256 i; i < _contests.length; ++i) {
            uint256 rest = router.remaining(address(contests), contests.idOf(_contests[i]));
            // A contest holds all of its prizes until it is settled, and none after.
            eq(rest, phaseOf(_contests[i]) == Phase.Settled ? 0 : _contests[i].prizes[0] + 400);
            held += rest;
        }
        for (uint256 i; i <= PLACES; ++i) {
            (paid, credited) = (paid + balance(_payee(i)), credited + credit(_payee(i)));
        }
    }

    function _advance(ContestTerms memory t, uint256 dice) private {
        (Phase phase, uint40 endsAt,) = contests.status(t, 0);
        bool silent = dice % 8 == 0;
        if (phase == Phase.Entering) {
            for (uint256 i; i < t.maxEntries - (silent ? 1 : 0); ++i) {
                enter(t, i);
            }
        } else if (phase == Phase.Registering) {
            if (!silent) return file(t, dice >> 16 & 1 == 0 ? SEED : bytes32(0));
            if (endsAt > block.timestamp) vm.warp(endsAt);
            return contests.freeze(t);
        } else if (phase == Phase.EndorseCommit || phase == Phase.RankCommit) {
            if (!silent) return _vote(t, phase == Phase.RankCommit ? Round.Rank : Round.Endorse, dice);
        } else if (phase == Phase.Corrections) {
            vm.prank(silent ? vm.addr(ENTRANT) : t.reviewer);
            if (silent) contests.appeal(t, 0, "why");
            else contests.decide(t, 0, dice >> 8 & 1 == 1, "why");
        } else if (phase >= Phase.Payable) {
            if (phase == Phase.Payable) contests.settle(t);
            (bool again,) = address(contests).call(abi.encodeCall(contests.settle, (t)));
            if (again) ++settledTwice;
        }
        if (phaseOf(t) == phase && endsAt != 0) vm.warp(endsAt);
    }

    /// @dev Ballots name entries at random, so some are invalid.
    function _vote(ContestTerms memory t, Round round, uint256 dice) private {
        bytes memory letters = round == Round.Rank ? bytes("0123--A-") : bytes("yyyynhc-");
        bytes memory ballots = new bytes(t.judges.length * (t.maxEntries + 1) - 1);
        for (uint256 i; i < ballots.length; ++i) {
            ballots[i] = i % (t.maxEntries + 1) == t.maxEntries ? bytes1(" ") : letters[dice >> 8 * i + 8 & 7];
        }
        vote(t, round, ballots);
    }

    function _payee(uint256 i) private pure returns (uint256) {
        return i == PLACES ? PUBLISHER : ENTRANT + i;
    }
}

contract ContestInvariantsTest {
    ContestHandler private handler;

    struct Selectors {
        address target;
        bytes4[] selectors;
    }

    function setUp() public {
        handler = new ContestHandler();
    }

    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(handler);
    }

    /// @dev Without this, most calls would go to the bounties, which have a suite of their own.
    function targetSelectors() external view returns (Selectors[] memory targets) {
        bytes4[] memory s = new bytes4[](8);
        (s[0], s[1], s[2]) = (handler.postBounty.selector, handler.settleBounty.selector, handler.changeToken.selector);
        (s[3], s[4]) = (handler.openContest.selector, handler.blockContestPayee.selector);
        s[5] = s[6] = s[7] = handler.advanceContest.selector;
        targets = new Selectors[](1);
        targets[0] = Selectors(address(handler), s);
    }

    function invariant_prizesArePaidOnceOrHeldOrRefunded_andTheRouterHoldsExactlyWhatItOwes() public view {
        (uint256 held, uint256 paid, uint256 credited) = handler.contestMoney();
        require(held + paid + credited == handler.prizesEscrowed() && handler.settledTwice() == 0);
        uint256 owed = held + credited + handler.credits();
        for (uint256 i; i < handler.count(); ++i) {
            owed += handler.remaining(i);
        }
        require(handler.token().balanceOf(address(handler.router())) == owed);
    }

    function invariant_everyContestAndBountyCanEnd() public {
        require(handler.everyContestEnds() && handler.everyBountyEnds());
    }
}
