// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Permit.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

/// @notice A stablecoin for local chains and testnets, with ERC-2612 and EIP-3009. Anyone can mint it: it has no value.
/// @dev EIP-3009 fails with strings, because x402 facilitators tell the causes apart by their text.
contract PlayToken is ERC20Permit {
    bytes32 private constant TRANSFER = keccak256(
        "TransferWithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)"
    );
    bytes32 private constant RECEIVE = keccak256(
        "ReceiveWithAuthorization(address from,address to,uint256 value,uint256 validAfter,uint256 validBefore,bytes32 nonce)"
    );

    mapping(address authorizer => mapping(bytes32 nonce => bool used)) public authorizationState;

    event AuthorizationUsed(address indexed authorizer, bytes32 indexed nonce);

    constructor() ERC20("Play USD", "pUSD") ERC20Permit("Play USD") {}

    function decimals() public pure override returns (uint8) {
        return 6;
    }

    function version() external pure returns (string memory) {
        return "1";
    }

    /// @notice Mints whatever `owner` lacks of `balance`. The narrow type keeps anyone from exhausting the supply.
    function topUp(address owner, uint96 balance) external {
        if (balanceOf(owner) < balance) _mint(owner, balance - balanceOf(owner));
    }

    function transferWithAuthorization(
        address from,
        address to,
        uint256 value,
        uint256 validAfter,
        uint256 validBefore,
        bytes32 nonce,
        uint8 v,
        bytes32 r,
        bytes32 s
    ) external {
        _requireSigned(from, abi.encode(TRANSFER, from, to, value, validAfter, validBefore, nonce), v, r, s);
        _useAuthorization(from, to, value, validAfter, validBefore, nonce);
    }

    function receiveWithAuthorization(
        address from,
        address to,
        uint256 value,
        uint256 validAfter,
        uint256 validBefore,
        bytes32 nonce,
        uint8 v,
        bytes32 r,
        bytes32 s
    ) external {
        require(msg.sender == to, "caller must be the payee");
        _requireSigned(from, abi.encode(RECEIVE, from, to, value, validAfter, validBefore, nonce), v, r, s);
        _useAuthorization(from, to, value, validAfter, validBefore, nonce);
    }

    function _requireSigned(address from, bytes memory encoded, uint8 v, bytes32 r, bytes32 s) private view {
        (address signer, ECDSA.RecoverError problem,) = ECDSA.tryRecover(_hashTypedDataV4(keccak256(encoded)), v, r, s);
        require(problem == ECDSA.RecoverError.NoError && signer == from, "invalid signature");
    }

    function _useAuthorization(
        address from,
        address to,
        uint256 value,
        uint256 validAfter,
        uint256 validBefore,
        bytes32 nonce
    ) private {
        require(block.timestamp > validAfter, "authorization is not yet valid");
        require(block.timestamp < validBefore, "authorization is expired");
        require(!authorizationState[from][nonce], "authorization is used");
        require(balanceOf(from) >= value, "transfer amount exceeds balance");
        authorizationState[from][nonce] = true;
        emit AuthorizationUsed(from, nonce);
        _transfer(from, to, value);
    }
}
