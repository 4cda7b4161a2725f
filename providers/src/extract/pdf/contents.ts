import { endsSentence } from '../clean.ts'
import { kindOf } from './filing.ts'
import type { Line } from './lines.ts'

/** Some programs draw the page numbers apart from their lines, and then `page` is unknown. */
type Entry = { at: number; title: string; page?: number; hasLeader: boolean }

const contentsTitle = /^(?:(?:table of )?contents|index to .{0,80})$/i
/** These also head a column of figures. */
const columnTitle = /^(?:index|pages?(?: no\.?| number)?)$/i
/** The most lines between two entries: a part's name, a title that wraps, or entries without a page. */
const maxBetween = 6

/** A title without its number, cut short because it may wrap elsewhere. */
function keyOf(text: string): string {
  const title = text.slice(0, 60).replace(/^(?:item|note) \d+\w?\b/i, '')
  return title.toLowerCase().replace(/\P{L}/gu, '').slice(0, 20)
}

function entryOf({ text, cells }: Line, at: number): Entry[] {
  const [ending = '', page] = /(?:^| |\.)(?:[A-Z]-)?(\d{1,4})$/.exec(text.slice(-8)) ?? []
  const title = text.slice(0, text.length - ending.length)
  const hasLeader = /(?:\. ?){4}$/.test(title.slice(-10))
  if (!hasLeader && (cells.at(-1)?.text.length ?? 0) > ending.length) return []
  const hasFigures = cells.slice(1, -1).some((cell) => /^[^\p{L}.]*\d\P{L}*$/u.test(cell.text))
  if (hasFigures || !/\p{L}{2}/u.test(title)) return []
  return [{ at, title: keyOf(title), page: page ? Number(page) : undefined, hasLeader }]
}

function listsOf(lines: readonly Line[]): Entry[][] {
  const lists: Entry[][] = []
  for (const entry of lines.flatMap(entryOf)) {
    const last = lists.at(-1)?.at(-1)
    if (last && entry.at - last.at <= maxBetween + 1) lists.at(-1)?.push(entry)
    else lists.push([entry])
  }
  return lists.filter((entries) => {
    const numbers = entries.flatMap(({ page }) => page ?? [])
    const falls = numbers.filter((page, index) => page < (numbers[index - 1] ?? 0)).length
    return falls * 8 <= numbers.length
  })
}

/** Drops lists of titles with rising page numbers, where the list says what it is or its titles head other text. */
export function withoutContents(pages: readonly Line[][]): Line[][] {
  let titles: Set<string> | undefined
  function headsText({ title, page = 0 }: Entry): boolean {
    titles ??= new Set(
      pages.flat().flatMap(({ text, cells }) => (cells.length > 2 || /\d$|\.\.$/.test(text) ? [] : keyOf(text))),
    )
    return page <= pages.length && titles.has(title)
  }
  const cover = pages[0]?.map(({ text }) => text.toLowerCase()).join(' ') ?? ''

  /** Whether the page before ended in a table of contents. */
  let isOpen = false
  return pages.map((lines, page) => {
    const dropped = new Set<Line>()
    for (const entries of listsOf(lines)) {
      const [first, last] = [entries[0]?.at ?? 0, entries.at(-1)?.at ?? 0]
      const runsOn = isOpen && first === 0 && lines.length - (last + 1) < maxBetween
      if (entries.length < 3 && !runsOn) continue
      const above = lines.slice(Math.max(0, first - maxBetween), first)
      const named = (name: RegExp) => above.find(({ cells }) => name.test(cells.at(-1)?.text ?? ''))
      const found = entries.filter(headsText).length
      const title = named(contentsTitle) ?? (found > 0 ? named(columnTitle) : undefined)
      const isMostlyFound = found * 2 > entries.length && (found > 4 || entries.some(({ hasLeader }) => hasLeader))
      if (!title && !isMostlyFound && !runsOn) continue

      for (const line of lines.slice(title ? lines.indexOf(title) : first, last + 1)) dropped.add(line)
      for (const line of lines) if (/^\d{1,4}$/.test(line.text) && entries[0]?.page === undefined) dropped.add(line)
      // Above its list, a contents page repeats the cover and names the first part.
      const isEcho = ({ text }: Line) =>
        page > 0 && !endsSentence(text.replace(/\w\.$/, '')) && cover.includes(text.toLowerCase())
      for (const line of above)
        if (isEcho(line) || (line === above.at(-1) && kindOf(line.text) === 'part')) dropped.add(line)
    }
    isOpen = lines.slice(-1).some((line) => dropped.has(line))
    return lines.filter((line) => !dropped.has(line))
  })
}
