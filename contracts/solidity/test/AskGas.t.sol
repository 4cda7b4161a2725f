// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {AnswerType} from "../IAskRegistry.sol";
import {AskPosting} from "../IPanelEscrow.sol";
import {Terms} from "../Types.sol";
import {AskTerms, SignedAnswer} from "../libraries/Asks.sol";
import {AskFixture} from "./AskFixture.sol";

/// @notice Writes snapshots/AskGasTest.json, for a first ask by allowance whose members have never been paid.
/// forge-config: default.isolate = true
contract AskGasTest is AskFixture {
    function test_panelOfThree() public {
        _ask("yyy", "3 members");
    }

    function test_panelOfFifteen() public {
        _ask("yyyyyyyyyyyyyyy", "15 members");
    }

    function test_longestText() public {
        AskTerms memory t = draftAsk(1);
        t.query.answerType = AnswerType.Text;
        bytes memory text = new bytes(2048);
        for (uint256 i; i < text.length; ++i) {
            text[i] = "a";
        }
        SignedAnswer[] memory one = new SignedAnswer[](1);
        one[0] = answer(postAsk(t), 0, text, EVIDENCE);
        registry.settle(t, one);
        vm.snapshotGasLastCall("longest text: settle");
        eq(registry.answerOf(registry.idOf(t)).value.length, 2048);
    }

    function _ask(bytes memory letters, string memory name) private {
        Terms memory t = draft(letters.length);
        AskTerms memory ask = askOf(t);
        AskPosting memory posting = postingOf(ask);
        token.mint(t.poster, BUDGET + FEE);
        vm.prank(t.poster);
        token.approve(address(factory), BUDGET + FEE);
        vm.prank(t.poster);
        factory.postAsk(t, posting, noPermit);
        vm.snapshotGasLastCall(string.concat(name, ": post with its bounty"));
        handIn(ask, letters);
        vm.snapshotGasLastCall(string.concat(name, ": settle"));
    }
}
