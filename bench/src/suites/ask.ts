import { join } from 'node:path'
import { openDocuments } from '@scholar-swarm/providers/documents'
import { askDirectly, readQuestions } from '../ask/questions.ts'
import { criticEngines, spread } from '../claims/engines.ts'
import type { Suite } from '../suite.ts'

/** How often is a critic's answer to an ask right, wrong or withheld, after the built-in roles have done the research? */
export const run: Suite = async ({ data, scratch, limit, engine, half, report }) => {
  const rows = spread(
    readQuestions(new URL(`../ask/${half === 'first' ? 'development' : 'held-out'}.txt`, import.meta.url)),
    limit,
  )
  for await (const { name, models } of criticEngines(engine, ['ranker', 'answerer', 'checker'])) {
    const results: { group: string; result: string }[] = []
    for (const [docs, own] of Map.groupBy(rows, (row) => row.docs)) {
      const library = await openDocuments({ paths: [join(data, docs)], indexFolder: scratch })
      for (const row of own) {
        const group = row.expected === undefined ? 'no answer in the documents' : `answered in ${docs.split('/')[0]}`
        results.push({ group, result: (await askDirectly(row, library, models)).result })
      }
      library.close()
    }
    for (const [group, own] of Map.groupBy(results, (each) => each.group)) {
      const counts = ['right', 'wrong', 'abstained'].map(
        (kind) => `${own.filter(({ result }) => result === kind).length} ${kind}`,
      )
      report(`${name}: ${group}`, counts.join(', '))
    }
  }
}
