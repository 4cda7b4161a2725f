import { cleanLine, endsSentence } from '../../clean.ts'
import type { Block, Parsed } from '../../content.ts'
import { gapMark, type Omissions } from './omissions.ts'
import { isAllBold, type Run, shownText } from './runs.ts'

/** A block while its document is being read. `isNote` marks a footnote's text, which follows what cites it. */
export type Piece = Block & { isBold?: boolean; isNote?: boolean }

type Setting = {
  level?: number
  /** Its automatic number, or its box. */
  label?: string
  /** In a table a number may be all that a cell shows. */
  isInCell?: boolean
}

/** Word measures in twentieths of a point. */
export const cmPerTwip = 2.54 / 1440

/** The title stands above all headings. */
export const titleLevel = 1
export const headingLevel = (rank: number) => titleLevel + rank

/** The level of a paragraph style, by its built-in name, or else by its place in the outline, counted from 0. */
export function levelOfStyle(name: string, outline: number | undefined): number | undefined {
  if (/^title$/i.test(name)) return titleLevel
  const rank = outline === undefined ? Number(/^heading ?(\d)$/i.exec(name)?.[1]) : outline + 1
  return rank >= 1 && rank <= 9 ? headingLevel(rank) : undefined
}

/** A table of contents only repeats the headings, each with a page number that would read as a figure. */
export const isContentsStyle = (name: string) => /^(?:toc|contents) ?\d$/i.test(name)

/**
 * A paragraph's blocks. A line break starts a new one, unless it falls within a sentence or a heading.
 * One whose text was all left out gives an empty block, which tells a table that its cell was not blank.
 */
export function paragraphPieces(runs: readonly Run[], omissions: Omissions, setting: Setting = {}): Piece[] {
  const { level, label, isInCell } = setting
  const lines: string[] = []
  for (const line of shownText(runs, omissions)
    .split(/[\n\v]/)
    .map(cleanLine)) {
    const last = lines.at(-1)
    if (last && line && (level || (!endsSentence(last) && /^\p{Ll}/u.test(line)))) lines[lines.length - 1] += ` ${line}`
    else if (line && line !== gapMark) lines.push(line)
  }
  if (label && (lines[0] || (isInCell && runs.length === 0))) lines[0] = cleanLine(`${label} ${lines[0] ?? ''}`)
  if (lines.length === 0 && runs.some(({ text }) => text.trim())) return [{ text: '' }]
  const isBold = isAllBold(runs)
  return lines.map((text) => ({ text, ...(level && { level }), ...(isBold && { isBold }) }))
}

export function asNotes(pieces: readonly Piece[]): Piece[] {
  return pieces.map(({ text, grid }) => ({ text: text.replace(/^[.)] /, ''), ...(grid && { grid }), isNote: true }))
}

/** Plain blocks. A note waits for a sentence to end, so that it never parts a table from what introduces it. */
export function settled(pieces: readonly Piece[]): Block[] {
  const blocks: Block[] = []
  let notes: Block[] = []
  for (const { isBold: _, isNote, ...block } of pieces) {
    if (!block.text && !block.grid) continue
    if (isNote) {
      notes.push(block)
      continue
    }
    const last = blocks.at(-1)
    if (notes.length > 0 && !block.grid && (block.level || last?.grid || /[.!?。]\W?$/.test(last?.text ?? ''))) {
      for (const note of notes) blocks.push(note)
      notes = []
    }
    blocks.push(block)
  }
  return blocks.concat(notes)
}

/** Stands for a page number while a header or a footer is read. */
export const pageNumber = '\uFFFC'

/** What headers or footers say, each line once, and without the page's number. */
export function marginBlocks(pieces: readonly Piece[], seen = new Set<string>()): Block[] {
  const numbered =
    /(?:\b(?:page|seite|página|pagina|pg?\.|s\.)|стр\.?|страница)? ?\uFFFC(?: ?(?:\p{L}{1,3}|\/) ?\uFFFC)?/giu
  const unnumbered = (text: string) =>
    text.includes(pageNumber) ? cleanLine(text.replace(numbered, ' ')).replace(/^[-–—|·•, ]+|[-–—|·•, ]+$/g, '') : text
  return pieces.flatMap(({ grid, ...piece }) => {
    const text = unnumbered(piece.text)
    if (seen.has(text) || !/[\p{L}\d]/u.test(text)) return []
    seen.add(text)
    if (!grid) return { text }
    return { text, grid: { ...grid, rows: grid.rows.map((row) => ({ ...row, cells: row.cells.map(unnumbered) })) } }
  })
}

type Stories = { body: readonly Piece[]; headers: readonly Piece[]; footers: readonly Piece[] }

/** A text document. Its title is the main heading that it opens with. */
export function textDocument({ body, headers, footers }: Stories, omissions: Omissions): Parsed {
  const blocks = settled(body)
  const [{ text, level: top } = {}, ...rest] = blocks
  const isTitle = top !== undefined && top <= 2 && rest.every(({ level }) => level === undefined || level > top)
  const seen = new Set(isTitle && text ? [text] : [])
  const opening = blocks.splice(0, Number(isTitle))
  return {
    title: isTitle ? text : undefined,
    blocks: [...opening, ...marginBlocks(headers, seen), ...blocks, ...marginBlocks(footers, seen)],
    warnings: omissions.warnings,
  }
}
