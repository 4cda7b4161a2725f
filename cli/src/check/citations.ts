import { splitSentences } from '@scholar-swarm/agents'
import type { MarkedToken, Token } from 'marked'
import { takeReferences } from './references.ts'

/** A sentence of a report with what it cites. `unlinked` are the marks for which the report gives no link. */
export type CitedSentence = { line: number; text: string; links: string[]; unlinked: string[] }

type Citation = { link: string } | { mark: string }
type References = Map<string, string | undefined>

/** While text is flattened, a citation stands in it as its index between these two private-use characters. */
const placeholder = /\uE000(\d+)\uE001/g
const numberMark = /\[\^([^\]\s]{1,40})\]|[[【]((?:\d{1,3}(?:\s*[-–,;]\s*)?)+)(?:†[^\]】]*)?[\]】]/g
const maxRange = 30

/** The words of a link that only points to a source, and is no part of its sentence. */
const pointer =
  /^\W*(?:\^?\d{1,3}|sources?(?: \d+)?|link|ref(?:erence)?|citation|(?:https?:\/\/|www\.)\S+|[a-z\d-]+(?:\.[a-z\d-]+)*\.(?:com|org|net|gov|edu|io|uk|de|int))?\W*$/i

const sourceLabel = /(?<=[.!?])\s+(?:sources?|references?|via):\s*$/i

function labelsIn(numbers: string): string[] {
  return numbers.split(/[,;]/).flatMap((part) => {
    const [from = 0, to = from] = part
      .split(/[-–]/)
      .filter((number) => number.trim())
      .map(Number)
    return Array.from({ length: Math.min(maxRange, Math.max(1, to - from + 1)) }, (_, at) => String(from + at))
  })
}

const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', '#39': "'" }

/** The plain text of a paragraph, and its citations with their offsets in it. */
function flatten(tokens: Token[], references: References) {
  const citations: Citation[] = []
  const cite = (citation: Citation) => `\uE000${citations.push(citation) - 1}\uE001`
  const citeLabel = (label: string) => {
    const link = references.get(label.toLowerCase())
    return cite(link ? { link } : { mark: `[${label}]` })
  }

  const walk = (inline: Token[]): string =>
    (inline as MarkedToken[]).reduce((before, token, at, all) => {
      if (token.type === 'br') return `${before} `
      if (token.type === 'image' || token.type === 'checkbox') return before
      if (token.type === 'html') {
        const href = /^<a\s[^>]*href=["']([^"'#][^"']*)/i.exec(token.text)?.[1]
        const raised = /^<sup>/i.test(token.text) && /^[\d,–-]+$/.test(all[at + 1]?.raw ?? '') && references.size > 0
        const closes = /^<\/sup>/i.test(token.text) && /\[[\d,–-]+$/.test(before)
        return before + (href ? cite({ link: href }) : raised ? '[' : closes ? ']' : '')
      }
      if (token.type === 'codespan') return before + token.text.replaceAll('[', '\uE002')
      const words = 'tokens' in token && token.tokens ? walk(token.tokens) : 'text' in token ? token.text : ''
      if (token.type !== 'link') return before + words
      if (token.href.startsWith('#')) return before + (/^\d+$/.test(words) ? `[${words}]` : words)
      if (/^mailto:/i.test(token.href)) return before + words
      const endsSentence =
        /[.!?。]["”]?[\s\uE000\uE001\d]*$/.test(before) && !/^\s*[\p{Ll},]/u.test(all[at + 1]?.raw ?? '')
      const mark = cite({ link: token.href })
      if (sourceLabel.test(before)) return before.replace(sourceLabel, '') + mark
      return before + (pointer.test(words) || endsSentence ? mark : words + mark)
    }, '')

  const marked = walk(tokens)
    .replace(/\[([^[\]\d^][^[\]]*)\](?=\[\d+\])/g, '$1')
    .replace(numberMark, (_, footnote, numbers) => (footnote ? [footnote] : labelsIn(numbers)).map(citeLabel).join(''))
    // A bracket that only names sources, such as "(Smith, 2020)", is no part of the claim.
    .replace(
      /[([](?:(?:see|sources?|via|cf)\W+)?(?:[^()[\]\uE000]{0,120}\uE000\d+\uE001[\s,;]*)+(?:\d{4}\w?|n\.d\.)?[)\]]/gi,
      (aside) => aside.match(placeholder)?.join('') ?? '',
    )
    .replace(/\uE001[\s,;]+(?=\uE000)/g, '\uE001')
    .replace(/\s+(?=\uE000)|\s\((?:inference|\d+ sources)(?:, \d+ sources)?\)/g, (found, at, all) =>
      /^\s+$/.test(found) && /^(?:\uE000\d+\uE001)+\p{L}/u.test(all.slice(at + found.length)) ? ' ' : '',
    )
    .replace(/&(amp|lt|gt|quot|nbsp|#39);/g, (entity, name) => entities[name] ?? entity)
    .replace(/\s+/g, ' ')
    .replaceAll('\uE002', '[')

  let removed = 0
  const placed = [...marked.matchAll(placeholder)].flatMap(({ 0: mark, 1: index, index: at }) => {
    const offset = at - removed
    removed += mark.length
    const citation = citations[Number(index)]
    return citation ? { ...citation, offset } : []
  })
  return { text: marked.replace(placeholder, ''), placed }
}

/** Each paragraph, list item and table row. A row's cells are named by their columns. */
function* runsOf(tokens: Token[]): Generator<{ raw: string; inline: Token[]; whole?: boolean }> {
  const text = (value: string): Token => ({ type: 'text', raw: value, text: value })
  for (const token of tokens as MarkedToken[]) {
    if (token.type === 'paragraph' || token.type === 'text') yield { raw: token.raw, inline: token.tokens ?? [] }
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

/** Finds the sentences of a Markdown report that cite something, and counts those that do not. */
export async function findCitedSentences(markdown: string): Promise<{ cited: CitedSentence[]; uncited: number }> {
  const { lexer } = await import('marked')
  const { body, references } = takeReferences(markdown.replace(/[\uE000-\uE002]/g, ''))
  const cited: CitedSentence[] = []
  let uncited = 0
  let position = 0
  let line = 1
  for (const { raw, inline, whole } of runsOf(lexer(body))) {
    const found = body.indexOf(raw.split('\n', 1)[0] ?? '', position)
    if (found >= 0) [line, position] = [line + body.slice(position, found).split('\n').length - 1, found]
    const { text, placed } = flatten(inline, references)
    const sentences = whole ? [{ text: text.trim(), start: 0 }] : splitSentences(text)
    for (const [at, sentence] of sentences.entries()) {
      // A citation belongs to the sentence that it stands in or follows.
      const until = sentences[at + 1]?.start ?? Number.POSITIVE_INFINITY
      const own = placed.filter(({ offset }) => (at === 0 || offset > sentence.start) && offset <= until)
      const links = new Set(own.flatMap((citation) => ('link' in citation ? citation.link : [])))
      const unlinked = new Set(own.flatMap((citation) => ('mark' in citation ? citation.mark : [])))
      if (own.length === 0) uncited++
      else cited.push({ line, text: sentence.text, links: [...links], unlinked: [...unlinked] })
    }
  }
  return { cited, uncited }
}
