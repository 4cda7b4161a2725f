import { join } from 'node:path'
import { z } from 'zod'
import { checkRows } from '../../../host/src/check/results.ts'
import { criticEngines } from '../claims/engines.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const rowSchema = z.object({ id: z.string(), claim: z.string(), source: z.string(), label: z.string() })

/** `check` on claims about scale, sign, growth, scope and locale. */
export const run: Suite = async ({ data, engine, report }) => {
  const rows = readRows(join(data, 'claims', 'figures.jsonl'), rowSchema).map((row, at) => ({ ...row, line: at + 1 }))
  for await (const { name, models } of criticEngines(engine)) {
    const bench = { models, today: '2026-01-01', language: 'en', signal: new AbortController().signal }
    let passed = 0
    for await (const { id, verdict, reason } of checkRows(rows, bench)) {
      if ((verdict === 'supported') === (rows.find((row) => row.id === id)?.label === 'supported')) passed++
      else report(`  ${id}`, `${verdict}: ${reason}`)
    }
    report(`${name}: cases passed`, `${passed} of ${rows.length}`)
  }
}
