import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { z } from 'zod'
import type { IndexingFigures } from '../indexing.process.ts'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const paragraphsPerDocument = 6

/** Half are plain text, a quarter Markdown and a quarter HTML. */
function fileOf(number: number, paragraphs: string[]): [name: string, content: string] {
  if (number % 4 === 0) return [`${number}.md`, `# Note ${number}\n\n${paragraphs.join('\n\n')}`]
  if (number % 2 === 0) return [`${number}.html`, `<html><h1>Page ${number}</h1><p>${paragraphs.join('<p>')}</html>`]
  return [`${number}.txt`, paragraphs.join('\n\n')]
}

export const run: Suite = async ({ data, scratch, report }) => {
  const corpus = readRows(join(data, 'research/corpus.jsonl'), z.object({ text: z.string() }))
  const questions = readRows(join(data, 'research/questions.jsonl'), z.object({ question: z.string() }))
  const program = fileURLToPath(new URL('../indexing.process.ts', import.meta.url))

  const [small, large] = [1000, 10_000].map((count) => {
    const folder = join(scratch, `documents-${count}`)
    mkdirSync(folder)
    for (let number = 0; number < count; number++) {
      const paragraphs = Array.from(
        { length: paragraphsPerDocument },
        (_, index) => corpus[(number * paragraphsPerDocument + index) % corpus.length]?.text ?? '',
      )
      const [name, content] = fileOf(number, paragraphs)
      writeFileSync(join(folder, name), content)
    }
    const args = [program, folder, join(scratch, 'indexes'), ...questions.map(({ question }) => question)]
    const open = (): IndexingFigures => JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }))
    const [cold, warm] = [open(), open()]
    if (cold.documents !== count) throw new Error(`Only ${cold.documents} of ${count} documents were indexed.`)
    report(`${count} documents: first indexing, s`, (cold.openMs / 1000).toFixed(2))
    report(`${count} documents: peak memory of the indexing process, MiB`, Math.round(cold.peakMiB))
    report(`${count} documents: opening again, s`, (warm.openMs / 1000).toFixed(2))
    report(`${count} documents: one search, ms`, warm.searchMs.toFixed(1))
    return cold
  })
  if (!small || !large) return
  report('ten times the documents: times the time', (large.openMs / small.openMs).toFixed(1))
  report('ten times the documents: times the memory', (large.peakMiB / small.peakMiB).toFixed(1))
}
