import type { Content } from './content.ts'

function documentText({ title, part, passages }: Content, previousPart?: string): string {
  const [opening] = passages
  const parts = title && !(opening?.heading ?? opening?.text)?.startsWith(title) ? [title] : []
  if (part && part !== previousPart) parts.unshift(`[file ${part}]`)
  for (const [index, { text, heading, page, quoted, ocr }] of passages.entries()) {
    const previous = passages[index - 1]
    if (page && page !== previous?.page) parts.push(`[page ${page}${ocr ? ', read by OCR' : ''}]`)
    const above = previous?.heading?.split(' > ') ?? []
    const path = heading?.split(' > ') ?? []
    const firstNew = path.findIndex((name, depth) => name !== above[depth])
    parts.push(...(firstNew < 0 ? [] : path.slice(firstNew)), quoted ? text.replace(/^/gm, '> ') : text)
  }
  return parts.join('\n\n')
}

/** Passages with an empty line between them, and their headings and pages where those change. `>` marks what is only quoted. */
export function plainText(documents: readonly Content[]): string {
  return documents.map((document, at) => documentText(document, documents[at - 1]?.part)).join('\n\n\n')
}
