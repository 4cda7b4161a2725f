import { cpSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { answeringEngines, markAnswers } from '../answers/answering.ts'
import { withoutNeededRows } from '../answers/removal.ts'
import { cutTo, halfOf, hasValue, tally } from '../answers/score.ts'
import { percent, spread } from '../claims/engines.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const rowSchema = z.object({
  set: z.string(),
  question: z.string(),
  value: z.number(),
  derivation: z.string(),
  file: z.string(),
})

/** Look-ups and calculations over the tables of annual reports, and the same with what they need taken away. */
export const run: Suite = async ({ data, scratch, limit, engine, half, report }) => {
  const reports = join(data, 'tables', 'reports')
  const all = halfOf(readRows(join(data, 'tables', 'questions.jsonl'), rowSchema), half)
  for await (const { name, models } of answeringEngines(engine)) {
    for (const [set, own] of Map.groupBy(all, ({ set }) => set)) {
      const rows = spread(own, limit)
      const mark = async (some: typeof rows, docs: string) =>
        (
          await markAnswers(some, { docs, models, scratch }, (answer, { value }) => hasValue(cutTo(answer, 15), value))
        ).map((each) => each.mark)
      const answered = (marks: string[]) => percent(marks.filter((each) => each !== 'withheld').length, marks.length)
      report(`${name}, ${set}`, tally(await mark(rows, reports)))

      const [cut, others] = [join(scratch, `${name}-${set}-cut`), join(scratch, `${name}-${set}-others`)]
      report('  answered with the needed row removed', answered(await mark(withoutNeededRows(rows, reports, cut), cut)))
      cpSync(reports, others, { recursive: true, filter: (path) => !rows.some(({ file }) => file === basename(path)) })
      report('  answered with the whole report removed', answered(await mark(rows, others)))
    }
  }
}
