// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {Errors} from "./Errors.sol";
import {Payment} from "./Types.sol";

interface IEscrowController {
    /// @notice Called back during the controller's own `open`. It must send `amount` of `token` to the router.
    function fundEscrow(IERC20 token, uint256 amount, bytes calldata data) external;
}

/// @notice Holds escrows for any contract, and pays them out as that contract says. It has no owner.
/// @dev The router never pulls tokens, so nobody gives it an allowance that another controller could spend.
/// A token must move exactly the amount asked, within `TRANSFER_GAS`, and balances must not shrink by themselves.
/// A token that breaks this, or that freezes the router, strands escrows in that token and in no other.
contract PaymentRouter is ReentrancyGuardTransient {
    struct Escrow {
        IERC20 token;
        uint96 remaining;
    }

    /// @dev A cap, so that a recipient's hook cannot burn the gas that the other payments need.
    uint256 private constant TRANSFER_GAS = 200_000;

    mapping(address controller => mapping(bytes32 id => Escrow)) private _escrows;
    mapping(IERC20 token => mapping(address owner => uint256)) public credits;

    event Credited(IERC20 indexed token, address indexed owner, uint256 amount);
    event Withdrawn(IERC20 indexed token, address indexed owner, address to, uint256 amount);

    /// @notice Opens the caller's escrow `id`. Refuses a token that delivers anything but `amount`.
    function open(bytes32 id, IERC20 token, uint96 amount, bytes calldata data) external nonReentrant {
        require(_escrows[msg.sender][id].remaining == 0, Errors.AlreadyPosted(id));
        uint256 held = token.balanceOf(address(this));
        IEscrowController(msg.sender).fundEscrow(token, amount, data);
        uint256 received = token.balanceOf(address(this)) - held;
        require(received == amount, Errors.InexactTransfer(address(token), amount, received));
        _escrows[msg.sender][id] = Escrow(token, amount);
    }

    /// @notice Pays out of the caller's escrow `id`. A transfer that fails is credited, and delays nobody else.
    function pay(bytes32 id, Payment[] calldata payments) external nonReentrant {
        Escrow storage escrow = _escrows[msg.sender][id];
        (IERC20 token, uint256 held) = (escrow.token, escrow.remaining);
        uint256 total;
        for (uint256 i; i < payments.length; ++i) {
            total += payments[i].amount;
        }
        require(total <= held, Errors.Overdrawn(total, held));
        if (total == held) delete _escrows[msg.sender][id];
        else escrow.remaining = uint96(held - total);

        for (uint256 i; i < payments.length; ++i) {
            (address payee, uint256 amount) = (payments[i].payee, payments[i].amount);
            if (amount == 0 || _tryTransfer(token, payee, amount)) continue;
            credits[token][payee] += amount;
            emit Credited(token, payee, amount);
        }
    }

    /// @notice Sends all of the caller's credit to `to`.
    function withdraw(IERC20 token, address to) external nonReentrant returns (uint256 amount) {
        require(to != address(0) && to != address(this), Errors.BadRecipient(to));
        amount = credits[token][msg.sender];
        if (amount == 0) return 0;
        credits[token][msg.sender] = 0;
        emit Withdrawn(token, msg.sender, to, amount);
        SafeERC20.safeTransfer(token, to, amount);
    }

    function remaining(address controller, bytes32 id) external view returns (uint256) {
        return _escrows[controller][id].remaining;
    }

    /// @dev A sender cannot force a credit by starving the transfer: the 64th of the gas left over cannot write one.
    function _tryTransfer(IERC20 token, address to, uint256 amount) private returns (bool sent) {
        bytes memory data = abi.encodeCall(IERC20.transfer, (to, amount));
        assembly ("memory-safe") {
            mstore(0, 0)
            sent := call(TRANSFER_GAS, token, 0, add(data, 32), mload(data), 0, 32)
            // Some tokens return nothing when they succeed, and some return false when they fail.
            sent := and(sent, or(iszero(returndatasize()), eq(mload(0), 1)))
        }
    }
}
