// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Errors} from "../Errors.sol";
import {IRecords, ReputationAdapter} from "../ReputationAdapter.sol";
import {Mark, Role} from "../Types.sol";
import {IdentityRegistry} from "../local/IdentityRegistry.sol";
import {ReputationRegistry} from "../local/ReputationRegistry.sol";
import {Test} from "./Test.sol";

/// @dev The test contract deploys the adapter, and so stands in for its factory.
contract RegistriesTest is Test {
    IdentityRegistry private identities = IdentityRegistry(vm.deployCode("IdentityRegistry.sol", ""));
    ReputationRegistry private feedback =
        ReputationRegistry(vm.deployCode("ReputationRegistry.sol", abi.encode(identities)));
    ReputationAdapter private adapter = new ReputationAdapter(identities, feedback, IRecords(address(0)));
    address private ada = vm.addr(1);
    address private ben = vm.addr(2);
    address[] private clients;

    function setUp() public {
        vm.prank(ada);
        eq(identities.register("data:,ada"), 0);
        vm.prank(ada);
        adapter.link(0);
    }

    function test_mirror_givesEachChangeOnce() public {
        _mark(1, 3);
        adapter.rate(Role.Researcher, ada, 4);
        eq(adapter.mirror(ada), 2);
        eq(adapter.mirror(ada), 0);
        _mark(2, 2);
        eq(adapter.mirror(ada), 1);
        (,, int128[] memory values,,,,) = feedback.readAllFeedback(0, clients, "researcher", "", false);
        require(values.length == 3 && values[0] == 3333 && values[1] == 8000 && values[2] == 10_000);
    }

    function test_isDue_forTheFirstMark_andThenOnceInABatch_whoseMirrorLeavesNothingOut() public {
        uint256 mirrors;
        for (uint256 bounty; bounty < 65; ++bounty) {
            _mark(uint32(bounty % 2), 1);
            if (adapter.isDue(ada)) mirrors += adapter.mirror(ada);
            eq(mirrors, 1 + bounty / 32);
        }
        (,, int128[] memory values,,,,) = feedback.readAllFeedback(0, clients, "researcher", "", false);
        require(values.length == 3 && values[0] == 0 && values[1] == 5000 && values[2] == 5000);
        vm.prank(ada);
        uint256 another = identities.register();
        vm.prank(ada);
        adapter.link(another);
        require(!adapter.isDue(ada));
    }

    function test_mirror_afterTheAgentChangedHands_givesNothing() public {
        _mark(0, 3);
        vm.prank(ada);
        identities.transferFrom(ada, ben, 0);
        eq(adapter.mirror(ada), 0);
        require(identities.getAgentWallet(0) == address(0));
    }

    function test_link_toTheAgentOfAnother_reverts() public {
        vm.expectPartialRevert(Errors.NotAgentWallet.selector);
        adapter.link(0);
    }

    function test_setAgentWallet_needsTheNewWalletsSignature() public {
        bytes32 kind = keccak256("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)");
        bytes32 domain = keccak256(
            abi.encode(kind, keccak256("ERC8004IdentityRegistry"), keccak256("1"), block.chainid, identities)
        );
        kind = keccak256("AgentWalletSet(uint256 agentId,address newWallet,address owner,uint256 deadline)");
        bytes32 digest = keccak256(abi.encodePacked(hex"1901", domain, keccak256(abi.encode(kind, 0, ben, ada, 100))));
        (bytes memory wrong, bytes memory right) = (signed(1, digest), signed(2, digest));
        _expect("Invalid wallet signature", ada);
        identities.setAgentWallet(0, ben, 100, wrong);
        _expect("Not authorized", ben);
        identities.setAgentWallet(0, ben, 100, right);
        _expect("Reserved key", ada);
        identities.setMetadata(0, "agentWallet", abi.encodePacked(ben));
        vm.prank(ada);
        identities.setAgentWallet(0, ben, 100, right);
        require(identities.getAgentWallet(0) == ben);
    }

    function test_getSummary_averagesWhatMatchesAndIsNotRevoked() public {
        _expect("clientAddresses required", ben);
        feedback.getSummary(0, clients, "", "");
        _expect("Self-feedback not allowed", ada);
        feedback.giveFeedback(0, 1, 0, "a", "", "", "", 0);

        feedback.giveFeedback(0, 10, 1, "a", "", "", "", 0);
        feedback.giveFeedback(0, 25, 1, "a", "", "", "", 0);
        feedback.giveFeedback(0, 3, 0, "a", "", "", "", 0);
        feedback.giveFeedback(0, 99, 0, "b", "", "", "", 0);
        feedback.giveFeedback(0, 99, 0, "a", "", "", "", 0);
        feedback.revokeFeedback(0, 5);
        (uint64 count, int128 mean, uint8 decimals) = feedback.getSummary(0, feedback.getClients(0), "a", "");
        require(count == 3 && mean == 21 && decimals == 1);

        feedback.appendResponse(0, address(this), 2, "data:,why", 0);
        eq(feedback.getResponseCount(0, address(0), 0, clients), 1);
        eq(feedback.getResponseCount(0, address(this), 1, clients), 0);
    }

    function _mark(uint32 good, uint32 total) private {
        Mark[] memory marks = new Mark[](1);
        marks[0] = Mark(Role.Researcher, ada, good, total);
        adapter.mark(marks);
    }

    function _expect(string memory reason, address sender) private {
        vm.expectRevert(bytes(reason));
        vm.prank(sender);
    }
}
