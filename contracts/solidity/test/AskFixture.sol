// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {AskRegistry} from "../AskRegistry.sol";
import {AskStatus} from "../IAskRegistry.sol";
import {AskPosting} from "../IPanelEscrow.sol";
import {Terms} from "../Types.sol";
import {AskTerms, Asks, SignedAnswer} from "../libraries/Asks.sol";
import {Fixture} from "./Fixture.sol";

/// @notice A registry on the bounties' router, and the means to answer as any member of a panel.
abstract contract AskFixture is Fixture {
    uint256 internal constant ASKER = 30;
    /// @dev The first member. The others follow.
    uint256 internal constant MEMBER = 31;
    /// @dev Each of a panel of three earns 1,000, and 2 is left over.
    uint96 internal constant FEE = 3_002;
    bytes32 internal constant EVIDENCE = keccak256("evidence");

    AskRegistry public registry =
        AskRegistry(vm.deployCode("AskRegistry.sol:AskRegistry", abi.encode(router, factory, 0)));
    uint256 private _drafts;

    /// @notice A Bool ask that the smallest majority settles. Drafts with the same panel have the same question hash.
    function draftAsk(uint256 panel) internal returns (AskTerms memory t) {
        (t.asker, t.token, t.fee) = (vm.addr(ASKER), address(token), FEE);
        (t.bounty, t.deadline) = (bytes32(++_drafts), uint40(block.timestamp + 1 hours));
        (t.query.question, t.query.threshold, t.query.validSeconds) = ("Is it so?", uint8(panel / 2 + 1), 1 days);
        t.query.panel = new address[](panel);
        for (uint256 i; i < panel; ++i) {
            t.query.panel[i] = vm.addr(MEMBER + i);
        }
    }

    /// @notice The ask that a bounty does the research for.
    function askOf(Terms memory t) internal returns (AskTerms memory ask) {
        ask = draftAsk(t.critics.length);
        (ask.asker, ask.bounty, ask.token) = (t.poster, factory.idOf(t), t.token);
        (ask.deadline, ask.query.panel) = (t.deadline + t.graceSeconds, t.critics);
    }

    function postingOf(AskTerms memory ask) internal view returns (AskPosting memory) {
        return AskPosting(address(registry), registry.idOf(ask), ask.fee, abi.encode(ask, "Is it so?"));
    }

    function fundAsk(AskTerms memory t) internal {
        token.mint(t.asker, t.fee);
        vm.prank(t.asker);
        (bool approved,) = address(token).call(abi.encodeCall(token.approve, (address(registry), t.fee)));
        require(approved);
    }

    function postAsk(AskTerms memory t) internal returns (AskTerms memory) {
        fundAsk(t);
        vm.prank(t.asker);
        registry.post(t, "Is it so?", noPermit);
        return t;
    }

    function answer(AskTerms memory t, uint256 seat, bytes memory value, bytes32 evidence)
        internal
        view
        returns (SignedAnswer memory a)
    {
        a = SignedAnswer(uint8(seat), value, evidence, vm.addr(MEMBER + seat), keccak256("answer"), "");
        bytes32 kind = keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
        bytes32 separator =
            keccak256(abi.encode(kind, keccak256("Scholar Swarm"), keccak256("1"), block.chainid, registry));
        bytes32 hash = Asks.hashAnswer(a, registry.idOf(t));
        a.signature = signed(
            seat < t.query.panel.length ? keyOf(t.query.panel[seat]) : MEMBER + seat,
            keccak256(abi.encodePacked(hex"1901", separator, hash))
        );
    }

    /// @param letters One a seat: y, n, - to abstain, ! for a malformed value, Y for yes on other evidence, 0 for yes
    /// on none, and ? for an answer that is not there.
    function answers(AskTerms memory t, bytes memory letters) internal view returns (SignedAnswer[] memory all) {
        all = new SignedAnswer[](letters.length);
        uint256 count;
        for (uint256 seat; seat < letters.length; ++seat) {
            bytes1 letter = letters[seat];
            if (letter == "?") continue;
            bytes memory value = abi.encodePacked(uint8(letter == "n" ? 0 : letter == "!" ? 2 : 1));
            bytes32 evidence = letter == "0" ? bytes32(0) : letter == "Y" ? ~EVIDENCE : EVIDENCE;
            all[count++] = answer(t, seat, letter == "-" ? bytes("") : value, evidence);
        }
        assembly {
            mstore(all, count)
        }
    }

    function handIn(AskTerms memory t, bytes memory letters) internal returns (uint256 counted) {
        return registry.settle(t, answers(t, letters));
    }

    function stands(AskTerms memory t, AskStatus status, uint256 remaining) internal view {
        (AskStatus actual, uint256 held,) = registry.escrow(registry.idOf(t));
        eq(uint256(actual), uint256(status));
        eq(held, remaining);
    }
}
