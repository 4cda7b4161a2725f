import { type Cell, maxPassageLength, type Row, writeAmount } from '@scholar-swarm/sdk'
import { endsSentence, shorten } from '../clean.ts'
import type { Block, Cut } from '../content.ts'
import { UnreadableError } from '../errors.ts'
import { maxCells } from '../grid.ts'
import { contextsOf } from './context.ts'
import { numberLanguage } from './locale.ts'
import { readGrid, type Table } from './table.ts'

/** A wide row becomes several lines, each with the row's label, so that any figure can be quoted with it. */
const lineLength = 800
/** Rows are gathered until a passage is this long. */
const passageLength = 1200
const maxRowsInPassage = 100
const maxNameLength = 200

/** For the tables of one file. Each cell is written out with its column's name, so the names count too. */
const maxCharacters = 500_000_000

/** Cuts text that is too long for one passage. */
type Split = (text: string) => Iterable<string>

/** A cell as it is written, with the scale and unit that the table gives it. */
function shown({ column, text, value, unit, scale }: Cell): string {
  if (value === undefined || !(unit || scale) || !/\d/.test(text) || /\p{L}/u.test(text)) return text
  const hasUnit = !unit || /[%\p{Sc}]/u.test(text) || (/\p{L}$/u.test(unit) && column.includes(unit))
  const isSign = !hasUnit && /\p{Sc}$/u.test(unit)
  const after = writeAmount({ value: '1', scale, unit: hasUnit || isSign ? undefined : unit }).slice(1)
  const signed = isSign ? text.replace(/^[-−–]?/, (minus) => minus + unit) : text
  // A note's raised mark stays last.
  return signed.replace(/[⁰⁴-⁹¹²³]*$/, (mark) => after + mark)
}

/** Writes a row so that it can be understood alone: `Current assets — Cash — 2019: $36,092 million; 2018: …`. */
function linesOf(row: Row, isRecords: boolean, split: Split): { text: string; row: Row }[] {
  const section = row.section ? `${shorten(row.section, 200)} — ` : ''
  const label = shorten(row.label, 250)
  const named = (cell: Cell) => (cell.column ? `${shorten(cell.column, maxNameLength)}: ${shown(cell)}` : shown(cell))
  const parts: { text: string; cells: Cell[] }[] = []
  const cells = row.cells.flatMap((cell) =>
    cell.text.length > passageLength ? Array.from(split(cell.text), (text) => ({ ...cell, text })) : cell,
  )
  for (const cell of cells) {
    const [last, text] = [parts.at(-1), named(cell)]
    if (last && last.text.length + text.length < lineLength && last.cells.length < 100) {
      last.text += `; ${text}`
      last.cells.push(cell)
    } else {
      const isLabelled = label && (last || !isRecords || !row.label.startsWith(cell.text.slice(0, 1)))
      parts.push({ text: section + (isLabelled ? label + (cell.column ? ' — ' : ': ') : '') + text, cells: [cell] })
    }
  }
  if (parts.length === 0) parts.push({ text: section + label, cells: [] })
  return parts.map(({ text, cells }) => ({
    text: shorten(endsSentence(text) ? text : `${text}.`, maxPassageLength),
    row: parts.length > 1 ? { ...row, cells } : row,
  }))
}

function cutTable({ caption, rows, isRecords }: Table, index: number, split: Split): Cut[] {
  const cuts: Cut[] = []
  for (const { row: whole, page } of rows) {
    for (const { text, row } of linesOf(whole, isRecords, split)) {
      const last = cuts.at(-1)
      const hasRoom =
        last?.table && last.text.length + text.length < passageLength && last.table.rows.length < maxRowsInPassage
      if (hasRoom && last.page === page) {
        last.text += `\n${text}`
        last.table?.rows.push(row)
      } else {
        cuts.push({
          text,
          ...(page && { page }),
          table: { index, ...(caption && { caption }), rowCount: rows.length, rows: [row] },
        })
      }
    }
  }
  return cuts
}

function checkSize(blocks: readonly Block[]): void {
  let [cells, characters] = [0, 0]
  for (const { grid: { rows } = { rows: [] } } of blocks) {
    const nameLengths = rows[0]?.cells.map(({ length }) => Math.min(length, maxNameLength)) ?? []
    for (const row of rows) {
      for (const [at, { length }] of row.cells.entries()) {
        cells += Number(length > 0)
        characters += length && length + (nameLengths[at] ?? 0)
      }
    }
  }
  if (cells <= maxCells && characters <= maxCharacters) return
  const limit = cells > maxCells ? `${maxCells / 1e6} million cells` : `${maxCharacters / 1e6} million characters`
  throw new UnreadableError(`Its tables have more than the limit of ${limit}.`, 'Split it into parts.')
}

/** Returns a function that cuts the table at a position among a document's blocks, to be called for each in order. */
export function tableCutter(blocks: readonly Block[], split: Split, written?: string): (position: number) => Cut[] {
  if (!blocks.some(({ grid }) => grid)) return () => []
  checkSize(blocks)
  const contexts = contextsOf(blocks)
  const language = numberLanguage(blocks, written)
  let count = 0
  let note: string | undefined
  return (position) => {
    const [grid, context] = [blocks[position]?.grid, contexts.get(position)]
    if (!grid || !context) return []
    const cuts: Cut[][] = []
    let lines: string[] = []
    const flush = () => {
      if (lines.length > 0) cuts.push(Array.from(split(lines.join('\n')), (text) => ({ text })))
      lines = []
    }
    const read = readGrid(grid, context.isSibling && note ? { ...context, note, isDistant: false } : context, language)
    note = read.note
    for (const part of read.parts) {
      if (typeof part === 'string') lines.push(part)
      else {
        flush()
        cuts.push(cutTable(part, count++, split))
      }
    }
    flush()
    return cuts.flat()
  }
}
