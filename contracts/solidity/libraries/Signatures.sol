// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Hashes} from "@openzeppelin/contracts/utils/cryptography/Hashes.sol";
import {Errors} from "../Errors.sol";
import {Close, Consent, Receipt, Review, Terms, Vote} from "../Types.sol";
import {Digests} from "./Digests.sol";
import {Tally} from "./Tally.sol";

/// @notice Checks who signed what. A bad signature always reverts: a close does not cover signatures, so if one were
/// passed over, whoever sends the close could drop a receipt by spoiling it.
/// @dev Whoever signs a close has signed every award and ballot in it, so its own signatures on those are not read.
library Signatures {
    using Digests for bytes32;

    struct Reader {
        bytes32 domain;
        bytes32 bounty;
        /// A hash chain over the receipts read so far, which starts as the bounty's id. Its three kinds of link differ
        /// in length, so none can pass for another.
        bytes32 chain;
        /// Whether there is a close, and a bit for each critic that consents to it.
        bool hasClose;
        uint256 consenting;
    }

    /// @notice Notes who vouches for the receipts. `requireClosed` must follow once they have been read.
    function expect(Reader memory reader, Close memory close) internal pure {
        reader.hasClose = true;
        for (uint256 i; i < close.consents.length; ++i) {
            reader.consenting |= 1 << close.consents[i].critic;
        }
    }

    /// @param verify False for a void receipt, which is only added to the chain.
    function read(Reader memory reader, Terms memory terms, Receipt memory receipt, bool verify) internal pure {
        bytes32 digest = reader.domain.ofBid(reader.bounty, receipt.bid);
        if (verify) digest.requireSigned(receipt.bid.worker, receipt.bid.signature);
        digest = reader.domain.ofAward(digest, receipt.award);
        if (verify && !reader.hasClose) digest.requireSigned(terms.planner, receipt.award.signature);
        reader.chain = Hashes.efficientKeccak256(reader.chain, digest);
        for (uint256 i; i < receipt.reviews.length; ++i) {
            _readReview(reader, terms, digest, receipt.reviews[i], verify);
        }
    }

    /// @notice Requires that the planner and a majority of critics signed for exactly the receipts that were read.
    function requireClosed(Reader memory reader, Terms memory terms, Close memory close)
        internal
        pure
        returns (bytes32 digest)
    {
        digest = reader.domain.ofClose(reader.bounty, reader.chain, close);
        digest.requireSigned(terms.planner, close.signature);
        require(Tally.isMajority(close.consents.length, terms.critics.length), Errors.BadConsents());
        uint256 nextSeat;
        for (uint256 i; i < close.consents.length; ++i) {
            Consent memory consent = close.consents[i];
            require(consent.critic >= nextSeat && consent.critic < terms.critics.length, Errors.BadConsents());
            nextSeat = consent.critic + 1;
            bytes32 signed = reader.domain.ofConsent(digest, consent.details);
            signed.requireSigned(terms.critics[consent.critic], consent.signature);
        }
    }

    function _readReview(Reader memory reader, Terms memory terms, bytes32 award, Review memory review, bool verify)
        private
        pure
    {
        reader.chain = keccak256(abi.encode(reader.chain, review.attempt, review.work, review.count));
        for (uint256 i; i < review.votes.length; ++i) {
            Vote memory vote = review.votes[i];
            bytes32 ballot = reader.domain.ofBallot(award, review, vote);
            if (verify && reader.consenting >> vote.critic & 1 == 0) {
                ballot.requireSigned(terms.critics[vote.critic], vote.signature);
            }
            reader.chain = keccak256(abi.encode(reader.chain, vote.critic, ballot));
        }
    }
}
