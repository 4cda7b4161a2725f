import { join } from 'node:path'
import { openDocuments } from '@scholar-swarm/providers/documents'
import { askDirectly, type Row, readQuestions } from '../ask/questions.ts'
import { criticEngines, spread } from '../claims/engines.ts'
import type { Suite } from '../suite.ts'

const sets = ['held-out', 'development']

function groupOf({ format: { type }, expected }: Row): string {
  if (expected === undefined) return 'no answer in the library'
  return type === 'bool' ? `bool, ${expected}` : type
}

/** How often is a critic's answer to an ask right, wrong or withheld, after the built-in roles have done the research? */
export const run: Suite = async ({ data, scratch, limit, engine, report }) => {
  const library = await openDocuments({ paths: [join(data, 'library', 'articles')], indexFolder: scratch })
  for await (const { name, models } of criticEngines(engine, ['ranker', 'answerer', 'checker'])) {
    for (const set of sets) {
      const results: { group: string; result: string }[] = []
      for (const row of spread(readQuestions(new URL(`../ask/${set}.txt`, import.meta.url)), limit)) {
        results.push({ group: groupOf(row), result: (await askDirectly(row, library, models)).result })
      }
      for (const [group, rows] of Map.groupBy(results, ({ group }) => group)) {
        const counts = ['right', 'wrong', 'abstained'].map(
          (kind) => `${rows.filter(({ result }) => result === kind).length} ${kind}`,
        )
        report(`${name}, ${set}: ${group}`, counts.join(', '))
      }
    }
  }
  library.close()
}
