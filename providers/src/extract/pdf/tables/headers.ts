import { groupStarts } from '../../tables/header.ts'
import { isOnlyNote, readNote } from '../../tables/notes.ts'
import { isOnlyTime, yearsIn } from '../../tables/periods.ts'
import { columnAt, type Layout } from './columns.ts'
import { centreOf, overlap, type Piece, pieceOf, type Span } from './pieces.ts'

/** The lines of one cell are no further apart, in multiples of the font size. A rule under a group's name adds more. */
const leading = 1.42

/** What has been read over a column so far, going upwards. `isGrouped` once that includes the name of a group. */
type Stack = { name: string; top?: Piece; isGrouped?: boolean }

/** Whether a piece of a header stands over the labels. */
export function isStub(piece: Piece, { columns: [first], zones: [zone] }: Layout): boolean {
  return !first || !zone || (centreOf(piece) < zone.left - piece.size && piece.right < first.left + piece.size * 0.5)
}

/** Pieces on one baseline, from the lowest upwards. */
function levelsOf(pieces: readonly Piece[]): Piece[][] {
  const levels: Piece[][] = []
  for (const piece of pieces.toSorted((a, b) => b.y - a.y)) {
    const level = levels.at(-1)
    if (level?.[0] && level[0].y - piece.y < piece.size * 0.45) level.push(piece)
    else levels.push([piece])
  }
  return levels.map((level) => level.sort((a, b) => a.left - b.left))
}

/** The column that a piece mainly stands over. */
function homeOf(piece: Span, { columns, zones }: Layout): number {
  const over = columns.flatMap((column, at) => (overlap(column, piece) > 0 ? [at] : []))
  return over.length === 1 && over[0] !== undefined ? over[0] : columnAt(piece, zones)
}

/** All the columns that a piece reaches well into. */
function reachOf(piece: Piece, layout: Layout): number[] {
  const home = homeOf(piece, layout)
  if (
    Math.abs((layout.columns[home]?.left ?? 0) - piece.left) < 1 &&
    piece.right < (layout.columns[home + 1]?.left ?? 0)
  )
    return [home]
  const isIn = (zone: Span) => overlap(zone, piece) > Math.min(piece.size * 1.2, (zone.right - zone.left) / 2)
  return layout.zones.flatMap((zone, at) => (at === home || isIn(zone) ? [at] : []))
}

/** The names of neighbouring columns may be no further apart than the words of one. */
function parted(piece: Piece, zones: readonly Span[], isLowest: boolean): Piece[] {
  const groups: Piece['words'][] = []
  const hasYears = yearsIn(piece.text).length > 1 && !/\b(?:vs|to|and|versus)\b|[-–/]/i.test(piece.text)
  for (const [at, word] of piece.words.entries()) {
    const last = piece.words[at - 1]
    const crosses = last && columnAt(last, zones) !== columnAt(word, zones)
    const isApart =
      crosses && (word.gap > (isLowest ? 0.33 : 0.5) || (hasYears && isLowest && /\d{4}$/.test(last.text)))
    if (!last || isApart) groups.push([word])
    else groups.at(-1)?.push(word)
  }
  return groups.map(pieceOf)
}

/** The widest run of free columns that a piece is centred on, without passing a name that comes round again. */
function centredRun(
  piece: Piece,
  own: readonly number[],
  free: ReadonlySet<number>,
  zones: readonly Span[],
  below: readonly Stack[],
): number[] {
  let best: number[] = []
  for (let from = own[0] ?? 0; free.has(from); from--) {
    for (let to = own.at(-1) ?? 0; free.has(to); to++) {
      const stacks = below.slice(from, to + 1)
      const names = stacks.map(({ name }) => name).filter(Boolean)
      const [left = 0, right = 0] = [zones[from]?.left, zones[to]?.right]
      if (new Set(names).size < names.length) break
      const [first, last] = [stacks[0]?.top, stacks.at(-1)?.top]
      const centres = [(left + right) / 2, ...(first && last ? [(centreOf(first) + centreOf(last)) / 2] : [])]
      const slack = Math.min(piece.size * 2, ((right - left) / stacks.length) * 0.24)
      if (stacks.length > best.length && centres.some((centre) => Math.abs(centre - centreOf(piece)) < slack))
        best = stacks.map((_, step) => from + step)
    }
  }
  return best
}

/** The columns that a group's name stands for: those that it is centred on, or else those whose names make a set. */
function groupOf(
  piece: Piece,
  own: number[],
  free: ReadonlySet<number>,
  zones: readonly Span[],
  below: readonly Stack[],
): number[] {
  const centred = centredRun(piece, own, free, zones, below)
  const starts = groupStarts(['', ...below.map(({ name }) => name)])
  const setOf = (at: number) => starts.findLastIndex((start) => start <= at + 1)
  const set = [...free].filter((at) => own.some((each) => setOf(each) === setOf(at)))
  const isTime = isOnlyTime(piece.text)
  // "Year ended June 30," is completed by every year of its set, wherever it stands.
  const needsYears =
    isTime && yearsIn(piece.text).length === 0 && set.every((at) => /\d{4}/.test(below[at]?.name ?? ''))
  if (needsYears && set.length > centred.length) return set
  return centred.length > 1 ? centred : own.length > 1 && !isTime ? own : set
}

