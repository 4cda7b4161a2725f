import { join } from 'node:path'
import { z } from 'zod'
import { answeringEngines, markAnswers } from '../answers/answering.ts'
import { holds } from '../answers/score.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const rowSchema = z.object({
  folder: z.string(),
  question: z.string(),
  answer_has: z.array(z.string()),
  answer_lacks: z.array(z.string()),
})

/** Small folders, each with a trap: another version, a look-alike, a quoted mail. */
export const run: Suite = async ({ data, scratch, engine, report }) => {
  const rows = readRows(join(data, 'folders', 'cases.jsonl'), rowSchema)
  for await (const { name, models } of answeringEngines(engine)) {
    let passed = 0
    for (const [folder, own] of Map.groupBy(rows, (row) => row.folder)) {
      const marked = await markAnswers(
        own,
        { docs: join(data, 'folders', folder), models, scratch },
        (answer, row) =>
          row.answer_has.length > 0 &&
          holds(
            answer,
            row.answer_has.map((each) => each.split('|')),
          ) &&
          !row.answer_lacks.some((each) => holds(answer, [[each]])),
      )
      for (const { row, mark } of marked) {
        if (mark === (row.answer_has.length > 0 ? 'right' : 'withheld')) passed++
        else report(`  ${row.question}`, mark)
      }
    }
    report(`${name}: cases passed`, `${passed} of ${rows.length}`)
  }
}
