import { critic } from '@scholar-swarm/agents'
import { openDocuments } from '@scholar-swarm/providers/documents'
import type { Engine, Models } from '@scholar-swarm/sdk'
import { criticEngines } from '../claims/engines.ts'
import { researchDirectly } from '../direct.ts'
import type { Mark } from './score.ts'

/** The default engine, unless another was asked for. */
export const answeringEngines = (only: Engine | undefined) =>
  criticEngines(only ?? 'local', ['ranker', 'answerer', 'checker'])

type Setting = { docs: string; models: Models; scratch: string }

/** Has the built-in roles research each question, with a critic, and marks the answer that passes. */
export async function markAnswers<Row extends { question: string }>(
  rows: readonly Row[],
  { docs, models, scratch }: Setting,
  isRight: (answer: string, row: Row) => boolean,
): Promise<{ row: Row; mark: Mark; body: string }[]> {
  const library = await openDocuments({ paths: [docs], indexFolder: scratch })
  const marked = []
  for (const row of rows) {
    const { draft } = await researchDirectly(row.question, { library, models, words: 300, critic: critic() })
    const mark: Mark = !draft.answer ? 'withheld' : isRight(draft.answer.text, row) ? 'right' : 'wrong'
    marked.push({ row, mark, body: draft.sentences.map(({ text }) => text).join(' ') })
  }
  library.close()
  return marked
}