/** Whether a piece is an earlier line of the cell under it, and not the name of a group. */
function wrapsInto(piece: Piece, home: number, free: ReadonlySet<number>, below: readonly Stack[]): boolean {
  const { top, name = '' } = below[home] ?? {}
  if (!top || top.y - piece.y > piece.size * leading) return false
  const offsets = [centreOf(top) - centreOf(piece), top.right - piece.right, (top.left - piece.left) * 2]
  if (offsets.every((offset) => Math.abs(offset) > piece.size * 0.7)) return false
  const isYear = (text = '') => /^(?:fiscal )?\d{4}$/i.test(text)
  const isOverYears = isYear(name) && [home - 1, home + 1].some((at) => free.has(at) && isYear(below[at]?.name))
  const isDate = /\d{4}/.test(piece.text) && isOnlyTime(piece.text) && !isOnlyTime(top.text) && free.size > 1
  return !isOverYears && !isDate
}

/** The columns that each piece of a level names. */
function placeLevel(level: readonly Piece[], below: readonly Stack[], layout: Layout) {
  const { zones } = layout
  const homes = level.map((piece) => homeOf(piece, layout))
  const taken = new Set<number>()
  return level.map((piece, place) => {
    const [home = 0, left, right] = [homes[place], level[place - 1], level[place + 1]]
    const isOpen = (at: number) => at === home || !(homes.includes(at) || taken.has(at))
    const own = reachOf(piece, layout).filter(isOpen)
    const isBetween = (zone: Span) =>
      centreOf(zone) >= (left?.right ?? -Infinity) && centreOf(zone) <= (right?.left ?? Infinity)
    const free = new Set(zones.flatMap((zone, at) => (own.includes(at) || (isOpen(at) && isBetween(zone)) ? [at] : [])))
    const isLowest = !own.some((at) => below[at]?.top)
    const isWrapped = wrapsInto(piece, home, free, below)
    const isShared = (at: number) =>
      level.length < zones.length && overlap(zones[at] ?? piece, piece) > (piece.right - piece.left) * 0.3
    const columns = isWrapped
      ? below.flatMap(({ top }, at) => (top === below[home]?.top ? [at] : []))
      : isLowest
        ? own.filter((at) => at === home || isShared(at))
        : groupOf(piece, own, free, zones, below)
    for (const at of columns) taken.add(at)
    return { piece, columns, isGroup: !isLowest && !isWrapped }
  })
}

/** The rows of a grid that name its columns, with each name over all the columns that it stands for. */
export function headerRows(pieces: readonly Piece[], layout: Layout): string[][] {
  const { zones } = layout
  const stacks: Stack[] = zones.map(() => ({ name: '' }))
  const names = zones.map(() => '')
  const groups: string[][] = []
  for (const whole of levelsOf(pieces.filter((piece) => !isStub(piece, layout)))) {
    const level = whole.flatMap((piece) =>
      parted(
        piece,
        zones,
        reachOf(piece, layout).some((at) => !stacks[at]?.top),
      ),
    )
    const [{ text = '' } = {}, second] = level
    const isUnderNames = !stacks.some(({ top }) => top)
    if (!second && isUnderNames && isOnlyNote(text) && readNote(text).scale && !/^\(?shares/i.test(text)) {
      groups.unshift(['', ...zones.map(() => text)])
      continue
    }
    const row = zones.map(() => '')
    for (const { piece, columns, isGroup } of placeLevel(level, stacks, layout)) {
      for (const at of columns) {
        const { name = '', isGrouped = isGroup } = stacks[at] ?? {}
        const before = (rest = '') => `${piece.text}${/\p{L}-$/u.test(piece.text) ? '' : ' '}${rest}`.trim()
        stacks[at] = { name: before(name), top: piece, ...(isGrouped && { isGrouped }) }
        if (isGrouped) row[at] = `${row[at]} ${piece.text}`.trim()
        else names[at] = before(names[at])
      }
    }
    if (row.some(Boolean)) groups.unshift(['', ...row])
  }
  const stub = pieces
    .filter((piece) => isStub(piece, layout))
    .sort((a, b) => a.y - b.y || a.left - b.left)
    .map(({ text }) => text)
  const lowest = [stub.filter((text) => !isOnlyNote(text)).join(' '), ...names]
  return [...groups, ...(lowest.some(Boolean) ? [lowest] : []), ...stub.filter(isOnlyNote).map((text) => [text])]
}
