import { join } from 'node:path'
import { z } from 'zod'
import { answeringEngines, markAnswers } from '../answers/answering.ts'
import { cutTo, halfOf, hasValue, tally } from '../answers/score.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

/** An analyst's questions, with all the filings in one folder. */
export const run: Suite = async ({ data, scratch, engine, half, report }) => {
  const rows = halfOf(
    readRows(join(data, 'filings', 'questions.jsonl'), z.object({ question: z.string(), value: z.number() })),
    half,
  )
  for await (const { name, models } of answeringEngines(engine)) {
    const setting = { docs: join(data, 'filings', 'pdf'), models, scratch }
    const marked = await markAnswers(rows, setting, (answer, { value }) => hasValue(cutTo(answer, 15), value))
    report(name, tally(marked.map(({ mark }) => mark)))
  }
}
