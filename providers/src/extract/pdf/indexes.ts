import { kindOf } from './filing.ts'
import type { Line } from './lines.ts'

type Entry = { at: number; title: string; page: number }

const contentsTitle = /^(?:(?:table of )?contents|index(?: to .{0,80})?|pages?(?: no\.?| number)?)$/i
/** The most lines between two entries: a part's name, or a title that wraps. */
const maxBetween = 4

/** A title without its number, cut short because it may wrap elsewhere. */
function keyOf(text: string): string {
  const title = text.slice(0, 80).replace(/^(?:item|note) \d+\w?\b/i, '')
  return title.toLowerCase().replace(/\P{L}/gu, '').slice(0, 20)
}

function entryOf(line: Line, at: number): Entry[] {
  const [ending, page] = /(?:^| |\.)(?:[A-Z]-)?(\d{1,4})$/.exec(line.text.slice(-8)) ?? []
  if (!ending) return []
  const title = line.text.slice(0, -ending.length)
  const isApart = /\. ?\. ?\.? ?$/.test(title.slice(-6)) || (line.cells.at(-1)?.text.length ?? 0) <= ending.length
  const hasFigures = line.cells.slice(1, -1).some(({ text }) => /^[^\p{L}.]*\d\P{L}*$/u.test(text))
  return isApart && !hasFigures && /\p{L}{2}/u.test(title) ? [{ at, title: keyOf(title), page: Number(page) }] : []
}

/** Drops lists of titles with rising page numbers, where the list says what it is or its titles head later text. */
export function withoutContents(pages: readonly Line[][]): Line[][] {
  const titles = new Set(pages.flat().flatMap((line) => (/\d$/.test(line.text) ? [] : keyOf(line.text))))
  return pages.map((lines) => {
    const lists: Entry[][] = []
    for (const entry of lines.flatMap(entryOf)) {
      const last = lists.at(-1)?.at(-1)
      if (last && entry.at - last.at <= maxBetween + 1) lists.at(-1)?.push(entry)
      else lists.push([entry])
    }
    const spans = lists.flatMap((entries) => {
      const [first, last] = [entries[0], entries.at(-1)]
      if (!first || !last || entries.length < 3 || last.page <= first.page) return []
      const falls = entries.filter(({ page }, index) => page < (entries[index - 1]?.page ?? 0)).length
      if (falls * 8 > entries.length) return []
      const isAbove = (line: Line, at: number) =>
        at < first.at && at >= first.at - maxBetween - 1 && contentsTitle.test(line.cells.at(-1)?.text ?? '')
      const named = lines.findIndex(isAbove)
      const found = last.page <= pages.length ? entries.filter(({ title }) => titles.has(title)).length : 0
      // "Index" also heads a column of figures.
      const isNamed =
        named >= 0 &&
        (found > 0 || lines.some((line, at) => isAbove(line, at) && !/^index$/i.test(line.cells.at(-1)?.text ?? '')))
      if (!isNamed && found * 2 <= entries.length) return []
      let from = named < 0 ? first.at : named
      while (kindOf(lines[from - 1]?.text ?? '') === 'part') from--
      return [{ from, to: last.at }]
    })
    return lines.filter((_, at) => !spans.some(({ from, to }) => at >= from && at <= to))
  })
}

const exhibitsTitle =
  /^(?:item [\d.]+\W+(?:financial statements and )?exhibits\b|exhibit index$|index (?:to|of) exhibits$)/i
const exhibitsHeader = /^(?:\(?\w[.)] )?(?:exhibits?\b|incorporated by reference|index (?:to|of) exhibits)/i
const exhibitNumber = /^[*†+#]{0,3} ?(?:exhibit )?\(?\d{1,3}(?:\.\w{1,3}|\)? ?\(\w{1,5}\)|\))[\w.()]*[ *†+#]/i

/** Drops a filing's list of exhibits. Its Item may hold financial statements too, and those stay. */
export function withoutExhibitIndex(pages: readonly Line[][]): Line[][] {
  /** The last page on which the list may begin or go on. */
  let reach = -1
  return pages.map((lines, page) => {
    const title = lines.findIndex((line) => exhibitsTitle.test(line.text))
    const runsOn = page <= reach
    if (title >= 0) reach = page + 2
    else if (!runsOn) return lines
    const isEntry = (line: Line) =>
      exhibitNumber.test(line.text) && !/^\(?\d\)/.test(line.text) && /\p{L}{3}/u.test(line.text)
    const endsList = (line: Line) => line.cells.length === 1 && kindOf(line.text) !== undefined
    const start = runsOn && title < 0 ? 0 : title + 1
    const first = lines.findIndex((line, at) => at >= start && isEntry(line))
    const isOver =
      title < 0 &&
      lines
        .slice(0, first < 0 ? undefined : first)
        .some((line) => /^(?:exhibit|signatures)$/.test(kindOf(line.text) ?? ''))
    if (isOver) reach = -1
    if (first < 0 || isOver) return lines
    const header = lines.findIndex((line, at) => at >= start && at < first && exhibitsHeader.test(line.text))
    const from = header >= 0 && title >= 0 ? header : title >= 0 || lines.slice(0, first).some(endsList) ? first : 0
    const end = lines.findIndex((line, at) => at > first && endsList(line))
    reach = end < 0 ? page + 1 : -1
    return lines.filter((_, at) => at < from || (end >= 0 && at >= end))
  })
}
