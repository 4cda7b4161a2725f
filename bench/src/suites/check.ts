import { join } from 'node:path'
import { checkClaim } from '@scholar-swarm/agents'
import { z } from 'zod'
import { criticEngines, spread } from '../claims/engines.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const rowSchema = z.object({ claim: z.string(), source: z.string(), label: z.enum(['supported', 'unsupported']) })

/** How well `check` agrees with people on whether a source supports a claim. Only `supported` counts as yes. */
export const run: Suite = async ({ data, limit, engine, report }) => {
  for await (const { name, models } of criticEngines(engine)) {
    const bench = { models, today: '2026-01-01', language: 'en', signal: new AbortController().signal }
    for (const set of ['wice', 'fever-symmetric', 'expertqa']) {
      const rows = readRows(join(data, 'claims', `${set}.jsonl`), rowSchema)
      async function approved(label: string) {
        const sample = spread(
          rows.filter((row) => row.label === label),
          limit && Math.ceil(limit / 2),
        )
        let count = 0
        for (const { claim, source } of sample)
          if ((await checkClaim(claim, { text: source }, bench)).vote === 'yes') count++
        return { count, of: sample.length }
      }

      const before = process.cpuUsage()
      const [good, bad] = [await approved('supported'), await approved('unsupported')]
      const { user, system } = process.cpuUsage(before)
      const total = good.of + bad.of
      report(
        `${name}, ${set} (${total} rows): balanced accuracy`,
        ((good.count / good.of + 1 - bad.count / bad.of) / 2).toFixed(3),
      )
      report('  precision of "supported"', (good.count / (good.count + bad.count)).toFixed(3))
      report('  recall of "supported"', (good.count / good.of).toFixed(3))
      report('  CPU ms a claim', Math.round((user + system) / 1000 / total))
    }
  }
}
