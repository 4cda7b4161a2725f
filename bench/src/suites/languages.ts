import { join } from 'node:path'
import { z } from 'zod'
import { answeringEngines, markAnswers } from '../answers/answering.ts'
import { cutTo, halfOf, holds, tally } from '../answers/score.ts'
import { percent, spread } from '../claims/engines.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const rowSchema = z.object({
  set: z.string(),
  language: z.string(),
  corpus: z.string(),
  question: z.string(),
  answers: z.array(z.array(z.string())),
  gold_docs: z.array(z.string()),
})
type Row = z.infer<typeof rowSchema>

const isRight = (answer: string, { answers }: Row) => holds(cutTo(answer, 60), answers)

/** The same questions in six languages and across them, and again without the paragraph that answers each. */
export const run: Suite = async ({ data, scratch, limit, engine, half, report }) => {
  const all = readRows(join(data, 'languages', 'questions.jsonl'), rowSchema)
  const chosen = [...Map.groupBy(all, ({ set, language }) => `${set} ${language}`).values()].flatMap((rows) =>
    halfOf(rows, half),
  )
  for await (const { name, models } of answeringEngines(engine)) {
    for (const [set, own] of Map.groupBy(chosen, ({ set }) => set)) {
      const rows = spread(own, limit)
      const setting = { docs: join(data, 'languages', `corpus.${own[0]?.corpus}.jsonl`), models, scratch }
      report(`${name}, ${set}`, tally((await markAnswers(rows, setting, isRight)).map(({ mark }) => mark)))
      const removed = await markAnswers(rows, { ...setting, without: (row) => row.gold_docs }, isRight)
      report(
        '  answered with the gold paragraph removed',
        percent(removed.filter(({ mark }) => mark !== 'withheld').length, rows.length),
      )
    }
  }
}
