// What Word and PDF files have in common. Lengths are in points.
import { type Line, type Table, tamed, textOf, withoutMarks } from '@scholar-swarm/sdk/report'

/** A4. */
export const page = { width: 595.3, height: 841.9, margin: 68 }
export const colours = { ink: '1D2127', soft: '59616D', accent: '1C5AA6', card: 'F3F1EC', rule: 'C9C5BC' }
/** Points to each unit of a chart's drawing. */
export const chartScale = 0.8

const textWidth = page.width - 2 * page.margin
const letterWidth = 5.8
const cellPadding = 28
/** Past this many letters, a column's name wraps. */
const maxNameLength = 32

/** A stretch of a line that looks the same throughout, or one citation. */
export type Piece = { text: string; mark?: number; isStrong?: boolean; isAside?: boolean; href?: string }

export function piecesOf(spans: Line, look: Omit<Piece, 'text'> = {}): Piece[] {
  // XML has no way to hold these.
  const written = (text: string) => tamed(text.toWellFormed()).replace(/[\ufffe\uffff]/g, '')
  return spans.flatMap((span): Piece | Piece[] => {
    if (typeof span === 'string') return { ...look, text: written(span) }
    if (span.type === 'fact') return { ...look, text: written(span.text) }
    if (span.type === 'cite') return span.marks.map((mark) => ({ text: '', mark }))
    if (span.type === 'label') return { ...look, text: `${written(span.text)}: `, isStrong: true }
    if (span.type === 'link') return piecesOf(span.text, { ...look, href: span.href })
    return piecesOf(span.text, { ...look, [span.type === 'aside' ? 'isAside' : 'isStrong']: true })
  })
}

/** A quote keeps its line breaks, so each of its lines is a paragraph. */
export const linesOf = (quote: Line): Line[] =>
  textOf(quote)
    .split('\n')
    .filter((each) => each.trim())
    .map((each) => [each])

export const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u

/**
 * Whether some lines run from right to left. In a report that does, one such letter is enough, since a sentence may open
 * with a foreign name. In any other, the first letter decides.
 */
export function directionIn(title: string): (...lines: Line[]) => boolean {
  const letters = title.match(/\p{L}/gu) ?? []
  const isReportSo = letters.filter((letter) => rightToLeft.test(letter)).length * 3 > letters.length
  return (...lines) => {
    const text = textOf(lines.flat())
    return rightToLeft.test(isReportSo ? text : (/\p{L}/u.exec(text)?.[0] ?? ''))
  }
}

/** A table is as wide as the text, and each column's share is by its need. Where that is too little, the widest give way. */
export function columnWidths({ columns, rows }: Table): number[] {
  const lengthOf = (cell: Line = []) => textOf(withoutMarks(cell)).replace(/[\u2e80-\uffef]/g, '..').length
  const needs = columns.map((name, at) => {
    const longest = Math.max(Math.min(lengthOf(name), maxNameLength), ...rows.map((cells) => lengthOf(cells[at])))
    return longest * letterWidth + cellPadding
  })
  let [room, most] = [textWidth, textWidth]
  for (const [at, need] of needs.toSorted((a, b) => a - b).entries()) {
    most = room / (needs.length - at)
    if (need > most) break
    room -= need
  }
  const widths = needs.map((need) => Math.min(need, most))
  const total = widths.reduce((sum, width) => sum + width, 0)
  return widths.map((width) => Math.floor((width * textWidth) / total))
}

/** A table of no more rows than this is kept on one page. */
export const maxUnbrokenRows = 8
