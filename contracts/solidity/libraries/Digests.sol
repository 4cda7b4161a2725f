// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {MessageHashUtils} from "@openzeppelin/contracts/utils/cryptography/MessageHashUtils.sol";
import {Errors} from "../Errors.sol";
import {Award, Bid, Review, Terms, Vote} from "../Types.sol";

/// @notice EIP-712 digests. Each signed struct names the digest of the one before it, back to the terms, so that a
/// signature is worth nothing in another attempt, award, bounty, contract or chain.
library Digests {
    bytes32 private constant TERMS = keccak256(
        "Terms(address poster,bytes32 salt,address token,uint96 budget,uint40 deadline,uint32 graceSeconds,"
        "address planner,address[] critics,uint96 priceCap,uint8 maxTasks,uint8 maxAwards,uint16 plannerBps,"
        "uint16 criticsBps,uint16 synthesizerBps,bytes32 details)"
    );
    bytes32 private constant BID = keccak256(
        "Bid(bytes32 bounty,uint8 task,uint16 claims,address worker,address payee,uint96 price,bytes32 details)"
    );
    bytes32 private constant AWARD = keccak256("Award(bytes32 bid,uint8 index,address payee,bytes32 details)");
    bytes32 private constant BALLOT = keccak256(
        "Ballot(bytes32 award,uint8 attempt,bytes32 work,uint16 count,uint256 yes,uint256 no,address payee,bytes32 details)"
    );
    bytes32 private constant CLOSE = keccak256("Close(bytes32 bounty,bytes32 receipts,bytes32 details)");
    bytes32 private constant CONSENT = keccak256("Consent(bytes32 close,bytes32 details)");

    function ofTerms(bytes32 domain, Terms memory t) internal pure returns (bytes32) {
        // In two parts, because the stack cannot hold every field at once.
        bytes memory head =
            abi.encode(TERMS, t.poster, t.salt, t.token, t.budget, t.deadline, t.graceSeconds, t.planner);
        bytes32 critics = keccak256(abi.encodePacked(t.critics));
        bytes memory tail = abi.encode(
            critics, t.priceCap, t.maxTasks, t.maxAwards, t.plannerBps, t.criticsBps, t.synthesizerBps, t.details
        );
        return _digest(domain, bytes.concat(head, tail));
    }

    function ofBid(bytes32 domain, bytes32 bounty, Bid memory b) internal pure returns (bytes32) {
        return _digest(domain, abi.encode(BID, bounty, b.task, b.claims, b.worker, b.payee, b.price, b.details));
    }

    function ofAward(bytes32 domain, bytes32 bid, Award memory a) internal pure returns (bytes32) {
        return _digest(domain, abi.encode(AWARD, bid, a.index, a.payee, a.details));
    }

    function ofBallot(bytes32 domain, bytes32 award, Review memory r, Vote memory v) internal pure returns (bytes32) {
        bytes memory encoded = abi.encode(BALLOT, award, r.attempt, r.work, r.count, v.yes, v.no, v.payee, v.details);
        return _digest(domain, encoded);
    }

    function ofClose(bytes32 domain, bytes32 bounty, bytes32 receipts, bytes32 details)
        internal
        pure
        returns (bytes32)
    {
        return _digest(domain, abi.encode(CLOSE, bounty, receipts, details));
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
