import { join } from 'node:path'
import { plainText, readDocuments } from '@scholar-swarm/providers/documents'
import { messageOf } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { readRows } from '../rows.ts'
import type { Suite } from '../suite.ts'

const snippets = z.array(z.string()).default([])
const rowSchema = z.object({
  file: z.string(),
  must_contain: snippets,
  must_not_contain: snippets,
  main_text: z.string().optional(),
})

function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim()
}

/** What `read` prints for a file. */
async function textOf(path: string): Promise<{ text: string; failure?: string }> {
  try {
    return { text: squeeze(plainText((await readDocuments(path)).documents)) }
  } catch (error) {
    return { text: '', failure: messageOf(error) }
  }
}

function shingles(text: string): Set<string> {
  const words = text.match(/[\p{L}\p{N}]+/gu) ?? []
  return new Set(words.slice(3).map((_, index) => words.slice(index, index + 4).join(' ')))
}

function scores(precision: number, recall: number): string {
  const f1 = (2 * precision * recall) / (precision + recall)
  return `${f1.toFixed(3)} (precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)})`
}

export const run: Suite = async ({ data, report }) => {
  const folder = join(data, 'pages')
  const pages = readRows(join(folder, 'pages.jsonl'), rowSchema)
  const snippet = { pages: 0, wanted: 0, found: 0, unwanted: 0 }
  const article = { pages: 0, precision: 0, recall: 0 }
  const startMs = performance.now()
  for (const page of pages) {
    const { text } = await textOf(join(folder, page.file))
    if (page.main_text === undefined) {
      const countFound = (list: string[]) => list.filter((each) => text.includes(squeeze(each))).length
      snippet.pages++
      snippet.wanted += page.must_contain.length
      snippet.found += countFound(page.must_contain)
      snippet.unwanted += countFound(page.must_not_contain)
    } else {
      const [given, expected] = [shingles(text), shingles(page.main_text)]
      const shared = given.intersection(expected).size
      article.pages++
      article.precision += shared / (given.size || 1)
      article.recall += shared / expected.size
    }
  }
  report(
    `snippet F1, ${snippet.pages} pages`,
    scores(snippet.found / (snippet.found + snippet.unwanted), snippet.found / snippet.wanted),
  )
  report(
    `four-word shingle F1, ${article.pages} articles`,
    scores(article.precision / article.pages, article.recall / article.pages),
  )
  report('time per page, ms', Math.round((performance.now() - startMs) / pages.length))

  for (const { file, must_contain } of readRows(join(folder, 'documents.jsonl'), rowSchema)) {
    const { text, failure } = await textOf(join(folder, file))
    const found = must_contain.filter((passage) => text.includes(squeeze(passage))).length
    report(`expected passages in ${file}`, `${found} of ${must_contain.length}${failure ? `. ${failure}` : ''}`)
  }
}
