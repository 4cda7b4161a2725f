// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {ERC721URIStorage} from "@openzeppelin/contracts/token/ERC721/extensions/ERC721URIStorage.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";
import {IIdentityRegistry} from "../ERC8004.sol";

/// @notice An ERC-8004 identity registry, for chains that have none. It has no owner.
contract IdentityRegistry is ERC721URIStorage, EIP712, IIdentityRegistry {
    struct MetadataEntry {
        string metadataKey;
        bytes metadataValue;
    }

    string private constant WALLET_KEY = "agentWallet";
    bytes32 private constant WALLET_SET =
        keccak256("AgentWalletSet(uint256 agentId,address newWallet,address owner,uint256 deadline)");

    uint256 private _nextId;
    mapping(uint256 agentId => mapping(string key => bytes value)) public getMetadata;

    event Registered(uint256 indexed agentId, string agentURI, address indexed owner);
    event URIUpdated(uint256 indexed agentId, string newURI, address indexed updatedBy);
    event MetadataSet(
        uint256 indexed agentId, string indexed indexedMetadataKey, string metadataKey, bytes metadataValue
    );

    modifier onlyController(uint256 agentId) {
        require(isAuthorizedOrOwner(msg.sender, agentId), "Not authorized");
        _;
    }

    constructor() ERC721("Agent identity", "AGENT") EIP712("ERC8004IdentityRegistry", "1") {}

    function register() external returns (uint256) {
        return register("", new MetadataEntry[](0));
    }

    function register(string memory agentURI) external returns (uint256) {
        return register(agentURI, new MetadataEntry[](0));
    }

    function register(string memory agentURI, MetadataEntry[] memory metadata) public returns (uint256 agentId) {
        agentId = _nextId++;
        emit Registered(agentId, agentURI, msg.sender);
        _setTokenURI(agentId, agentURI);
        _store(agentId, WALLET_KEY, abi.encodePacked(msg.sender));
        for (uint256 i; i < metadata.length; ++i) {
            _storeUnreserved(agentId, metadata[i].metadataKey, metadata[i].metadataValue);
        }
        _safeMint(msg.sender, agentId);
    }

    function setAgentURI(uint256 agentId, string calldata newURI) external onlyController(agentId) {
        _setTokenURI(agentId, newURI);
        emit URIUpdated(agentId, newURI, msg.sender);
    }

    function setMetadata(uint256 agentId, string calldata key, bytes calldata value) external onlyController(agentId) {
        _storeUnreserved(agentId, key, value);
    }

    /// @param signature The new wallet's, to show that it agrees.
    function setAgentWallet(uint256 agentId, address newWallet, uint256 deadline, bytes calldata signature)
        external
        onlyController(agentId)
    {
        require(block.timestamp <= deadline && deadline <= block.timestamp + 5 minutes, "Deadline out of range");
        bytes32 digest =
            _hashTypedDataV4(keccak256(abi.encode(WALLET_SET, agentId, newWallet, ownerOf(agentId), deadline)));
        require(SignatureChecker.isValidSignatureNow(newWallet, digest, signature), "Invalid wallet signature");
        _store(agentId, WALLET_KEY, abi.encodePacked(newWallet));
    }

    function unsetAgentWallet(uint256 agentId) external onlyController(agentId) {
        _store(agentId, WALLET_KEY, "");
    }

    function getAgentWallet(uint256 agentId) external view returns (address) {
        return address(bytes20(getMetadata[agentId][WALLET_KEY]));
    }

    /// @dev Reverts for an unknown agent.
    function isAuthorizedOrOwner(address spender, uint256 agentId) public view returns (bool) {
        return _isAuthorized(ownerOf(agentId), spender, agentId);
    }

    /// @dev A wallet vouched for one owner, so it is cleared when the agent changes hands.
    function _update(address to, uint256 agentId, address auth) internal override returns (address from) {
        from = super._update(to, agentId, auth);
        if (from != address(0)) _store(agentId, WALLET_KEY, "");
    }

    function _storeUnreserved(uint256 agentId, string memory key, bytes memory value) private {
        require(keccak256(bytes(key)) != keccak256(bytes(WALLET_KEY)), "Reserved key");
        _store(agentId, key, value);
    }

    function _store(uint256 agentId, string memory key, bytes memory value) private {
        getMetadata[agentId][key] = value;
        emit MetadataSet(agentId, key, key, value);
    }
}
