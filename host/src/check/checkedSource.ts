import { type Content, extract } from '@scholar-swarm/providers/documents'
import type { Passage } from '@scholar-swarm/sdk'

/** A source as the critic takes it: its prose as one text, and its tables with their cells. */
export type CheckedSource = { text: string; title?: string; tables: Passage[] }

export function checkedSource(
  id: string,
  { title, language, passages }: Pick<Content, 'title' | 'language' | 'passages'>,
): CheckedSource {
  const source = {
    id,
    uri: id,
    title: title ?? id,
    kind: 'document',
    retrievedAt: new Date().toISOString().slice(0, 10),
    language,
  } as const
  const text = passages
    .flatMap(({ text, heading, table }, at) => [heading !== passages[at - 1]?.heading && heading, !table && text])
    .filter(Boolean)
    .join('\n')
  return {
    text,
    title,
    tables: passages.flatMap((passage, index) => (passage.table ? { source, ...passage, index } : [])),
  }
}

const markdownTable = /^ {0,3}\|? *:?-{2,}:? *\|[ :|-]*$/m

/** The `source` of a row is plain text, unless it holds a table in Markdown. */
export async function sourceOfRow(text: string): Promise<CheckedSource> {
  if (!markdownTable.test(text)) return { text, tables: [] }
  const { documents } = await extract(Buffer.from(text), { name: 'source.md' })
  return checkedSource('source', { ...documents[0], passages: documents.flatMap(({ passages }) => passages) })
}
