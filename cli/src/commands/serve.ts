import { createServer } from 'node:http'
import { isIP, isIPv6 } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { InputError } from '@scholar-swarm/sdk'
import type { Hono } from 'hono'
import { openContestRoutes } from '../contest/gateway/index.ts'
import { gatewayApp } from '../gateway/app.ts'
import { checkerOf } from '../gateway/checker.ts'
import { type GatewayFlags, openGateway } from '../gateway/gateway.ts'
import { loadToken, parseOrigin } from '../gateway/guards.ts'
import { loadWebApp } from '../gateway/webApp.ts'
import { listenOn } from '../httpServer.ts'
import { untilAborted } from '../interruption.ts'
import { formatTokens } from '../values.ts'
import { openScreen } from '../view/screen.ts'

type Flags = GatewayFlags & { host: string; port: number; origin?: string[]; json?: boolean }

export async function serve(flags: Flags, signal: AbortSignal): Promise<void> {
  const { host } = flags
  if (host !== 'localhost' && !isIP(host))
    throw new InputError(`--host ${host} is not an IP address.`, { fix: 'To serve under a name, add --origin.' })
  const origins = (flags.origin ?? []).map(parseOrigin)
  const token = loadToken()
  const screen = openScreen()
  await using stack = new AsyncDisposableStack()

  // The port is taken first, so that a clash shows before a swarm has started. Early requests wait.
  const ready = Promise.withResolvers<Hono>()
  const answer = async (request: Request) => (await ready.promise).fetch(request)
  const server = createServer(getRequestListener(answer, { overrideGlobalObjects: false }))
  const port = await listenOn(stack, server, { host, port: flags.port, flag: '--port' })

  const webApp = await loadWebApp()
  const gateway = await openGateway(stack, { flags, names: ['serve'], screen, signal })
  const check = checkerOf({ ...flags, screen, signal })
  const contestRoutes = await openContestRoutes(stack, { gateway, flags, screen, signal })
  ready.resolve(gatewayApp({ gateway, check, contestRoutes, webApp, token, origins, warn: screen.warn }))
  stack.defer(() => server.closeAllConnections())

  if (!/^(127\.|::1$|localhost$)/.test(host))
    screen.warn('Other machines can reach the gateway, and plain HTTP shows them its token. Put HTTPS in front of it.')
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : isIPv6(host) ? `[${host}]` : host
  const url = origins[0] ?? `http://${reachable}:${port}`
  const link = `${url}/#token=${encodeURIComponent(token)}`
  const cap = `${formatTokens(gateway.describe().cap.limit, gateway.token)} ${gateway.token.symbol}`
  screen.say(`For other agents: ${url}/skill.md, ${url}/v1/openapi.json, and MCP at ${url}/mcp.`)
  screen.say(`Open this link. Whoever has it can read this home's reports, and spend up to ${cap} a day.`)
  console.log(flags.json ? JSON.stringify({ url, port, token, link }) : link)

  await untilAborted(AbortSignal.any([signal, gateway.lost]))
  gateway.lost.throwIfAborted()
}
