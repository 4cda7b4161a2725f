// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {IERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Permit.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Permit} from "../Types.sol";

interface IERC3009 {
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
    ) external;
}

/// @notice How money gets from a wallet to an escrow.
library Funding {
    /// @dev Anyone who sees a permit can use it first. That leaves the allowance in place, so failure is no error.
    function trySendersPermit(address token, uint256 amount, Permit calldata p) internal {
        if (p.v == 0) return;
        try IERC20Permit(token).permit(msg.sender, address(this), amount, p.deadline, p.v, p.r, p.s) {} catch {}
    }

    /// @dev Only this contract can use the authorization, and only for what `nonce` commits to.
    function receiveFrom(address token, address funder, uint256 amount, bytes32 nonce, Permit calldata p) internal {
        IERC3009(token).receiveWithAuthorization(funder, address(this), amount, 0, p.deadline, nonce, p.v, p.r, p.s);
    }

    /// @param payer This contract, for money that it was given in this transaction, or else the transaction's sender.
    function move(IERC20 token, address payer, address to, uint256 amount) internal {
        if (payer == address(this)) SafeERC20.safeTransfer(token, to, amount);
        else SafeERC20.safeTransferFrom(token, payer, to, amount);
    }
}
