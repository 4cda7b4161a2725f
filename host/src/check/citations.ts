import { splitSentences } from '@scholar-swarm/agents'
import type { MarkedToken, Token } from 'marked'
import { flatten, reserved } from './flatten.ts'
import { takeReferences } from './references.ts'

/** A sentence of a report with what it cites. `unlinked` are the marks for which the report gives no link. */
export type CitedSentence = { line: number; text: string; links: string[]; unlinked: string[] }

/** Each heading, paragraph, list item and table row. A row's cells are named by their columns. */
function* runsOf(tokens: Token[]): Generator<{ raw: string; inline: Token[]; whole?: boolean; isHeading?: boolean }> {
  const text = (value: string): Token => ({ type: 'text', raw: value, text: value })
  for (const token of tokens as MarkedToken[]) {
    if (token.type === 'paragraph' || token.type === 'text') yield { raw: token.raw, inline: token.tokens ?? [] }
    else if (token.type === 'heading') yield { raw: token.raw, inline: token.tokens, isHeading: true }
    else if (token.type === 'blockquote') yield* runsOf(token.tokens)
    else if (token.type === 'list') for (const item of token.items) yield* runsOf(item.tokens)
    else if (token.type === 'table') {
      for (const row of token.rows) {
        const cells = row.flatMap((cell, at) => {
          const column = token.header[at]?.text.replace(/[*_]/g, '') ?? ''
          const isSource = /^(?:sources?|ref\w*|citations?|links?)$/i.test(column)
          return isSource
            ? [text(' ('), ...cell.tokens, text(')')]
            : [text(at > 0 ? `; ${column}: ` : ''), ...cell.tokens]
        })
        yield { raw: row[0]?.text ?? '', inline: cells, whole: true }
      }
    }
  }
}

/** Every sentence of a Markdown report, whether or not it cites anything, with the heading above it. */
export async function findSentences(markdown: string): Promise<(CitedSentence & { heading?: string })[]> {
  const { lexer } = await import('marked')
  const { body, references } = takeReferences(markdown.replace(reserved, ''))
  const all: (CitedSentence & { heading?: string })[] = []
  let heading: string | undefined
  let position = 0
  let line = 1
  for (const { raw, inline, whole, isHeading } of runsOf(lexer(body))) {
    const found = body.indexOf(raw.split('\n', 1)[0] ?? '', position)
    if (found >= 0) [line, position] = [line + body.slice(position, found).split('\n').length - 1, found]
    const { text, placed } = flatten(inline, references)
    if (isHeading) {
      heading = text.trim()
      continue
    }
    const sentences = whole ? [{ text: text.trim(), start: 0 }] : splitSentences(text)
    for (const [at, sentence] of sentences.entries()) {
      // A citation belongs to the sentence that it stands in or follows.
      const until = sentences[at + 1]?.start ?? Number.POSITIVE_INFINITY
      const own = placed.filter(({ offset }) => (at === 0 || offset > sentence.start) && offset <= until)
      const links = new Set(own.flatMap((citation) => ('link' in citation ? citation.link : [])))
      const unlinked = new Set(own.flatMap((citation) => ('mark' in citation ? citation.mark : [])))
      all.push({ line, text: sentence.text, links: [...links], unlinked: [...unlinked], heading })
    }
  }
  return all
}

/** Finds the sentences of a Markdown report that cite something, and counts those that do not. */
export async function findCitedSentences(markdown: string): Promise<{ cited: CitedSentence[]; uncited: number }> {
  const all = await findSentences(markdown)
  const cited = all.flatMap(({ heading: _, ...each }) => (each.links.length + each.unlinked.length > 0 ? each : []))
  return { cited, uncited: all.length - cited.length }
}
