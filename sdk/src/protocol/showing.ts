// What a researcher's node shows of the passages that its claims cite: the least that proves them.
import { type Cited, citedBy, identifiesRow, recite } from '../evidence/cited.ts'
import { cellOf } from '../evidence/exact.ts'
import type { Tally } from '../evidence/figure.ts'
import { findQuote } from '../evidence/quote.ts'
import type { Passage, PassageRef } from '../evidence/source.ts'
import type { Claim } from '../evidence/work.ts'
import { piecesOf, type Showing } from './excerpt.ts'

type Shown = Map<number, { pieces: Set<number>; cells: Set<number> }>

/** The cell that a figure is read from, or that a tally's query looks at first. */
function cellCited({ quote, figure }: Cited<unknown>, passage: Passage, tally: Tally | undefined) {
  const rows = passage.table?.rows ?? []
  if (figure) {
    const found = cellOf(figure, quote, passage)
    return found && { ...found, line: rows.indexOf(found.row) }
  }
  const line = passage.text.split('\n').findIndex((text) => tally && findQuote(quote, text))
  const row = rows[line]
  const wanted = (tally?.query.column ?? tally?.query.where[0]?.column)?.toLowerCase()
  const cell = row?.cells.find(({ column }) => column.toLowerCase() === wanted) ?? row?.cells[0]
  return row && cell && { row, cell, line }
}

function lineIn(shown: Shown, at: number) {
  const line = shown.get(at) ?? { pieces: new Set<number>(), cells: new Set<number>() }
  shown.set(at, line)
  return line
}

function showQuote(shown: Shown, quote: string, { text, table }: Passage): void {
  const found = findQuote(quote, text)
  if (!found) return
  let start = 0
  for (const [at, line] of text.split('\n').entries()) {
    for (const [place, piece] of piecesOf(line, table !== undefined).entries()) {
      if (start < found.end && found.start < start + piece.length) lineIn(shown, at).pieces.add(place)
      start += piece.length
    }
    start++
  }
}

/** Notes what proves one place of a claim, and gives its quote: for a cell, only that cell's words. */
function show(shown: Shown, cited: Cited<PassageRef>, passage: Passage, claim: Claim): string {
  const held = cellCited(cited, passage, claim.tally)
  if (!held) {
    showQuote(shown, cited.quote, passage)
    return cited.quote
  }
  const { row, cell } = held
  const line = lineIn(shown, held.line)
  // A cell that the claim itself spells out gives nothing away.
  for (const [place, each] of row.cells.entries()) {
    if (each === cell || identifiesRow(each, claim.text)) line.cells.add(place)
  }
  const pieces = piecesOf(passage.text.split('\n')[held.line] ?? '', true)
  const headed = [...pieces.keys()].filter((at) => pieces[at]?.startsWith(`${cell.column}: `))
  const place =
    headed[row.cells.filter(({ column }) => column === cell.column).indexOf(cell)] ??
    pieces.findIndex((piece) => findQuote(cell.text, piece))
  const words = pieces[place]?.replace(/(?:; | — |\.)$/, '')
  if (words) line.pieces.add(place)
  else for (const at of pieces.keys()) line.pieces.add(at)
  return words ?? cited.quote
}

/** Cuts the quote of each cell down to that cell, and says what must be shown of each passage. */
export function narrow(
  claims: readonly Claim[],
  passageOf: (ref: PassageRef) => Passage | undefined,
): { claims: Claim[]; showing: Map<Passage, Showing> } {
  const showing = new Map<Passage, Shown>()
  const narrowed = claims.flatMap((claim) => {
    const places = new Map<Cited<PassageRef>, Cited<PassageRef>>()
    for (const cited of claim.calculation?.operands ?? citedBy(claim)) {
      const passage = passageOf(cited.passage)
      const shown: Shown = (passage && showing.get(passage)) ?? new Map()
      if (passage) showing.set(passage, shown)
      places.set(cited, { quote: passage ? show(shown, cited, passage, claim) : cited.quote, passage: cited.passage })
    }
    // A calculation's own place is that of its first operand.
    return recite(claim, (cited) => places.get(cited) ?? places.values().next().value) ?? []
  })
  return { claims: narrowed, showing }
}
