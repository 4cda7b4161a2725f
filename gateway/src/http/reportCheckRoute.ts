import type { Checker } from '@scholar-swarm/host/check'
import * as api from '@scholar-swarm/sdk/api'
import { streamSSE } from 'hono/streaming'
import { z } from 'zod'
import { Refusal, tellCaller } from '../callers/refusal.ts'
import { decodeDocuments } from '../callers/uploads.ts'
import { type Route, route } from './route.ts'
import { heartbeatMs, post } from './routing.ts'

/** Each holds its sources in memory. */
const maxRunning = 4

export function reportCheckRoute(check: Checker, warn: (message: string) => void): Route {
  let running = 0
  return route(
    {
      ...post('/checks/reports', 'checkReport', 'Run the critic on each sentence of a report, as server-sent events'),
      body: z.strictObject({
        report: api.documentSchema,
        sources: z.array(api.documentSchema).max(api.apiLimits.documents).default([]),
        fetchLinks: z.boolean().default(false).describe('Also fetch the public web pages that it links to.'),
      }),
      mediaType: 'text/event-stream',
      response: api.reportCheckEventSchema,
    },
    async ({ body }, c) => {
      if (running >= maxRunning)
        throw new Refusal('Busy', `${maxRunning} reports are being checked already.`, 'Try again when one is done.')
      const [report, ...sources] = decodeDocuments([body.report, ...body.sources])
      if (!report) throw new Error('Each document is decoded.')
      const left = new AbortController()
      const signal = AbortSignal.any([left.signal, c.req.raw.signal])
      const events = check.report({ report, sources, fetchLinks: body.fetchLinks }, signal)
      running++
      // A report that cannot be checked is refused with a status, before the stream begins.
      const first = await events.next().catch((error) => {
        running--
        throw error
      })
      return streamSSE(c, async (stream) => {
        stream.onAbort(() => left.abort())
        // A write to a caller who has left would never end.
        signal.addEventListener('abort', () => stream.abort())
        using _heartbeat = setInterval(() => stream.write(':\n\n'), heartbeatMs)
        const tell = (event: unknown) => stream.writeSSE({ data: JSON.stringify(event) })
        try {
          signal.throwIfAborted()
          await tell(first.value)
          for await (const event of events) await tell(event)
        } catch (cause) {
          if (!signal.aborted) await tell({ type: 'failed', error: tellCaller(cause, warn).error })
        } finally {
          running--
        }
      })
    },
  )
}
