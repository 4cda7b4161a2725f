import { cleanLine } from '../clean.ts'
import type { Line } from './lines.ts'

/** The size and font of ordinary text, and the words that the document uses. */
export type Style = { size: number; font?: string; words: Set<string> }

const amountOf = (lines: readonly Line[]) => lines.reduce((sum, line) => sum + line.text.length, 0)

function commonest<Key>(lines: readonly Line[], keyOf: (line: Line) => Key): Key | undefined {
  const amounts = [...Map.groupBy(lines, keyOf)].map(([key, group]) => ({ key, amount: amountOf(group) }))
  return amounts.sort((a, b) => b.amount - a.amount)[0]?.key
}

function typeOf(lines: readonly Line[]): Pick<Style, 'size' | 'font'> {
  return {
    size: commonest(lines, (line) => Math.round(line.size * 10) / 10) ?? 0,
    font: commonest(lines, (line) => line.font),
  }
}

export function documentStyle(lines: readonly Line[]): Style {
  const words = new Set<string>()
  for (const { text } of lines) {
    const lower = cleanLine(text).toLowerCase()
    for (const word of lower.match(/\p{L}+(?:-\p{L}+)?/gu) ?? []) words.add(word)
  }
  return { ...typeOf(lines), words }
}

export function isBodySize(line: Line, style: Style): boolean {
  return Math.abs(line.size / style.size - 1) < 0.04
}

/** An appendix or an attachment may be set in a type of its own. */
export function pageStyle(lines: readonly Line[], style: Style): Style {
  const prose = lines.filter((line) => line.text.length > 60 && line.cells.length < 3)
  const usual = prose.filter((line) => line.font === style.font && isBodySize(line, style))
  return prose.length >= 4 && usual.length * 10 < prose.length ? { ...style, ...typeOf(prose) } : style
}

export function isLarge(line: Line, style: Style): boolean {
  return line.size > style.size * 1.08
}

/** Whether a whole line is larger than ordinary text, or in another font: bold, as a rule, or italic. */
export function standsOut(line: Line, style: Style): boolean {
  return isLarge(line, style) || (line.font !== undefined && line.font !== style.font && line.lead === undefined)
}
