import { kindOf } from './filing.ts'
import type { Line } from './lines.ts'
import { isLarge, pageStyle, type Style } from './style.ts'

/** The most lines that a header or a footer has. */
const maxDepth = 4
/** How many pages to either side are searched for a line's repeats. */
const reach = 8

const pageNumber =
  /^(?:page |[-–—] ?|[A-Z]{1,2}-)?(?!(?:19|20)\d\d$)(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|\/) ?\d+| ?[-–—])?$/i
const backLink = /^(?:(?:back|return) to )?(?:(?:table of )?contents|index(?: to .*)?|top)$/i
const scale = /\b(?:thousands|millions|billions)\b/i

/** What a line has in common with its like on other pages: its text, or a number that counts up with the page. */
function marksOf(line: Line, page: number, style: Style): string[] {
  if (isLarge(line, style) || line.text.length > 200) return [line.text]
  const counters = [...line.text.matchAll(/(?<![\d.,])\d{1,4}(?![.,]?\d)/g)].flatMap(({ 0: digits, index }) => {
    const [before, after] = [line.text.slice(0, index), line.text.slice(index + digits.length)]
    const offset = Number(digits) - page
    // A chapter's name changes, but the number stands apart from it.
    const isApart = [line.cells[0], line.cells.at(-1)].some((cell) => cell?.text === digits)
    return [`${before}\n${offset}\n${after}`, ...(isApart ? [`\n${offset}`] : [])]
  })
  return [line.text, ...counters]
}

/** The running lines at one edge of the pages. Each page's lines come from that edge inwards. */
function runningLines(pages: readonly Line[][], style: Style, isTop: boolean): Line[] {
  const marks = pages.map((lines, page) => lines.slice(0, maxDepth).map((line) => marksOf(line, page, style)))
  const pagesOf = new Map<string, Set<number>>()
  for (const [page, ofPage] of marks.entries()) {
    for (const mark of ofPage.flat()) pagesOf.set(mark, (pagesOf.get(mark) ?? new Set()).add(page))
  }
  const isOn = (mark: string, page: number) => pagesOf.get(mark)?.has(page) ?? false
  const nearby = Array.from({ length: reach * 2 + 1 }, (_, index) => index - reach)
  function runs(mark: string, page: number): boolean {
    // A date or a signature may close a few pages in a row, so an unnumbered footer has to run for longer.
    const least = isTop || mark.includes('\n') ? 3 : Math.min(5, Math.max(3, pages.length / 2))
    // Left and right pages may differ, so a neighbour is up to two pages away.
    if (![-2, -1, 1, 2].some((by) => isOn(mark, page + by))) return false
    return nearby.filter((by) => isOn(mark, page + by)).length >= Math.min(least, pages.length)
  }

  return pages.flatMap((lines, page) => {
    let depth = 0
    for (const [index, line] of lines.slice(0, maxDepth).entries()) {
      const running = marks[page]?.[index]?.filter((mark) => runs(mark, page)) ?? []
      const isCounted = running.some((mark) => mark !== line.text)
      const isNumber = pageNumber.test(line.text)
      // A table that runs over pages repeats its header and its scale.
      const isTable = line.cells.length > (isCounted || !isTop ? 3 : 2) || (isTop && scale.test(line.text))
      if (!isNumber && (running.length === 0 || isTable)) break
      const gap = Math.abs(line.y - (lines[index + 1]?.y ?? Infinity))
      const isSure = index === 0 && running.length > 0 && (isNumber || backLink.test(line.text))
      if (isSure || (gap > line.size * 2 && (lines.length > index + 1 || isNumber))) depth = index + 1
    }
    // Where a header first appears, it may be the title of the document or of a section.
    const isTitle = (line: Line) =>
      !pageNumber.test(line.text) &&
      !backLink.test(line.text) &&
      !isOn(line.text, page - 1) &&
      (page === 0 || kindOf(line.text) !== undefined || isLarge(line, pageStyle(lines, style)))
    return lines.slice(0, depth).filter((line) => !isTop || !isTitle(line))
  })
}

/** Drops page numbers, and the headers and footers that repeat from page to page, set apart from the text. */
export function withoutFurniture(pages: readonly Line[][], style: Style): Line[][] {
  const downwards = pages.map((lines) => lines.toSorted((a, b) => a.y - b.y))
  const upwards = downwards.map((lines) => lines.toReversed())
  const furniture = new Set([...runningLines(downwards, style, true), ...runningLines(upwards, style, false)])
  return pages.map((lines) => lines.filter((line) => !furniture.has(line)))
}
