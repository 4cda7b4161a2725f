// What every report is made of, whatever it is then rendered to. Browsers load it.

/** All text is plain text. The renderers escape it. */
export type Span =
  /** The product's own wording, which a later release may change. */
  | string
  /** Words or figures from the signed evidence. An audit holds a report to these exactly, and in their order. */
  | { type: 'fact'; text: string }
  /** The marks of the notes that a statement rests on. An audit holds a report to these too. */
  | { type: 'cite'; marks: number[] }
  /** `aside` is small print, and `mark` is the quoted part of a passage. */
  | { type: 'strong' | 'aside' | 'mark'; text: Line }
  | { type: 'link'; href: string; text: Line }
  /** Says what kind of statement follows. */
  | { type: 'label'; kind: string; text: string }

export type Line = Span[]

export type Item = { text: Line; items?: Item[] }

export type Table = { type: 'table'; columns: Line[]; rows: Line[][] }

/** All of it is fact. Markdown leaves it out, since a table has the same figures, with their marks. */
export type Chart = {
  type: 'chart'
  title: string
  /** With its scale. */
  unit: string
  over: 'periods' | 'subjects'
  /** Each value is an exact decimal. */
  points: { label: string; value: string }[]
}

export type Block =
  | { type: 'heading'; level: 2 | 3; text: Line }
  | { type: 'paragraph'; text: Line; look?: 'headline' | 'caveat' }
  | { type: 'list'; items: Item[] }
  | Table
  | Chart
  /** It keeps its line breaks. */
  | { type: 'quote'; text: Line }
  | { type: 'group'; look: 'answer' | 'appendix' | 'footer'; blocks: Block[] }
  /** Folded away in the page, and left out of Markdown. */
  | { type: 'details'; summary: Line; blocks: Block[] }

export type Document = {
  title: string
  /** A BCP 47 tag. */
  language: string
  blocks: Block[]
  /** What each mark opens in the page. Markdown leaves these out. */
  notes: { mark: number; blocks: Block[] }[]
}

type Part = Span | Line | false | undefined

const lineOf = (parts: Part[]): Line => parts.flatMap((part) => part || [])

/**
 * Wording with spans in it. Empty parts are left out.
 *
 * @example line`${fact(yes)} of ${fact(panel)} critics agreed.${cite(1, 2)}`
 */
export function line(wording: TemplateStringsArray, ...parts: Part[]): Line {
  return lineOf(wording.flatMap((words, at) => [words, parts[at]]))
}

/** Joins the parts that are not empty. */
export function joined(parts: Part[], between: string): Line {
  const lines = parts.map((part) => lineOf([part])).filter(({ length }) => length > 0)
  return lines.flatMap((each, at) => (at > 0 ? [between, ...each] : each))
}

export const fact = (value: string | number): Span => ({ type: 'fact', text: `${value}` })
export const cite = (...marks: number[]): Line => (marks.length > 0 ? [{ type: 'cite', marks }] : [])
export const strong = (...parts: Part[]): Span => ({ type: 'strong', text: lineOf(parts) })
export const aside = (...parts: Part[]): Span => ({ type: 'aside', text: lineOf(parts) })

export const heading = (level: 2 | 3, ...parts: Part[]): Block => ({ type: 'heading', level, text: lineOf(parts) })
export const paragraph = (...parts: Part[]): Block => ({ type: 'paragraph', text: lineOf(parts) })

/** No block, if there is no item. */
export function list(items: (Item | Line)[]): Block[] {
  const all = items.map((item) => (Array.isArray(item) ? { text: item } : item))
  return all.length > 0 ? [{ type: 'list', items: all }] : []
}

/** No block, if there is nothing to head. */
export function section(title: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? [heading(2, title), ...blocks] : []
}

/** No block, if there is nothing in it. */
export function group(look: 'answer' | 'appendix' | 'footer', blocks: Block[]): Block[] {
  return blocks.length > 0 ? [{ type: 'group', look, blocks }] : []
}

/** A line's words, with no markup. */
export function textOf(spans: Line): string {
  const wordsOf = (span: Span): string => {
    if (typeof span === 'string') return span
    if (span.type === 'cite') return ` [${span.marks.join(', ')}]`
    if (span.type === 'label') return `${span.text}: `
    return span.type === 'fact' ? span.text : textOf(span.text)
  }
  return spans.map(wordsOf).join('')
}

export const withoutMarks = (spans: Line): Line =>
  spans.filter((span) => typeof span === 'string' || span.type !== 'cite')

/** Spaces for everything that could steer a terminal or reverse the text. */
export function tamed(text: string): string {
  return text.replace(/[\p{Cc}\s\u202a-\u202e\u2066-\u2069]+/gu, ' ')
}
