// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Errors} from "../Errors.sol";
import {Close, Consent, Receipt, Terms} from "../Types.sol";
import {Fixture} from "./Fixture.sol";

contract SignaturesTest is Fixture {
    uint256 private constant CURVE_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141;

    function test_settle_withAnySignatureForgedOrMalleated_thatNoOtherStandsFor_reverts() public {
        Terms memory t = post(draft(3));
        for (uint256 i; i < 12; ++i) {
            Receipt[] memory rs = list(work(t, ADA, 1, "yyy yyy yyy"));
            Close memory close = closeOf(t, rs);
            bytes memory signature = [
                rs[0].bid.signature, rs[0].reviews[0].votes[2].signature, close.signature, close.consents[0].signature
            ][i % 4];
            if (i / 4 == 0) signature[7] ^= 0x01;
            if (i / 4 == 1) _malleate(signature);
            if (i / 4 == 2) signature[64] = 0;
            _refused(t, rs, close, Errors.BadSignature.selector);
        }
    }

    function test_settle_withoutTheSignaturesThatACloseStandsFor_paysOnlyWhatWasConsentedTo() public {
        Terms memory t = post(draft(1));
        Receipt[] memory rs = list(work(t, ADA, 1, "yyn"));
        Close memory close = closeOf(t, rs);
        (rs[0].award.signature, rs[0].reviews[0].votes[0].signature) = ("", "");
        _refused(t, rs[0]);
        rs[0].award.payee = address(this);
        _refused(t, rs, close, Errors.BadSignature.selector);
        (rs[0].award.payee, rs[0].reviews[0].votes[0].no) = (t.planner, 0);
        _refused(t, rs, close, Errors.BadSignature.selector);
        rs[0].reviews[0].votes[0].no = 4;
        factory.settle(t, rs, close);
        eq(balance(ADA), 4_000);
    }

    function test_claim_withASignedFieldChanged_reverts() public {
        Terms memory t = post(draft(3));
        for (uint256 field; field < 12; ++field) {
            Receipt memory r = work(t, ADA, 1, "yn- yn- ?");
            if (field == 0) r.bid.price += 1;
            if (field == 1) r.bid.payee = address(this);
            if (field == 2) r.bid.task = 2;
            if (field == 3) r.bid.claims = 1;
            if (field == 4) r.award.index = 2;
            if (field == 5) r.award.payee = address(this);
            if (field == 6) r.reviews[0].attempt = 2;
            if (field == 7) r.reviews[0].count = 2;
            if (field == 8) r.reviews[0].votes[0].yes = 5;
            if (field == 9) r.reviews[0].votes[0].no = 0;
            if (field == 10) r.reviews[0].votes[0].payee = address(this);
            if (field == 11) r.reviews[0].votes[1].critic = 2;
            _refused(t, r);
        }
    }

    function test_claim_withBallotsOfAnotherAward_reverts() public {
        Terms memory t = post(draft(1));
        Receipt memory r = work(t, BEN, 2, "nnn");
        r.reviews = work(t, ADA, 1, "yyy").reviews;
        _refused(t, r);
    }

    function test_claim_withAReceiptOfAnotherBountyContractOrChain_reverts() public {
        Terms memory t = post(draft(1));
        Receipt memory r = work(t, ADA, 1, "yyy");
        _refused(post(draft(1)), r);

        factory = newFactory();
        _refused(post(t), r);

        r = work(t, ADA, 1, "yyy");
        vm.chainId(5);
        _refused(post(t), r);
    }

    function test_settle_withOtherReceiptsThanTheCloseLists_reverts() public {
        Terms memory t = post(draft(3));
        (Receipt memory a, Receipt memory b) = (work(t, ADA, 1, "yyy yyy ?"), work(t, BEN, 2, "yyy yyy yyy"));
        Close memory close = closeOf(t, list(a, b));
        _refused(t, list(a), close, Errors.BadSignature.selector);
        _refused(t, list(b, a), close, Errors.BadSignature.selector);
        _refused(t, list(a, sign(t, award(BEN, 2, 2))), close, Errors.BadSignature.selector);
        // Making a receipt void does not get it past the close.
        b.bid.task = 9;
        _refused(t, list(a, b), close, Errors.BadSignature.selector);
        b.bid.task = 2;
        factory.settle(t, list(a, b), close);
        _refused(t, list(a, b), close, Errors.AlreadyClosed.selector);
    }

    function test_settle_withoutAMajorityOfCritics_reverts() public {
        Terms memory t = post(draft(2));
        Receipt[] memory none;
        Close memory close = closeOf(t, none);
        Consent memory first = close.consents[0];
        close.consents[1] = first;
        _refused(t, none, close, Errors.BadConsents.selector);
        close.consents = new Consent[](1);
        close.consents[0] = first;
        _refused(t, none, close, Errors.BadConsents.selector);
    }

    /// @dev Turns a signature into its twin, which `ecrecover` also accepts.
    function _malleate(bytes memory signature) private pure {
        assembly {
            mstore(add(signature, 64), sub(CURVE_ORDER, mload(add(signature, 64))))
        }
        signature[64] = bytes1(55 - uint8(signature[64]));
    }

    function _refused(Terms memory t, Receipt memory r) private {
        vm.expectPartialRevert(Errors.BadSignature.selector);
        factory.claim(t, list(r));
    }

    function _refused(Terms memory t, Receipt[] memory rs, Close memory close, bytes4 reason) private {
        vm.expectPartialRevert(reason);
        factory.settle(t, rs, close);
    }
}
