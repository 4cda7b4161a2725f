import type { claimsSchema, verdictsSchema } from '@scholar-swarm/sdk/api'
import type { z } from 'zod'
import { loadConfig } from '../config/config.ts'
import type { Screen } from '../screen/screen.ts'
import { openBench } from './bench.ts'
import { checkReport, type SentReport } from './report.ts'
import { checkRows } from './results.ts'

type Options = { engine?: string; model?: string; screen: Screen; signal: AbortSignal }

export type Checker = ReturnType<typeof checkerOf>

/** The critic alone, on claims or a report that the caller sends. Its models load at the first claim. */
export function checkerOf(options: Options) {
  const open = async () => openBench({ ...options, config: (await loadConfig()).models })

  let opening: ReturnType<typeof open> | undefined
  async function critic(signal: AbortSignal) {
    opening ??= open().catch((error) => {
      opening = undefined
      throw error
    })
    const { benchFor, engine } = await opening
    return { bench: benchFor(signal), engine }
  }

  async function* report(sent: SentReport, signal: AbortSignal) {
    const contact = (await loadConfig()).search?.contact
    yield* checkReport(sent, { signal, contact, open: () => critic(signal) })
  }

  async function check(
    { claims }: z.infer<typeof claimsSchema>,
    call: { signal: AbortSignal; onProgress?(done: number): unknown },
  ): Promise<z.infer<typeof verdictsSchema>> {
    const { bench, engine } = await critic(call.signal)
    const rows = claims.map((row, at) => ({ ...row, id: at, line: at + 1 }))
    const results: z.infer<typeof verdictsSchema>['results'] = []
    for await (const { verdict, reason, quote } of checkRows(rows, bench)) {
      call.signal.throwIfAborted()
      results.push({ id: claims[results.length]?.id, verdict, reason, quote })
      await call.onProgress?.(results.length)
    }
    return { engine, results }
  }

  return Object.assign(check, { report })
}
