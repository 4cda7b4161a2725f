// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice Stands in for 0G Storage's Flow contract and its market.
contract Flow {
    struct Node {
        bytes32 root;
        uint256 height;
    }

    struct Data {
        uint256 length;
        bytes tags;
        Node[] nodes;
    }

    struct Submission {
        Data data;
        address submitter;
    }

    uint256 public constant pricePerSector = 30_733_644_962;
    uint256 private count;
    uint256 private cursor = 1;

    event Submit(
        address indexed sender, bytes32 indexed identity, uint256 index, uint256 startPos, uint256 length, Data data
    );

    error NotEnoughFee(uint256 price, uint256 amount, uint256 paid);

    function market() external view returns (address) {
        return address(this);
    }

    function submit(Submission calldata submission) external payable {
        Node[] calldata nodes = submission.data.nodes;
        uint256 sectors;
        bytes memory roots;
        for (uint256 i; i < nodes.length; i++) {
            sectors += 1 << nodes[i].height;
            roots = bytes.concat(roots, nodes[i].root);
        }
        if (msg.value < sectors * pricePerSector) revert NotEnoughFee(pricePerSector, sectors, msg.value);
        uint256 unit = 1 << nodes[0].height;
        uint256 start = (cursor + unit - 1) / unit * unit;
        if (start % 1024 != 0 && start % 1024 + sectors > 1024) start += 1024 - start % 1024;
        cursor = start + sectors;
        emit Submit(submission.submitter, keccak256(roots), count++, start, sectors, submission.data);
    }
}

/// @notice Stands in for the catalog in 0G Compute's inference contract.
contract Inference {
    struct Service {
        address provider;
        string serviceType;
        string url;
        uint256 inputPrice;
        uint256 outputPrice;
        uint256 updatedAt;
        string model;
        string verifiability;
        string additionalInfo;
        address teeSignerAddress;
        bool teeSignerAcknowledged;
    }

    address[] private providers;
    mapping(address provider => Service) private services;

    error ServiceNotExist(address provider);

    function list(Service memory service) external {
        if (services[service.provider].provider == address(0)) providers.push(service.provider);
        services[service.provider] = service;
    }

    function getService(address provider) external view returns (Service memory) {
        if (services[provider].provider == address(0)) revert ServiceNotExist(provider);
        return services[provider];
    }

    function getAllServices(uint256 offset, uint256 limit) external view returns (Service[] memory page, uint256 total) {
        total = providers.length;
        page = new Service[](offset >= total ? 0 : (total - offset < limit ? total - offset : limit));
        for (uint256 i; i < page.length; i++) {
            page[i] = services[providers[offset + i]];
        }
    }
}
