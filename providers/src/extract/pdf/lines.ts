import { superscript } from '../clean.ts'
import { isRaisedOver, raisedText } from './raised.ts'
import type { Run } from './run.ts'

/** Runs on one baseline. They are merged into one cell unless a wide gap parts them. */
export type Line = Run & { cells: Run[] }

/** In multiples of the font size. */
const wordGap = 0.12
const cellGap = 0.95

const hasLetter = (run: Run) => /\p{L}/u.test(run.text)

function fontsOf(cells: readonly Run[]): Pick<Run, 'font' | 'lead'> {
  const font = cells.find(hasLetter)?.font
  const change = cells.find((cell) => cell.lead !== undefined || (cell.font !== font && hasLetter(cell)))
  if (!change) return { font, lead: undefined }
  const before = cells.slice(0, cells.indexOf(change)).map(({ text }) => text)
  return { font, lead: [...before, change.font === font ? change.lead : ''].join(' ').trim() }
}

export function lineOf(cells: Run[]): Line {
  const main = cells.reduce((longest, cell) => (cell.text.length > longest.text.length ? cell : longest))
  const text = cells.map((cell) => cell.text).join(' ')
  return {
    ...main,
    ...fontsOf(cells),
    runs: undefined,
    text,
    left: Math.min(...cells.map(({ left }) => left)),
    right: Math.max(...cells.map(({ right }) => right)),
    cells,
  }
}

/** TeX draws an accent and then its letter. */
function joinAccents(text: string): string {
  return text.replace(/([¨´ˆ˜ˇ˘˚]) ?(\p{L})/gu, (_, accent, letter) => {
    return (
      (letter === 'ı' ? 'i' : letter) + '\u0308\u0301\u0302\u0303\u030C\u0306\u030A'.charAt('¨´ˆ˜ˇ˘˚'.indexOf(accent))
    )
  })
}

/** Gathers runs into lines, in the order in which the page draws them, which is nearly always the order of reading. */
export function gatherLines(runs: readonly Run[]): Line[] {
  const lines: Run[][] = []
  let isSpaced = false
  for (const run of runs) {
    const text = run.text.trim()
    isSpaced ||= /^\s/.test(run.text)
    if (!text) continue
    const cells = lines.at(-1)
    const last = cells?.at(-1)
    const size = Math.max(run.size, last?.size ?? 0)
    // Right-to-left scripts are drawn leftwards.
    const gap = last ? Math.max(run.left - last.right, last.left - run.right) : 0
    // Small print may stand closer under large type than half of that type's height.
    const isUnder = last && gap < -size && run.y - last.y > Math.min(run.size, last.size)
    if (!cells || !last || run.ruled || last.ruled || isUnder || Math.abs(run.y - last.y) > size * 0.6)
      lines.push([{ ...run, text, runs: [run] }])
    else if (gap > size * cellGap) cells.push({ ...run, text, runs: [run] })
    else {
      // A note opens with its mark.
      const opensNote = /^\d{1,3}$/.test(last.text) && isRaisedOver(last, run)
      if (opensNote) Object.assign(last, { text: superscript(last.text), size: run.size, y: run.y })
      const added = isRaisedOver(run, last) ? raisedText(text, last.text.slice(-5)) : text
      const isParted = isSpaced || gap > size * wordGap || opensNote
      if (run.font !== last.font && hasLetter(run)) {
        if (hasLetter(last)) last.lead ??= last.text
        else last.font = run.font
      }
      last.text += isParted ? ` ${added.trimStart()}` : added
      if (run.size > last.size && text.length * 2 > last.text.length) Object.assign(last, { size: run.size, y: run.y })
      last.runs?.push(run)
      last.left = Math.min(last.left, run.left)
      last.right = Math.max(last.right, run.right)
    }
    isSpaced = /\s$/.test(run.text)
  }
  return untangleColumns(lines.map((cells) => lineOf(cells.map((cell) => ({ ...cell, text: joinAccents(cell.text) })))))
}

/** Some programs draw a page straight across its columns. Such lines have several cells, all of them prose. */
function untangleColumns(lines: readonly Line[]): Line[] {
  const isProse = (cell: Run) => cell.text.length >= 24 && cell.text.split(' ').length >= 4
  const across = lines.filter(({ cells }) => cells.length > 1 && cells.every(isProse))
  const [first] = across
  const edges = first?.cells.slice(1).map((cell) => cell.left - cell.size * 2) ?? []
  const columnOf = (cell: Run) => edges.filter((edge) => cell.left >= edge).length
  const fits = ({ cells }: Line) =>
    cells.every(
      (cell, at) =>
        cell.right < (edges[columnOf(cell)] ?? Infinity) + cell.size * 2 && (at === 0 || columnOf(cell) >= at),
    )
  if (
    !first ||
    across.length < 2 ||
    across.length * 2 < lines.filter((line) => line.cells.length > 1 && fits(line)).length
  )
    return [...lines]

  let start = lines.indexOf(first)
  while (lines[start - 1]?.cells.length === first.cells.length) start--
  const after = lines.findIndex((line, index) => index > lines.indexOf(first) && !fits(line))
  const end = after < 0 ? lines.length : after
  const cells = lines.slice(start, end).flatMap((line) => line.cells)
  const columns = cells.toSorted((a, b) => columnOf(a) - columnOf(b)).map((cell) => lineOf([cell]))
  return [...lines.slice(0, start), ...columns, ...untangleColumns(lines.slice(end))]
}
