import { kindOf } from './filing.ts'
import type { Line } from './lines.ts'
import { type Style, standsOut } from './style.ts'

const itemTitle = /^item [\d.]{1,5}\W{1,4}(?:financial statements and )?exhibits\b/i
const indexTitle = /^(?:exhibit index|index (?:to|of) exhibits)\P{L}{0,12}$/iu
const header = /^(?:\(\w\)|\d\.|\s){0,4}(?:exhibits?\b|incorporated by reference)/i
/** 10.1, *10.2, 4(a) or (21), but not the (1) of a list or a footnote. */
const exhibitNumber =
  /^[*†+#]{0,3} ?(?:exhibit )?\(?(?:\d{1,3}(?:\.\w{1,3}|\)? ?\(\w{1,5}\))|\d{2,3}\))[\w.()]{0,12}(?:[ *†+#]|$)/i
const listWording = /exhibit|incorporated|filed|certification|XBRL|\b\d{1,2}-[KQ]\b/i
/** The most lines that the list's last entry and its legend take on a page of their own. */
const maxTail = 10

/** Drops a filing's list of exhibits. Its Item may hold financial statements too, and those stay. */
export function withoutExhibitIndex(pages: readonly Line[][], style: Style): Line[][] {
  /** The last page on which the list may begin or go on. */
  let reach = -1
  let isOpen = false
  const endsList = (line: Line) => {
    const kind = line.cells.length === 1 && kindOf(line.text)
    return kind === 'exhibit' || (kind && standsOut(line, style))
  }
  const isEntry = (line: Line) => exhibitNumber.test(line.text) && kindOf(line.text) !== 'exhibit'

  return pages.map((lines, page) => {
    const title = lines.findLastIndex(({ text }) => itemTitle.test(text) || indexTitle.test(text))
    if (title >= 0) reach = page + 2
    if (page > reach) return lines
    const after = (start: number, test: (line: Line) => unknown) => {
      const found = lines.findIndex((line, at) => at >= start && test(line))
      return found < 0 ? lines.length : found
    }
    // An attachment that follows the list numbers its clauses in the same way.
    const isListing = title >= 0 || lines.filter(({ text }) => listWording.test(text)).length * 10 >= lines.length
    const first = isListing ? after(title + 1, isEntry) : lines.length
    const stop = after(title + 1, endsList)
    const runsOn = isOpen && title < 0
    if (first >= stop && (runsOn || first === lines.length || kindOf(lines[stop]?.text ?? '') !== 'statement')) {
      if (runsOn || /^(?:item|exhibit|signatures)$/.test(kindOf(lines[stop]?.text ?? '') ?? '')) reach = -1
      isOpen = false
      return runsOn && stop <= maxTail && stop < lines.length ? lines.slice(stop) : lines
    }
    const isTitled = indexTitle.test(lines[title]?.text ?? '')
    const from = runsOn
      ? 0
      : isTitled
        ? title
        : Math.min(
            first,
            after(title + 1, ({ text }) => header.test(text)),
          )
    const end = after(first, endsList)
    isOpen = end === lines.length
    reach = isOpen ? page + 1 : -1
    return [...lines.slice(0, from), ...lines.slice(end)]
  })
}
