import { stripVTControlCharacters } from 'node:util'
import type { Parsed } from '../content.ts'
import { UnreadableError } from '../errors.ts'
import { parseFragment } from '../html/html.ts'
import { parseMarkdown } from './markdown.ts'

async function cellsOf(json: string) {
  const { z } = await import('zod')
  const lines = z.union([z.string(), z.array(z.string()).transform((each) => each.join(''))]).optional()
  const output = z.object({
    text: lines,
    ename: z.string().optional(),
    evalue: z.string().optional(),
    data: z.looseObject({ 'text/html': lines, 'text/markdown': lines, 'text/plain': lines }).default({}),
  })
  const cell = z.object({ cell_type: z.string(), source: lines, outputs: z.array(output).default([]) })
  const { data } = z.object({ cells: z.array(cell) }).safeParse(JSON.parse(json))
  if (!data) throw new UnreadableError('It is not a notebook of version 4.', 'Open it in Jupyter and save it again.')
  return data.cells
}

/** Code, and what it prints, goes line by line. */
function printed(text = ''): Parsed {
  const lines = stripVTControlCharacters(text).split(/\r?\n/)
  // A progress bar writes over its own line.
  return { blocks: lines.map((line) => ({ text: line.slice(line.lastIndexOf('\r') + 1) })) }
}

/** Reads a Jupyter notebook's text, its code, and the results that were saved with it. */
export async function parseNotebook(json: string): Promise<Parsed> {
  const parts: Parsed[] = []
  for (const { cell_type: type, source = '', outputs } of await cellsOf(json)) {
    parts.push(type === 'markdown' ? await parseMarkdown(source) : printed(source))
    for (const { text, ename, evalue, data } of outputs) {
      const { 'text/html': html, 'text/markdown': markdown, 'text/plain': plain } = data
      if (html) parts.push(await parseFragment(html))
      else if (markdown) parts.push(await parseMarkdown(markdown))
      else if (Object.keys(data).some((kind) => kind.startsWith('image/'))) {
        parts.push({ blocks: [], warnings: ['Its plots were not read. Print the figures that they show.'] })
      } else parts.push(printed(ename ? `${ename}: ${evalue}` : (text ?? plain)))
    }
  }
  return {
    title: parts[0]?.title,
    blocks: parts.flatMap(({ blocks }) => blocks),
    warnings: [...new Set(parts.flatMap(({ warnings = [] }) => warnings))],
  }
}
