import { critic } from '@scholar-swarm/agents'
import { openDocuments } from '@scholar-swarm/providers/documents'
import type { Engine, Library, Models } from '@scholar-swarm/sdk'
import { loadConfig } from '../../../host/src/config/config.ts'
import { embedderFor } from '../../../host/src/engines/engine.ts'
import { criticEngines } from '../claims/engines.ts'
import { researchDirectly } from '../direct.ts'
import type { Mark } from './score.ts'

/** The default engine, unless another was asked for. */
export const answeringEngines = (only: Engine | undefined) =>
  criticEngines(only ?? 'local', ['ranker', 'answerer', 'checker'])

type Setting<Row> = {
  docs: string
  models: Models
  scratch: string
  /** The ids of the sources that a question is to do without. */
  without?(row: Row): readonly string[]
}

/** A score must not depend on how fast the machine embeds. */
const embeddingWaitMs = 3_600_000

function lacking(library: Library, ids: readonly string[]): Library {
  const isKept = ({ id }: { id: string }) => !ids.includes(id)
  return {
    ...library,
    search: async (...call) => (await library.search(...call)).filter(({ source }) => isKept(source)),
    sources: async (...call) => (await library.sources?.(...call))?.filter(isKept) ?? [],
  }
}

/** Has the built-in roles research each question, with a critic, and marks the answer that passes. */
export async function markAnswers<Row extends { question: string }>(
  rows: readonly Row[],
  { docs, models, scratch, without }: Setting<Row>,
  isRight: (answer: string, row: Row) => boolean,
): Promise<{ row: Row; mark: Mark; body: string }[]> {
  const { models: config } = await loadConfig()
  const { signal } = new AbortController()
  const embedder = embedderFor({
    engine: models.ranker ? 'local' : 'lexical',
    config,
    env: process.env,
    onNotice: console.error,
    signal,
  })
  const whole = await openDocuments({ paths: [docs], indexFolder: scratch, embedder, embeddingWaitMs })
  const marked = []
  for (const row of rows) {
    const library = without ? lacking(whole, without(row)) : whole
    const { draft } = await researchDirectly(row.question, { library, models, words: 300, critic: critic() })
    const mark: Mark = !draft.answer ? 'withheld' : isRight(draft.answer.text, row) ? 'right' : 'wrong'
    marked.push({ row, mark, body: draft.sentences.map(({ text }) => text).join(' ') })
  }
  whole.close()
  return marked
}
