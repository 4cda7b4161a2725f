// The commands that join, run and inspect a network.
import { type Command, InvalidArgumentError, Option } from 'commander'
import { allowHost, each, engine, json, model, wholeNumber, yes } from './flags.ts'
import { builtInRoles } from './operator/roleNames.ts'

function port(value: string): number {
  if (wholeNumber(value) > 65_535) throw new InvalidArgumentError('It must be a port, from 0 to 65535.')
  return Number(value)
}

export function addNetworkCommands(program: Command, signal: AbortSignal): void {
  program
    .command('init')
    .description('make keys and a configuration, and join a network')
    .option('--join <invitation>', 'an invitation, or the path of a network file')
    .option('--payout <address>', "send earnings here instead of to each node's own wallet")
    .option('--force', 'move to this network from another; keys are never replaced')
    .addOption(json())
    .action(async (flags) => (await import('./commands/init.ts')).init(flags))

  program
    .command('node')
    .description("run one role on this home's network, until it is signalled")
    .requiredOption('--role <name>', `${builtInRoles.join(', ')}, or a file such as ./mine.ts`)
    .option('--name <name>', 'run a further node of the role, with a wallet of its own')
    .addOption(engine())
    .addOption(model())
    .addOption(new Option('--strategy <name>', 'how a researcher searches').choices(['breadth', 'depth']))
    .option('--docs <path>', 'a file, folder or URL for a librarian to serve (repeatable)', each)
    .option('--search <name>', 'a search service for a librarian to use (repeatable)', each)
    .addOption(allowHost())
    .option('--listen <multiaddr>', 'listen here, or with "none" be reached through the relay alone (repeatable)', each)
    .option('--announce <multiaddr>', 'the public address to give to other nodes (repeatable)', each)
    .option('--metrics <address>', '/healthz and /metrics: a port, HOST:PORT or off (default: 127.0.0.1:9464)')
    .addOption(yes())
    .addOption(json())
    .action(async (flags) => (await import('./commands/node.ts')).node(flags, signal))

  program
    .command('devnet')
    .description('host a chain, a faucet and a relay with play money, and print an invitation')
    .option('--host <address>', 'the name or IP address that other machines dial (default: this machine only)')
    .option('--listen <ip>', 'the interface to listen on (default: all of them if --host is given)')
    .option('--port <port>', 'for the chain and the faucet (default: the last one used, or 8545)', port)
    .option('--mesh-port <port>', 'for the relay (default: the last one used, or 4001)', port)
    .addOption(json())
    .action(async (flags) => (await import('./commands/devnet.ts')).devnet(flags, signal))
}
