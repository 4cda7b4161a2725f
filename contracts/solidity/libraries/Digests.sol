// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";
import {Errors} from "../Errors.sol";
import {Award, Bid, Close, Review, Terms, Vote} from "../Types.sol";

/// @notice EIP-712 digests. Each signed struct names the digest of the one before it, back to the terms, so that a
/// signature is worth nothing in another attempt, award, bounty, contract or chain.
/// @dev A struct in memory is a clean word for each field, as EIP-712 encodes it, so fields are copied to free memory and
/// hashed there. That depends on their order in `Types.sol`, and a test holds each digest equal to the SDK's.
library Digests {
    bytes32 private constant TERMS = keccak256(
        "Terms(address poster,address funder,bytes32 salt,address token,uint96 budget,uint40 deadline,"
        "uint32 graceSeconds,uint32 noticeSeconds,address planner,address[] critics,uint96 priceCap,uint8 maxTasks,"
        "uint8 maxAwards,uint16 plannerBps,uint16 criticsBps,uint16 synthesizerBps,uint96 plannerFloor,"
        "uint96 criticFloor,bytes32 details)"
    );
    uint256 private constant TERMS_FIELDS = 19;
    /// @dev Counting from 1.
    uint256 private constant CRITICS_FIELD = 10;
    bytes32 private constant BID = keccak256(
        "Bid(bytes32 bounty,uint8 task,uint16 claims,address worker,address payee,uint96 price,bytes32 details)"
    );
    bytes32 private constant AWARD = keccak256("Award(bytes32 bid,uint8 index,address payee,bytes32 details)");
    bytes32 private constant BALLOT = keccak256(
        "Ballot(bytes32 award,uint8 attempt,bytes32 work,uint16 count,uint256 yes,uint256 no,address payee,bytes32 details)"
    );
    bytes32 private constant CLOSE = keccak256("Close(bytes32 bounty,bytes32 receipts,bytes32 details)");
    bytes32 private constant CONSENT = keccak256("Consent(bytes32 close,bytes32 details)");

    function ofTerms(bytes32 domain, Terms memory terms) internal pure returns (bytes32) {
        (bytes32 hash, bytes32 critics) = (TERMS, ofCritics(terms));
        assembly ("memory-safe") {
            let words := mload(0x40)
            mstore(words, hash)
            mcopy(add(words, 32), terms, mul(TERMS_FIELDS, 32))
            mstore(add(words, mul(CRITICS_FIELD, 32)), critics)
            hash := keccak256(words, mul(add(TERMS_FIELDS, 1), 32))
        }
        return MessageHashUtils.toTypedDataHash(domain, hash);
    }

    function ofCritics(Terms memory terms) internal pure returns (bytes32 hash) {
        address[] memory critics = terms.critics;
        assembly ("memory-safe") {
            hash := keccak256(add(critics, 32), mul(mload(critics), 32))
        }
    }

    /// @dev The bounty, and the bid's first six fields.
    function ofBid(bytes32 domain, bytes32 bounty, Bid memory bid) internal pure returns (bytes32) {
        bytes32 hash = BID;
        assembly ("memory-safe") {
            let words := mload(0x40)
            mstore(words, hash)
            mstore(add(words, 32), bounty)
            mcopy(add(words, 64), bid, mul(6, 32))
            hash := keccak256(words, mul(8, 32))
        }
        return MessageHashUtils.toTypedDataHash(domain, hash);
    }

    /// @dev The bid, and the award's first three fields.
    function ofAward(bytes32 domain, bytes32 bid, Award memory award) internal pure returns (bytes32) {
        bytes32 hash = AWARD;
        assembly ("memory-safe") {
            let words := mload(0x40)
            mstore(words, hash)
            mstore(add(words, 32), bid)
            mcopy(add(words, 64), award, mul(3, 32))
            hash := keccak256(words, mul(5, 32))
        }
        return MessageHashUtils.toTypedDataHash(domain, hash);
    }

    /// @dev The award, the review's first three fields, and the four that follow the vote's first.
    function ofBallot(bytes32 domain, bytes32 award, Review memory review, Vote memory vote)
        internal
        pure
        returns (bytes32)
    {
        bytes32 hash = BALLOT;
        assembly ("memory-safe") {
            let words := mload(0x40)
            mstore(words, hash)
            mstore(add(words, 32), award)
            mcopy(add(words, 64), review, mul(3, 32))
            mcopy(add(words, 160), add(vote, 32), mul(4, 32))
            hash := keccak256(words, mul(9, 32))
        }
        return MessageHashUtils.toTypedDataHash(domain, hash);
    }

    function ofClose(bytes32 domain, bytes32 bounty, bytes32 receipts, Close memory c) internal pure returns (bytes32) {
        return _digest(domain, abi.encode(CLOSE, bounty, receipts, c.details));
    }

    function ofConsent(bytes32 domain, bytes32 close, bytes32 details) internal pure returns (bytes32) {
        return _digest(domain, abi.encode(CONSENT, close, details));
    }

    /// @dev Takes only the canonical form of a signature: 65 bytes, with `s` in the lower half.
    function requireSigned(bytes32 digest, address signer, bytes memory signature) internal pure {
        (address recovered, ECDSA.RecoverError problem,) = ECDSA.tryRecover(digest, signature);
        require(problem == ECDSA.RecoverError.NoError && recovered == signer, Errors.BadSignature(signer, digest));
    }

    function _digest(bytes32 domain, bytes memory encoded) private pure returns (bytes32) {
        return MessageHashUtils.toTypedDataHash(domain, keccak256(encoded));
    }
}
