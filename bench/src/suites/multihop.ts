import { join } from 'node:path'
import { z } from 'zod'
import { answeringEngines, markAnswers } from '../answers/answering.ts'
import { cutTo, halfOf, holds, tally } from '../answers/score.ts'
import { percent, spread } from '../claims/engines.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const rowSchema = z.object({ question: z.string(), answers: z.array(z.array(z.string())) })

/** Questions whose answer takes two or more paragraphs, and some whose paragraphs were left out. */
export const run: Suite = async ({ data, scratch, limit, engine, half, report }) => {
  const rowsOf = (file: string) => spread(halfOf(readRows(join(data, 'research', file), rowSchema), half), limit)
  for await (const { name, models } of answeringEngines(engine)) {
    const setting = { docs: join(data, 'research', 'corpus.jsonl'), models, scratch }
    const marked = await markAnswers(rowsOf('questions.jsonl'), setting, (answer, row) =>
      holds(cutTo(answer, 15), row.answers),
    )
    report(`${name}: the direct answer`, tally(marked.map(({ mark }) => mark)))
    report(
      '  the answer is in the body',
      percent(marked.filter(({ body, row }) => holds(body, row.answers)).length, marked.length),
    )
    const absent = await markAnswers(rowsOf('unanswerable.jsonl'), setting, () => false)
    report('  unanswerable, and answered', percent(absent.filter(({ mark }) => mark === 'wrong').length, absent.length))
  }
}
