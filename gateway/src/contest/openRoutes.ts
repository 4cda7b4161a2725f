import type { Screen } from '@scholar-swarm/host'
import { openContests } from '@scholar-swarm/host/contest'
import type { Gateway, GatewayFlags } from '../callers/gateway.ts'
import type { Route } from '../http/route.ts'
import { publishingOf } from './publishing.ts'
import { contestRoutesOf } from './routes.ts'

type Options = { gateway: Gateway; flags: GatewayFlags; screen: Screen; signal: AbortSignal }

/** The routes for contests. Those that the gateway published before a restart are taken up again. */
export async function openContestRoutes(stack: AsyncDisposableStack, options: Options): Promise<Route[]> {
  const { gateway, flags, screen } = options
  const stopping = new AbortController()
  const signal = AbortSignal.any([options.signal, stopping.signal])
  // Keys are opened as they are needed, so they get a stack that is disposed of after the followers have stopped.
  const inner = stack.use(new AsyncDisposableStack())
  const { engine, model, yes } = flags
  const contests = await openContests(inner, { engine, model, consent: { yes }, screen, signal })
  const publishing = publishingOf({ gateway, contests, warn: screen.warn, signal })
  stack.defer(() => {
    stopping.abort(new Error('The gateway is stopping.'))
    return publishing.stopped()
  })
  return contestRoutesOf(contests, publishing, signal)
}
