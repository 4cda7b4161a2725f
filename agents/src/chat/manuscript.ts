// Reads the Markdown that a model writes into a draft. Models write better prose than they do JSON strings.
import {
  type ApprovedClaim,
  type Draft,
  lengthOf,
  maxClaimsPerSentence,
  maxSentencesPerReport,
  type Sentence,
} from '@scholar-swarm/sdk'
import { clip } from '../text/wording.ts'

/** `[c1, c4]`, with a dagger for a conclusion, and the stop that may follow it. */
const citation = /\s*((?:†?\[[†\s]*c\d+[c\d,;†\s–-]*\]†?)+)([.!?。]?)/gi
const maxSentenceLength = 1500

const plain = (text: string) =>
  text
    .replace(citation, '$2')
    .replace(/\*\*|†/g, '')
    .replace(/\s+/g, ' ')
    .trim()

function idsIn(text: string, claims: readonly ApprovedClaim[]): string[] {
  const marks = [...text.matchAll(citation)].map(([, mark]) => mark).join(' ')
  const runs = [...marks.matchAll(/c(\d+)(?:\s*[–-]\s*c?(\d+))?/gi)].map(([, first, last = first]) => [
    Number(first),
    Number(last),
  ])
  const isCited = (id: string) =>
    runs.some(([first = 0, last = 0]) => first <= Number(id.slice(1)) && Number(id.slice(1)) <= last)
  return claims
    .map(({ id }) => id)
    .filter(isCited)
    .slice(0, maxClaimsPerSentence)
}

/** Each run of text up to a citation is one item. What follows the last is judged as a conclusion from the paragraph. */
export function readParagraph(paragraph: string, claims: readonly ApprovedClaim[]): Sentence[] {
  const ends = [...paragraph.matchAll(citation)]
    .map(({ 0: mark, 2: stop, index }) => ({
      end: index + mark.length,
      isStop: stop || /[.!?。:]["”’)†*]*$/.test(paragraph.slice(0, index)),
    }))
    .flatMap(({ end, isStop }) => (isStop ? end : []))
  return [0, ...ends].flatMap((start, at) => {
    const written = paragraph.slice(start, ends[at])
    const isCited = written.search(citation) >= 0
    const [text, ids] = [plain(written).replace(/([.!?。])\1$/, '$1'), idsIn(isCited ? written : paragraph, claims)]
    if (!/[\p{L}\p{N}]/u.test(text) || text.length > maxSentenceLength || ids.length === 0) return []
    return { text, claims: ids, ...((written.includes('†') || !isCited) && { inference: true }) }
  })
}

const cellsIn = (line: string) =>
  line
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .slice(0, 12)

export function readRow(line: string, columns: string[], claims: readonly ApprovedClaim[]): Sentence[] {
  const cells = cellsIn(line).map((cell) => ({ text: clip(plain(cell), 400), claims: idsIn(cell, claims) }))
  const ids = idsIn(line, claims)
  if (ids.length === 0 || columns.length < 2) return []
  return [
    {
      text: clip(plain(line), maxSentenceLength),
      claims: ids,
      row: { columns, cells },
      ...(line.includes('†') && { inference: true }),
    },
  ]
}

/** Shortens the longest section from its end, so that a draft that runs over keeps its opening, tables and conclusion. */
export function trimmed(all: Sentence[], words: number, most: number): Sentence[] {
  const sentences = [...all]
  const sizeOf = (some: Sentence[]) => some.reduce((sum, sentence) => sum + lengthOf(sentence), 0)
  while (sentences.length > 1 && (sizeOf(sentences) > words || sentences.length > most)) {
    const [longest = []] = [...Map.groupBy(sentences, ({ aspect }) => aspect).values()].sort(
      (a, b) => sizeOf(b) - sizeOf(a),
    )
    const last = longest.findLast(({ row }) => !row) ?? longest.at(-1)
    sentences.splice(last ? sentences.indexOf(last) : -1, 1)
  }
  return sentences
}

export function readManuscript(markdown: string, claims: readonly ApprovedClaim[], words: number): Draft {
  const fields = new Map<string, string[]>()
  const sentences: Sentence[] = []
  let aspect: string | undefined
  let columns: string[] | undefined
  const add = (read: Sentence[], opens: boolean) =>
    sentences.push(
      ...read.map((sentence, at) => ({ ...sentence, ...(aspect && { aspect }), ...(opens && at === 0 && { opens }) })),
    )
  for (const line of markdown.split('\n').map((each) => each.trim())) {
    const [, field, value = ''] = /^\W*(ANSWER|OPEN|GAP|CONFLICT|FALSE PREMISE)\b\W*?(?::\**\s*(.*))?$/.exec(line) ?? []
    const heading = /^#{2,}\s+(.+)/.exec(line)?.[1]
    if (!line.startsWith('|')) columns = undefined
    if (field) fields.set(field, [...(fields.get(field) ?? []), value])
    else if (heading) aspect = clip(plain(heading), 120) || aspect
    else if (!line.startsWith('|')) add(readParagraph(line.replace(/^(?:[-*]|\d+\.)\s+/, ''), claims), true)
    else if (columns) add(readRow(line, columns, claims), false)
    else columns = cellsIn(line).map((cell) => clip(plain(cell), 120))
  }
  const listed = (field: string) =>
    (fields.get(field) ?? [])
      .map((each) => clip(plain(each), 500))
      .filter(Boolean)
      .slice(0, 16)
  const [text] = listed('ANSWER')
  const [first] = sentences
  const cited = [...new Set([...idsIn(fields.get('ANSWER')?.[0] ?? '', claims), ...(first?.claims ?? [])])]
  const headings = [...new Set(sentences.flatMap((each) => each.aspect ?? []))].slice(0, 24)
  const pairs = (fields.get('CONFLICT') ?? []).map((pair) => idsIn(`[${pair.match(/c\d+/g)}]`, claims))
  return {
    answered: listed('OPEN').length === 0,
    ...(text && first && { answer: { text, claims: cited.slice(0, maxClaimsPerSentence), sentence: first.text } }),
    ...(fields.has('FALSE PREMISE') && !text && { falsePremise: true }),
    open: listed('OPEN'),
    gaps: listed('GAP'),
    headings,
    sentences: trimmed(sentences, words, maxSentencesPerReport - headings.length - 1),
    disagreements: pairs.flatMap(([a, b]): Draft['disagreements'] => (a && b ? [[a, b]] : [])).slice(0, 16),
  }
}
