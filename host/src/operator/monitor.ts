// /healthz and /metrics.
import { createServer } from 'node:http'
import { InputError } from '@scholar-swarm/sdk'
import { listenOn, sendJson } from '../system/httpServer.ts'

const usualPort = 9464

/** `read` gives one value, or one for each value of `label`. A name that ends in `_total` is a counter. */
export type Metric = { name: string; help: string; label?: string; read(): number | Record<string, number> }

type Monitored = {
  node: string
  metrics: Metric[]
  /** What is wrong with the node. It is healthy if nothing is. */
  problems(): Promise<string[]>
}

export type MonitorAddress = { host: string; port?: number }

/** `--metrics` is `off`, a port on loopback, or a host and a port. */
export function parseMonitorAddress(value: string | undefined): MonitorAddress | undefined {
  if (value === 'off') return undefined
  if (value === undefined) return { host: '127.0.0.1' }
  const [, bracketed, host, port] = /^(?:\[(.+)\]:|([^:]+):)?(\d{1,5})$/.exec(value) ?? []
  if (port && Number(port) < 65_536) return { host: bracketed ?? host ?? '127.0.0.1', port: Number(port) }
  throw new InputError(`--metrics ${value} is not an address.`, { fix: 'Give a port, HOST:PORT, or off.' })
}

async function registryOf({ node, metrics }: Monitored) {
  const { Counter, collectDefaultMetrics, Gauge, Registry } = await import('prom-client')
  const register = new Registry()
  register.setDefaultLabels({ node })
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 100 })
  for (const { name, help, label, read } of metrics) {
    const options = { name: `scholar_swarm_${name}`, help, labelNames: label ? [label] : [], registers: [register] }
    const collect = () => {
      const values = read()
      metric.reset()
      if (typeof values === 'number') metric.inc(values)
      else for (const [key, value] of Object.entries(values)) metric.inc({ [label ?? '']: key }, value)
    }
    const metric = new (name.endsWith('_total') ? Counter : Gauge)({ ...options, collect })
  }
  return register
}

/** Returns its URL. With no port given, it takes the usual one, or any other if a second node has that. */
export async function serveMonitor(stack: AsyncDisposableStack, { host, port }: MonitorAddress, monitored: Monitored) {
  // Most nodes are never scraped, and need not load the library.
  let registry: ReturnType<typeof registryOf> | undefined
  const server = createServer(async ({ url = '' }, response) => {
    try {
      const [path] = url.split('?')
      if (path === '/healthz') {
        const problems = await monitored.problems()
        return sendJson(response, problems.length > 0 ? 503 : 200, { healthy: problems.length === 0, problems })
      }
      if (path !== '/metrics') return sendJson(response, 404, { paths: ['/healthz', '/metrics'] })
      registry ??= registryOf(monitored)
      const register = await registry
      const text = await register.metrics()
      response.writeHead(200, { 'content-type': register.contentType }).end(text)
    } catch {
      response.writeHead(500).end()
    }
  })
  const listen = (on: number) => listenOn(stack, server, { host, port: on, flag: '--metrics' })
  const bound = await (port === undefined ? listen(usualPort).catch(() => listen(0)) : listen(port))
  return `http://${host.includes(':') ? `[${host}]` : host}:${bound}`
}
