import { join } from 'node:path'
import { splitSentences } from '@scholar-swarm/agents'
import { openDocuments } from '@scholar-swarm/providers/documents'
import { countWords } from '@scholar-swarm/sdk'
import { percent, spread } from '../claims/engines.ts'
import { researchBatch } from '../cli.ts'
import { researchDirectly } from '../direct.ts'
import { topPassages } from '../research/baseline.ts'
import { broadQuestions } from '../research/broadQuestions.ts'
import { enginesFor } from '../research/engines.ts'
import type { Suite } from '../suite.ts'

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0)

/** A sentence repeats an earlier one when half of their longer words are shared. The roles have a rule of their own. */
function countRepeats(sentences: string[]): number {
  const sets = sentences.map(
    (text) =>
      new Set(
        text
          .toLowerCase()
          .match(/\p{L}{4,}/gu)
          ?.map((word) => word.slice(0, 6)),
      ),
  )
  const isLike = (a: Set<string>, b: Set<string>) => (2 * a.intersection(b).size) / (a.size + b.size) >= 0.5
  return sets.filter((set, at) => sets.slice(0, at).some((earlier) => isLike(set, earlier))).length
}

/** Do reports on broad questions make more of the expected points than the top passages do, and repeat less? */
export const run: Suite = async ({ data, scratch, limit, engine: only, report }) => {
  const folder = join(data, 'library', 'articles')
  const rows = spread(broadQuestions, limit).map((row, at) => ({ ...row, id: String(at) }))
  const library = await openDocuments({ paths: [folder], indexFolder: scratch })
  const measure = (name: string, bodies: string[][]) => {
    const made = rows.map(
      ({ points }, at) => points.filter((point) => bodies[at]?.some((text) => point.test(text))).length,
    )
    report(`${name}: points made`, percent(sum(made), sum(rows.map(({ points }) => points.length))))
    report(`${name}: sentences that repeat another`, percent(sum(bodies.map(countRepeats)), bodies.flat().length))
  }

  for (const engine of enginesFor(only)) {
    const results = await researchBatch(rows, ['--docs', folder, '--engine', engine], scratch)
    const bodies = results.map((result) =>
      result.report.sentences.flatMap(({ text }) => splitSentences(text).map((each) => each.text)),
    )
    const lengths = bodies.map((body) => countWords(body.join(' ')))
    report(`${engine}: mean words in the body`, Math.round(sum(lengths) / rows.length))
    measure(engine, bodies)
    measure(
      '  top BM25 passages at the same lengths',
      await Promise.all(rows.map(({ question }, at) => topPassages(library, question, lengths[at] ?? 0))),
    )
  }

  if (enginesFor(only).includes('lexical')) {
    const before = process.cpuUsage()
    for (const { question } of rows) await researchDirectly(question, { library, models: {}, words: 600 })
    const { user, system } = process.cpuUsage(before)
    report(
      'lexical: CPU for planning, searching and writing, mean ms',
      Math.round((user + system) / 1000 / rows.length),
    )
  }
  library.close()
}
