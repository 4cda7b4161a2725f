import { once } from 'node:events'
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Screen } from '@scholar-swarm/host'
import { checkerOf } from '@scholar-swarm/host/check'
import { apiLimits } from '@scholar-swarm/sdk/api'
import { type Gateway, type GatewayFlags, openGateway } from './callers/gateway.ts'
import { mcpServer } from './mcp/server.ts'

/** Several clients may each run the command in one home. */
const names = Array.from({ length: 16 }, (_, at) => `mcp-${at + 1}`)

/** Serves MCP on stdio, until the client leaves or `signal` aborts. */
export async function serveMcp(
  flags: GatewayFlags,
  { screen, signal: interruption }: { screen: Screen; signal: AbortSignal },
): Promise<void> {
  const leaving = new AbortController()
  const signal = AbortSignal.any([interruption, leaving.signal])
  await using stack = new AsyncDisposableStack()

  // A client starts its servers whether or not it needs them, so the swarm waits for the first call that does.
  let opening: Promise<Gateway> | undefined
  async function open(): Promise<Gateway> {
    await using starting = new AsyncDisposableStack()
    const opened = await openGateway(starting, { flags, names, screen, signal })
    opened.lost.addEventListener('abort', () => leaving.abort(opened.lost.reason))
    stack.use(starting.move())
    return opened
  }
  function gateway(): Promise<Gateway> {
    opening ??= open().catch((error) => {
      opening = undefined
      throw error
    })
    return opening
  }

  const check = checkerOf({ ...flags, screen, signal })
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: apiLimits.bodyBytes })
  const served = serveStdio(() => mcpServer({ gateway, check, warn: screen.warn }), { transport })
  await once(process.stdin, 'end', { signal }).catch(() => {})
  leaving.abort()
  await served.close()
  ;(await opening?.catch(() => undefined))?.lost.throwIfAborted()
}
