// A passage as a tree of salted hashes: its lines, and in each line its sentences and cells. An excerpt puts a part's
// hash in the part's place, and still hashes as the whole passage does.
import { hash } from 'node:crypto'
import type { Hex } from 'viem'
import { z } from 'zod'
import { maxPassageLength, type Passage, passageSchema } from '../evidence/source.ts'
import { type Cell, tablePartSchema } from '../evidence/table.ts'
import { hashSchema } from './fields.ts'

export const saltSchema = z.string().regex(/^[0-9a-f]{32}$/)

const rowSchema = tablePartSchema.shape.rows.element

/** Each part is given with its salt, or by its hash alone. */
const partsOf = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.array(z.union([hashSchema, z.strictObject({ salt: saltSchema, ...shape })])).max(maxPassageLength + 1)

export const excerptSchema = z.strictObject({
  salt: saltSchema,
  ...passageSchema.omit({ text: true, table: true }).shape,
  table: tablePartSchema.omit({ rows: true }).optional(),
  lines: partsOf({
    row: rowSchema.omit({ cells: true }).optional(),
    pieces: partsOf({ text: z.string().max(maxPassageLength) }),
    cells: partsOf({ cell: rowSchema.shape.cells.element }),
  }),
})
/** What a finding, and so a bundle, holds of a passage: what it says of itself, and the parts that are cited. */
export type Excerpt = z.infer<typeof excerptSchema>
type Line = Exclude<Excerpt['lines'][number], Hex>

const sentenceEnd = /(?<=[.!?…؟।]["'”’»)\]]{0,3}\s{1,8})(?=\S)|(?<=[。！？])/u
const cellEnd = /(?<=; | — )/

/** Cuts a line into its sentences, or a row's into its cells. Librarian and researcher must cut alike; an audit need not. */
export function piecesOf(line: string, isRow: boolean): string[] {
  return line.split(isRow ? cellEnd : sentenceEnd)
}

const inOrder = (_: string, value: unknown) =>
  value instanceof Object && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

// RFC 8785 would refuse half a surrogate pair, which a source may well hold.
const digest = (value: object): Hex => `0x${hash('sha256', JSON.stringify(value, inOrder))}`

/** A salt that tells nothing of its parent or its siblings. */
export function saltFor(parent: string, name: string): string {
  return hash('sha256', `${parent}/${name}`).slice(0, 32)
}

const hashPart = (part: Hex | object) => (typeof part === 'string' ? part : digest(part))

function hashLine(line: Hex | Line): Hex {
  return typeof line === 'string'
    ? line
    : digest({ ...line, pieces: line.pieces.map(hashPart), cells: line.cells.map(hashPart) })
}

export function hashExcerpt(excerpt: Excerpt): Hex {
  return digest({ ...excerpt, lines: excerpt.lines.map(hashLine) })
}

/** The places of the pieces and the cells to show, by line. */
export type Showing = ReadonlyMap<number, { pieces: ReadonlySet<number>; cells: ReadonlySet<number> }>

/** `secret` is the passage's own salt, from which all the others follow. It stays out of the excerpt. */
export function excerptOf(passage: Passage, secret: string, showing: Showing = new Map()): Excerpt {
  const { source, index, heading, page, quoted, ocr, text, table } = passage
  const texts = text.split('\n')
  const lines = Array.from({ length: Math.max(texts.length, table?.rows.length ?? 0) }, (_, at) => {
    const shown = showing.get(at)
    const whole = table?.rows[at]
    const line: Line = {
      salt: saltFor(secret, `line ${at}`),
      row: whole && { index: whole.index, label: whole.label, section: whole.section },
      pieces: piecesOf(texts[at] ?? '', table !== undefined).map((piece, place) => {
        const part = { salt: saltFor(secret, `piece ${at} ${place}`), text: piece }
        return shown?.pieces.has(place) ? part : digest(part)
      }),
      cells: (whole?.cells ?? []).map((cell, place) => {
        const part = { salt: saltFor(secret, `cell ${at} ${place}`), cell }
        return shown?.cells.has(place) ? part : digest(part)
      }),
    }
    return shown ? line : hashLine(line)
  })
  const about = table && { index: table.index, caption: table.caption, rowCount: table.rowCount }
  return { salt: saltFor(secret, 'passage'), source, index, heading, page, quoted, ocr, table: about, lines }
}

/** Stands for a cell that is not shown, so that the others keep their places. */
const withheld: Cell = { column: '', text: '' }

/** A sentence, or a row's cell in words, that an excerpt shows. */
export type Piece = { line: Line; piece: Exclude<Line['pieces'][number], Hex> }

/** The pieces of each unbroken stretch. */
export function runsOf({ lines }: Excerpt): Piece[][] {
  const runs: Piece[][] = [[]]
  for (const line of lines) {
    if (typeof line === 'string') runs.push([])
    else {
      for (const piece of line.pieces) {
        if (typeof piece === 'string') runs.push([])
        else runs.at(-1)?.push({ line, piece })
      }
    }
  }
  return runs.filter(({ length }) => length > 0)
}

/**
 * Each unbroken stretch of what an excerpt shows, as a passage of its own, so that no quote can be made to reach across
 * what is left out.
 */
export function stretchesOf(excerpt: Excerpt): Passage[] {
  const { salt: _, lines: __, table, ...about } = excerpt
  return runsOf(excerpt).map((run) => {
    const byLine = Map.groupBy(run, ({ line }) => line)
    const rows = [...byLine.keys()].flatMap(({ row, cells }) =>
      row ? [{ ...row, cells: cells.map((part) => (typeof part === 'string' ? withheld : part.cell)) }] : [],
    )
    const texts = [...byLine.values()].map((pieces) => pieces.map(({ piece }) => piece.text).join(''))
    return { ...about, text: texts.join('\n').trimEnd(), table: table && { ...table, rows } }
  })
}

/** The same excerpt, showing only the pieces and the cells that are `kept`. */
export function cutDown(excerpt: Excerpt, kept: ReadonlySet<object>): Excerpt {
  const lines = excerpt.lines.map((line) => {
    if (typeof line === 'string') return line
    const pieces = line.pieces.map((part) => (typeof part === 'string' || kept.has(part) ? part : digest(part)))
    const cells = line.cells.map((part) => (typeof part === 'string' || kept.has(part.cell) ? part : digest(part)))
    return pieces.every((part) => typeof part === 'string') ? hashLine(line) : { ...line, pieces, cells }
  })
  return { ...excerpt, lines }
}
