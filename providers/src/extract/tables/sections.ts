import { shorten } from '../clean.ts'
import { type GridRow, isEntry, soleText } from '../grid.ts'
import { withoutMarks } from './header.ts'
import { isOnlyNote } from './notes.ts'
import { isOnlyTime } from './periods.ts'

/** A row of values, with the section rows that it stands under, outermost first. */
export type BodyRow = GridRow & { label: string; sections: string[]; note?: string }

type Section = { name: string; written: string; indent?: number; rows: number; rowIndent?: number; hadInner?: boolean }

const maxDepth = 4
const maxSectionLength = 200
/** Indents that differ by less, in multiples of the font size, are the same. */
const indentStep = 0.3

const total = /^(?:(?:sub-?|grand )?totals?|gesamt|summe|insgesamt|итого|всего|合计)(?!\p{L})|\b(?:sub)?total$/iu

function wordsOf(text: string): string[] {
  const words =
    text
      .toLowerCase()
      .replace(/\([^()]*\)/g, '')
      .match(/\p{L}{3,}/gu) ?? []
  return words.map((word) => word.replace(/s$/, '')).filter((word) => !/^(?:total|and|from|the|flow|net)$/.test(word))
}

/** Whether a row sums a section by its name: "Total current assets", "Net cash used in investing activities". */
function sums(label: string, { name }: Section): boolean {
  const [own, ofSection] = [wordsOf(label), wordsOf(name)]
  const hasAll = ofSection.length > 0 && ofSection.every((word) => own.includes(word))
  return hasAll && (total.test(label) || /^net\b/i.test(label) || own.length === ofSection.length)
}

/** Capitals stand above small letters, a period above a topic, and a heading above one that ends in a colon. */
function rank({ written }: Pick<Section, 'written'>): number {
  if (isOnlyTime(written)) return 0
  return (written === written.toUpperCase() ? 1 : 3) + (written.endsWith(':') ? 1 : 0)
}

function holds(outer: Section, inner: Section): boolean {
  if (outer.rows === 0 && !outer.hadInner) return true
  const step = (inner.indent ?? 0) - (outer.indent ?? 0)
  // A centred heading is set in further than anything under it.
  if (Math.abs(step) > indentStep && Math.abs(step) < 5) return step > 0
  return rank(outer) < rank(inner)
}

function open(sections: Section[], written: string, indent: number | undefined): void {
  const section = { name: written.replace(/ ?[:—–-]$/, ''), written, indent, rows: 0 }
  for (
    let last = sections.at(-1);
    last && (!holds(last, section) || sections.length >= maxDepth);
    last = sections.at(-1)
  )
    sections.pop()
  const outer = sections.at(-1)
  if (outer) outer.hadInner = true
  sections.push(section)
}

/** Ends the sections whose rows were set in, once a row is set out again. */
function closeByIndent(sections: Section[], indent: number): void {
  for (let last = sections.at(-1); last?.rowIndent !== undefined; last = sections.at(-1)) {
    const own = last.indent ?? 0
    if (last.rowIndent - own < indentStep || indent - own > indentStep) return
    sections.pop()
  }
}

/**
 * Gives each row of values its label and its sections. A row of text that heads nothing is a remark.
 * A section ends at its total, at the next of its rank, or where the labels are set out again.
 */
export function readBody(rows: readonly GridRow[], hasSections: boolean): { body: BodyRow[]; remarks: string[] } {
  const body: BodyRow[] = []
  const remarks: string[] = []
  const sections: Section[] = []
  const textOf = ({ cells, isHeading }: GridRow) => {
    const text = soleText(cells)
    if (!text || isHeading === false || (!cells[0] && isEntry(text))) return undefined
    // Among records, a row with one value is a record with gaps, unless it is set or written as a heading or a note.
    return hasSections || isHeading || (cells[0] && (/:(?: |$)/.test(text) || text.length > 80)) ? text : undefined
  }
  const lastValues = rows.findLastIndex((row) => !textOf(row))
  let note: string | undefined
  for (const [position, row] of rows.entries()) {
    const text = textOf(row)
    if (text) {
      if (position > lastValues || text.length > maxSectionLength) remarks.push(text)
      else if (isOnlyNote(text)) note = text
      // Typeset balance sheets have this line, which has no figures and heads nothing.
      else if (/^(?:commitments(?:,| and) contingenc|contingencies and commitments)/i.test(text)) remarks.push(text)
      else open(sections, withoutMarks(text), row.indent)
      continue
    }
    const written = withoutMarks(shorten(row.cells[0] ?? '', 500)).replace(/(?: ?\.){2,}$| \.$|:$/, '')
    const summed = sections.findLastIndex((section) => (section.rows > 0 || section.hadInner) && sums(written, section))
    if (summed >= 0) sections.length = summed + 1
    else if (written && row.indent !== undefined && !/^totals?$/i.test(written)) closeByIndent(sections, row.indent)
    const inner = sections.at(-1)
    const isBareTotal = !written && hasSections && body.length > 1 && row.cells.every((cell) => !cell || isEntry(cell))
    const label = isBareTotal ? `Total ${inner?.name ?? ''}`.trim() : written
    body.push({ ...row, label, sections: sections.map(({ name }) => name), ...(note && { note }) })
    if (!inner) continue
    const isTotal =
      summed >= 0 ||
      (inner.rows > (/^totals?$/i.test(label) ? 0 : 1) && !inner.hadInner && (isBareTotal || total.test(label)))
    inner.rows++
    inner.rowIndent ??= row.indent
    // Under "Total current assets" the sections go on, but not under a total that the section's name does not explain.
    if (isTotal && (summed >= 0 || !isOnlyTime(inner.name))) sections.pop()
  }
  return { body, remarks }
}
