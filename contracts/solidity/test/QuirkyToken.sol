// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice An ERC-20 with no permit, whose misbehaviour can be switched on.
contract QuirkyToken {
    enum Refusal {
        None,
        Reverts,
        ReturnsFalse,
        BurnsGas
    }

    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => Refusal) public refusals;
    bool public returnsNothing;
    uint256 public fee;
    uint256 public callbacksMade;
    uint256 public callbacksAccepted;
    address private _callbackTarget;
    bytes private _callback;

    function mint(address to, uint256 amount) external {
        balanceOf[to] += amount;
    }

    function refuse(address to, Refusal how) external {
        refusals[to] = how;
    }

    function setReturnsNothing(bool on) external {
        returnsNothing = on;
    }

    function setFee(uint256 amount) external {
        fee = amount;
    }

    /// @notice Makes the next transfer call `target` before it moves anything.
    function callBack(address target, bytes calldata data) external {
        (_callbackTarget, _callback) = (target, data);
    }

    /// @dev As USDT does, it changes an allowance only from or to zero.
    function approve(address spender, uint256 amount) external returns (bool) {
        require(amount == 0 || allowance[msg.sender][spender] == 0, "reset the allowance first");
        allowance[msg.sender][spender] = amount;
        return _done();
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        return _move(from, to, amount);
    }

    function _move(address from, address to, uint256 amount) private returns (bool) {
        if (refusals[to] == Refusal.ReturnsFalse) return false;
        require(refusals[to] != Refusal.Reverts, "blocked");
        while (refusals[to] == Refusal.BurnsGas) {}
        address target = _callbackTarget;
        if (target != address(0)) {
            delete _callbackTarget;
            (bool accepted,) = target.call(_callback);
            ++callbacksMade;
            if (accepted) ++callbacksAccepted;
        }
        balanceOf[from] -= amount;
        balanceOf[to] += amount - fee;
        return _done();
    }

    function _done() private view returns (bool) {
        if (!returnsNothing) return true;
        assembly {
            return(0, 0)
        }
    }
}
