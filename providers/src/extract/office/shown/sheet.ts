import type { Block, Parsed } from '../../content.ts'
import { UnreadableError } from '../../errors.ts'
import { maxCells } from '../../grid.ts'
import type { StyledRow } from '../../tables/emphasis.ts'
import { sheetBlocks } from '../../tables/sheet.ts'
import type { Omissions } from './omissions.ts'
import { marginBlocks, type Piece, pageNumber, paragraphPieces, settled } from './paragraphs.ts'
import { isAllBold, type Run, shownText } from './runs.ts'

/** Excel's own limits. */
export const maxColumns = 16_384
export const maxRows = 1_048_576
/** A title may be merged across the whole sheet, but no table is so wide that it needs more of it. */
const maxMergedColumns = 100

export type Place = { row: number; column: number }

export function checkCellCount(count: number): void {
  if (count > maxCells)
    throw new UnreadableError(
      `A sheet has more than the limit of ${maxCells / 1e6} million cells.`,
      'Split it into parts.',
    )
}

/** One sheet of a workbook, which its reader fills in any order. */
export class Sheet {
  name: string
  readonly hiddenRows = new Set<number>()
  readonly hiddenColumns = new Set<number>()
  /** What floats over the cells: text boxes, diagrams and charts. */
  readonly floating: Piece[] = []
  /** Its printed header and footer. */
  readonly margins: Piece[] = []
  readonly #rows: (StyledRow | undefined)[] = []
  readonly #merges: [Place, Place][] = []
  readonly #omissions: Omissions
  #size = 0

  constructor(name: string, omissions: Omissions) {
    this.name = name
    this.#omissions = omissions
  }

  set(place: Place, runs: readonly Run[]): void {
    if (!runs.some(({ text }) => text)) return
    this.#put(place, shownText(runs, this.#omissions).replace(/(?<=\d)\s*\n\s*(?=\d)/g, '; '), isAllBold(runs))
  }

  /** Puts the text of a control, such as a check box, before that of the cell under it. */
  addControl(place: Place, text: string): void {
    const under = this.#rows[place.row]?.cells[place.column] ?? ''
    this.#put(place, `${text} ${/^(?:TRUE|FALSE)$/.test(under) ? '' : under}`, false)
  }

  merge(from: Place, to: Place): void {
    this.#merges.push([from, to])
  }

  /** Takes a header or a footer in Excel's notation, in which `&` starts a code. */
  addMargin(coded: string): void {
    const runs: Run[] = []
    let [isStruck, rise] = [false, 0]
    for (const [part, code] of coded.matchAll(/&("[^"]*"|\d+|K.{6}|.)|[^&]+/gs)) {
      if (code === 'S') isStruck = !isStruck
      else if (code === 'X') rise = 1 - rise
      else if (code && 'LCR'.includes(code)) [isStruck, rise] = [false, 0]
      const stands = { '&': '&', P: pageNumber, N: pageNumber, L: '\n\n', C: '\n\n', R: '\n\n' }[code ?? '']
      runs.push({ text: code ? (stands ?? '') : part, isStruck, rise })
    }
    this.margins.push(...paragraphPieces(runs, this.#omissions))
  }

  #put({ row, column }: Place, text: string, isBold: boolean): StyledRow | undefined {
    if (!(row >= 0 && row < maxRows && column >= 0 && column < maxColumns)) return undefined
    checkCellCount(++this.#size)
    const target = this.#rows[row] ?? { cells: [], isMerged: false }
    this.#rows[row] = target
    target.cells[column] = text
    if (isBold) target.bold ??= []
    if (target.bold) target.bold[column] = isBold
    return target
  }

  #fillMerges(): void {
    for (const [from, to] of this.#merges) {
      const { cells, bold } = this.#rows[from.row] ?? {}
      const [text, last] = [cells?.[from.column], Math.min(to.column, from.column + maxMergedColumns)]
      for (let row = from.row; text && row <= Math.min(to.row, this.#rows.length - 1); row++) {
        for (let column = from.column; this.#rows[row] && column <= last; column++) {
          const filled = this.#put({ row, column }, text, bold?.[from.column] === true)
          if (filled && last > from.column) filled.isMerged = true
        }
      }
    }
  }

  /** The tables in the cells that show. A row that is hidden or struck out leaves no gap. */
  tables(): Block[] {
    this.#fillMerges()
    const { hiddenRows, hiddenColumns } = this
    const shown = <Item>(items: Item[]) =>
      hiddenColumns.size > 0 ? items.filter((_, at) => !hiddenColumns.has(at)) : items
    const rows: StyledRow[] = []
    for (const [at, row] of this.#rows.entries()) {
      const all = Array.from(row?.cells ?? [], (cell) => cell ?? '')
      const cells = hiddenRows.has(at) ? [] : shown(all)
      if (cells.length < all.length && cells.join('') !== all.join('')) this.#omissions.add('cells')
      if (hiddenRows.has(at) || (row && !cells.some(Boolean))) continue
      const isData =
        row?.cells.some((cell, column) => column > 0 && (cell === '' || hiddenColumns.has(column))) && !row.isMerged
      rows.push({ ...row, cells, isData, ...(row?.bold && { bold: shown(Array.from(row.bold, Boolean)) }) })
    }
    return rows.some(({ cells }) => cells.length > 0) ? sheetBlocks(rows, { isWorkbook: true }) : []
  }
}

/** Each sheet under its name. A header or a footer that several share is read once. */
export function workbookOf(sheets: readonly Sheet[], omissions: Omissions): Parsed {
  const seen = new Set<string>()
  const blocks = sheets.flatMap((sheet) => {
    const body = [...sheet.tables(), ...settled(sheet.floating)]
    return body.length > 0 ? [{ text: sheet.name, level: 1 }, ...body, ...marginBlocks(sheet.margins, seen)] : []
  })
  return { blocks, warnings: omissions.warnings }
}
