import { join } from 'node:path'
import { openDocuments } from '@scholar-swarm/providers/documents'
import type { Result } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { percent, spread } from '../claims/engines.ts'
import { researchBatch } from '../cli.ts'
import { topPassages } from '../research/baseline.ts'
import { enginesFor } from '../research/engines.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const words = 300
const rowSchema = z.object({ id: z.string(), question: z.string(), answers: z.array(z.array(z.string())) })
type Row = z.infer<typeof rowSchema>

/** Whole words, without case, accents, punctuation or articles. */
function plain(text: string): string {
  const all =
    text
      .toLowerCase()
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  return ` ${all.filter((word) => !['a', 'an', 'the'].includes(word)).join(' ')} `
}

function holdsAnswer({ answers }: Row, sentences: readonly string[]): boolean {
  const body = plain(sentences.join(' '))
  return answers.every((aliases) => aliases.some((alias) => body.includes(plain(alias))))
}

const textsOf = (sentences: Result['report']['sentences']) => sentences.map(({ text }) => text)

/** Is the answer to a multi-hop question in the report, and does the status tell when the corpus has none? */
export const run: Suite = async ({ data, scratch, limit, engine: only, report }) => {
  const corpus = join(data, 'research', 'corpus.jsonl')
  const answerable = spread(readRows(join(data, 'research', 'questions.jsonl'), rowSchema), limit)
  const unanswerable = spread(readRows(join(data, 'research', 'unanswerable.jsonl'), rowSchema), limit)

  const library = await openDocuments({ paths: [corpus], indexFolder: scratch })
  const found = await Promise.all(
    answerable.map(async (row) => holdsAnswer(row, await topPassages(library, row.question, words))),
  )
  library.close()
  report(`top BM25 passages: answer within ${words} words`, percent(found.filter(Boolean).length, found.length))

  for (const engine of enginesFor(only)) {
    const flags = ['--docs', corpus, '--engine', engine, '--words', String(words)]
    const results = await researchBatch([...answerable, ...unanswerable], flags, scratch)
    const share = (rows: Row[], passes: (result: Result, row: Row) => boolean) =>
      rows.filter((row) => results.some((result) => result.id === row.id && passes(result, row))).length
    const inBody = (result: Result, row: Row) => holdsAnswer(row, textsOf(result.report.sentences))
    const inOpening = (result: Result, row: Row) =>
      holdsAnswer(row, textsOf(result.report.sentences.filter(({ aspect }) => !aspect)))
    const answered = share(answerable, ({ status }) => status === 'answered')
    const declined = share(unanswerable, ({ status }) => status !== 'answered')
    const heldOut = answerable.filter((_, at) => at % 2 === 1)

    report(`${engine}: answer in the body`, percent(share(answerable, inBody), answerable.length))
    report(`${engine}: the same, on every second row`, percent(share(heldOut, inBody), heldOut.length))
    report(`${engine}: answer in the opening`, percent(share(answerable, inOpening), answerable.length))
    report(`${engine}: answerable, and answered`, percent(answered, answerable.length))
    report(`${engine}: unanswerable, and not answered`, percent(declined, unanswerable.length))
    report(
      `${engine}: balanced accuracy of the status`,
      ((answered / answerable.length + declined / unanswerable.length) / 2).toFixed(3),
    )
  }
}
