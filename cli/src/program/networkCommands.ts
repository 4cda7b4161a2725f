// The commands that join, run and inspect a network.

import { builtInRoles } from '@scholar-swarm/host/role-names'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { allowHost, each, engine, json, model, wholeNumber, yes } from '../flags/shared.ts'

function port(value: string): number {
  if (wholeNumber(value) > 65_535) throw new InvalidArgumentError('It must be a port, from 0 to 65535.')
  return Number(value)
}

function withRateLimits(command: Command): Command {
  return command
    .option('--entry-limit <count>', 'the most contest entries that one key may make in a period', wholeNumber)
    .option('--proposal-limit <count>', 'the most contests that one key may activate in a period', wholeNumber)
    .option('--limit-period <time>', 'that period (default: 1d); the limits are fixed for good when first deployed')
}

export function addNetworkCommands(program: Command, signal: AbortSignal): void {
  program
    .command('init')
    .description('make keys and a configuration, and join a network')
    .option('--join <invitation>', 'an invitation, or the path of a network file')
    .option('--payout <address>', "send earnings here instead of to each node's own wallet")
    .option('--force', 'move to this network from another; keys are never replaced')
    .addOption(json())
    .action(async (flags) => (await import('../commands/init.ts')).init(flags))

  program
    .command('trust')
    .description('choose the agents that may read your documents on a network, or list them')
    .argument('[addresses...]', "the agents' wallets, as their operators give them to you")
    .option('--remove', 'stop trusting them')
    .addOption(json())
    .action(async (addresses, flags) => (await import('../commands/trust.ts')).chooseTrusted(addresses, flags))

  program
    .command('node')
    .description("run one role on this home's network, until it is signalled")
    .requiredOption('--role <name>', `${builtInRoles.join(', ')}, or a file such as ./mine.ts`)
    .option('--name <name>', 'run a further node of the role, with a wallet of its own')
    .addOption(engine())
    .addOption(model())
    .addOption(new Option('--strategy <name>', 'how a researcher searches').choices(['breadth', 'depth']))
    .option('--judge <file>', 'a judge of your own, with which a critic judges contests')
    .option('--docs <path>', 'a file, folder or URL for a librarian to serve (repeatable)', each)
    .option('--search <name>', 'a search service for a librarian to use (repeatable)', each)
    .addOption(allowHost())
    .option('--listen <multiaddr>', 'listen here, or with "none" be reached through the relay alone (repeatable)', each)
    .option('--announce <multiaddr>', 'the public address to give to other nodes (repeatable)', each)
    .option('--metrics <address>', '/healthz and /metrics: a port, HOST:PORT or off (default: 127.0.0.1:9464)')
    .addOption(yes())
    .addOption(json())
    .action(async (flags) => (await import('../commands/node.ts')).node(flags, signal))

  withRateLimits(program.command('devnet'))
    .description('host a chain, a faucet and a relay with play money, and print an invitation')
    .option('--host <address>', 'the name or IP address that other machines dial (default: this machine only)')
    .option('--listen <ip>', 'the interface to listen on (default: all of them if --host is given)')
    .option('--port <port>', 'for the chain and the faucet (default: the last one used, or 8545)', port)
    .option('--mesh-port <port>', 'for the relay (default: the last one used, or 4001)', port)
    .addOption(json())
    .action(async (flags) => (await import('../commands/devnet.ts')).devnet(flags, signal))

  program
    .command('doctor')
    .description('check keys, funds, chain, peers, clock, store, search and models, and say how to fix each')
    .addOption(new Option('--role <name>', 'check only what this role needs').choices(['poster', ...builtInRoles]))
    .option('--network <preset>', 'check 0g-testnet or 0g-mainnet: what is missing there, and how much to fund')
    .option('--rpc <url>', "a node of any EVM chain, or one to use in place of the network's own")
    .option('--search <name>', 'send this service a test query (repeatable)', each)
    .addOption(engine())
    .addOption(model())
    .addOption(json())
    .action(async (flags) => (await import('../commands/doctor.ts')).doctor(flags, signal))

  withRateLimits(program.command('deploy'))
    .description('deploy the contracts to an EVM chain, once, and print an invitation')
    .option('--network <preset>', '0g-testnet or 0g-mainnet')
    .option('--rpc <url>', "a node of any EVM chain, or one to use in place of the preset's")
    .option('--public-rpc <url>', 'the node that others are told to use (default: the same)')
    .option('--name <name>', "the network's name; a new name deploys anew")
    .option('--token <address>', 'the ERC-20 token of its bounties (default on a test chain: play money)')
    .option('--identity-registry <address>', "ERC-8004 (default: the preset's, or a new one)")
    .option('--reputation-registry <address>', "ERC-8004 (default: the preset's, or a new one)")
    .option('--host <address>', "name this home's relay, at the address that other machines dial")
    .option('--mesh-port <port>', "that relay's port (default: 4001)", port)
    .option('--bootstrap <multiaddr>', 'name another relay (repeatable)', each)
    .option('--out <file>', 'write a copy of the network file here')
    .addOption(yes())
    .addOption(json())
    .action(async (flags) => (await import('../commands/deploy.ts')).deploy(flags, signal))

  const earnings = program.command('earnings').description("show and withdraw what this home's nodes have earned")
  earnings
    .command('show', { isDefault: true })
    .description('earnings, costs, reputation and credit, and why each bid lost')
    .option('--node <name>', 'only this node')
    .option('--bids <count>', 'how many of the latest bids to list', wholeNumber, 20)
    .addOption(json())
    .action(async (flags) => (await import('../commands/earnings.ts')).show(flags, signal))
  earnings
    .command('withdraw')
    .description("send on the nodes' tokens and credit")
    .option('--to <address>', 'where to (default: the payout address)')
    .option('--node <name>', 'only this wallet, which may be "poster"')
    .addOption(yes())
    .addOption(json())
    .action(async (flags) => (await import('../commands/earnings.ts')).withdraw(flags, signal))
}
