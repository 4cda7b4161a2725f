import type { Command } from 'commander'
import { allowHost, each, engine, json, model, wholeNumber, yes } from '../flags/shared.ts'

const withSwarmFlags = (command: Command) =>
  command
    .option('--docs <path>', 'a file, folder or URL to research when a question brings none (repeatable)', each)
    .option('--search <name>', 'a search service to use then, and to offer beside documents (repeatable)', each)
    .addOption(allowHost())
    .addOption(engine())
    .addOption(model())
    .option('--with <file>', 'let a role of your own take part (repeatable)', each)
    .option('--cap <tokens>', "the most that callers may spend of the node's money in 24 hours (play money: 1000)")
    .addOption(yes())

export function addGatewayCommands(program: Command, signal: AbortSignal): void {
  withSwarmFlags(program.command('serve').description('start the web app, the HTTP API and MCP, and print a link'))
    .option('--port <port>', 'the port to listen on; 0 picks a free one', wholeNumber, 7117)
    .option('--host <ip>', 'the address to listen on', '127.0.0.1')
    .option('--origin <url>', 'an address that a proxy serves the gateway under (repeatable)', each)
    .option('--caller <name>', 'give this caller a link, with libraries and bounties of their own (repeatable)', each)
    .addOption(json())
    .action(async (flags) => (await import('../commands/serve.ts')).serve(flags, signal))

  withSwarmFlags(program.command('mcp').description('offer the swarm to an MCP client, on stdio')).action(
    async (flags) => (await import('../commands/serve.ts')).mcp(flags, signal),
  )
}
