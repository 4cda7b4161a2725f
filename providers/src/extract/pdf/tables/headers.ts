import { groupStarts, withoutMarks } from '../../tables/header.ts'
import { isOnlyNote, readNote } from '../../tables/notes.ts'
import { isOnlyTime, yearsIn } from '../../tables/periods.ts'
import { columnAt, type Layout } from './columns.ts'
import { baselinesOf, centreOf, overlap, type Piece, pieceOf, type Span } from './pieces.ts'

/** The lines of one cell are no further apart, in multiples of the font size. A rule under a group's name adds more. */
const leading = 1.42
/** The same for a name that has its baseline to itself, as the name of a group usually does. */
const tightLeading = 1.27

/** What has been read over a column so far, going upwards. `isGrouped` once that includes the name of a group. */
type Stack = { name: string; top?: Piece; isGrouped?: boolean }

/** Whether a piece of a header stands over the labels. */
export function isStub(piece: Piece, { left, columns: [first], zones: [zone] }: Layout): boolean {
  if (!first || !zone) return true
  const isFlush = Math.abs(piece.left - left) < piece.size * 0.3 && piece.right < first.signLeft - piece.size * 2
  return isFlush || (centreOf(piece) < zone.left - piece.size && piece.right < first.left + piece.size * 0.5)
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

/** Whether a period's name starts at a word, and is no part of the name before it, as it is in "Change from 2022". */
function opensPeriod(words: Piece['words'], at: number): boolean {
  const [before = '', rest = ''] = [words.slice(0, at), words.slice(at)].map((some) => pieceOf(some).text)
  const leadsOn =
    isOnlyTime(before) || /(?:\b(?:from|to|vs|versus|over|in|of|for|at|on|and|ended|ending)|\W)$/i.test(before)
  return /^\p{L}/u.test(rest) && isOnlyTime(rest) && yearsIn(rest).length === 1 && !leadsOn
}

/** The names of neighbouring columns may be no further apart than the words of one. */
function parted(piece: Piece, zones: readonly Span[], isLowest: boolean): Piece[] {
  const groups: Piece['words'][] = []
  const hasYears = yearsIn(piece.text).length > 1 && !/\b(?:vs|to|and|versus)\b|[-–/]/i.test(piece.text)
  for (const [at, word] of piece.words.entries()) {
    const last = piece.words[at - 1]
    const crosses = last && columnAt(last, zones) !== columnAt(word, zones)
    const endsName = () => (hasYears && /\d{4}$/.test(last?.text ?? '')) || opensPeriod(piece.words, at)
    const isApart = crosses && (word.gap > (isLowest ? 0.33 : 0.5) || (isLowest && endsName()))
    if (!last || isApart) groups.push([word])
    else groups.at(-1)?.push(word)
  }
  return groups.map(pieceOf)
}

/** A name above other names. `own` are the columns that it reaches into, and `free` those that it could stand for. */
type Upper = { piece: Piece; home: number; own: number[]; free: ReadonlySet<number>; isAlone: boolean }

/** The runs of columns that a name is centred on, narrowest first. None passes a name that comes round again. */
function centredRuns({ piece, own, free }: Upper, zones: readonly Span[], below: readonly Stack[]): number[][] {
  const runs: number[][] = []
  for (let from = own[0] ?? 0; free.has(from); from--) {
    for (let to = own.at(-1) ?? 0; free.has(to); to++) {
      const stacks = below.slice(from, to + 1)
      const names = stacks.map(({ name }) => name).filter(Boolean)
      if (new Set(names).size < names.length) break
      const [left = 0, right = 0] = [zones[from]?.left, zones[to]?.right]
      const [first, last] = [stacks[0]?.top, stacks.at(-1)?.top]
      const centres = [(left + right) / 2, ...(first && last ? [(centreOf(first) + centreOf(last)) / 2] : [])]
      const slack = Math.min(piece.size * 2, ((right - left) / stacks.length) * 0.24)
      if (to > from && centres.some((centre) => Math.abs(centre - centreOf(piece)) < slack))
        runs.push(stacks.map((_, step) => from + step))
    }
  }
  return runs.sort((a, b) => a.length - b.length)
}

function isAligned(piece: Piece, other: Piece | undefined): boolean {
  const offsets = other
    ? [centreOf(other) - centreOf(piece), other.right - piece.right, (other.left - piece.left) * 2]
    : []
  return offsets.some((offset) => Math.abs(offset) < piece.size * 0.7)
}

/** The columns that a group's name stands for: those that it is centred on, or else those whose names make a set. */
function groupOf(upper: Upper, zones: readonly Span[], below: readonly Stack[]): number[] {
  const { piece, own, free, isAlone } = upper
  const starts = groupStarts(['', ...below.map(({ name }) => name)])
  const setOf = (at: number) => starts.findLastIndex((start) => start <= at + 1)
  const set = [...free].filter((at) => own.some((each) => setOf(each) === setOf(at)))
  const isTime = isOnlyTime(piece.text)
  // In a header with open spacing, the lines of one name stand as far apart as a group does from its columns.
  const isOwnLine =
    !isAlone && !isTime && own.length === 1 && starts.length === 1 && isAligned(piece, below[upper.home]?.top)
  if (isOwnLine && !below.some(({ name }) => /\d{4}/.test(name))) return own
  const runs = centredRuns(upper, zones, below)
  const whole = starts.length > 1 ? runs.find((run) => run.join() === set.join()) : undefined
  const centred = (isAlone || isTime ? runs.at(-1) : (whole ?? runs[0])) ?? []
  // "Year ended June 30," is completed by every year of its set, wherever it stands.
  const needsYears =
    isTime && yearsIn(piece.text).length === 0 && set.every((at) => /\d{4}/.test(below[at]?.name ?? ''))
  if (needsYears && set.length > centred.length) return set
  return centred.length > 0 ? centred : own.length > 1 && !isTime ? own : set
}

/** Whether a name is an earlier line of the cell under it, and not the name of a group. */
function wrapsInto({ piece, home, free, isAlone }: Upper, below: readonly Stack[]): boolean {
  const { top, name = '' } = below[home] ?? {}
  if (!top || top.y - piece.y > piece.size * (isAlone ? tightLeading : leading)) return false
  if (!isAligned(piece, top)) return false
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
    const upper = { piece, home, own, free, isAlone: level.length === 1 }
    const isWrapped = wrapsInto(upper, below)
    const isShared = (at: number) =>
      level.length < zones.length && overlap(zones[at] ?? piece, piece) > (piece.right - piece.left) * 0.3
    const columns = isWrapped
      ? below.flatMap(({ top }, at) => (top === below[home]?.top ? [at] : []))
      : isLowest
        ? own.filter((at) => at === home || isShared(at))
        : groupOf(upper, zones, below)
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
  for (const whole of baselinesOf(pieces.filter((piece) => !isStub(piece, layout))).reverse()) {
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
        stacks[at] = { name: withoutMarks(before(name)), top: piece, ...(isGrouped && { isGrouped }) }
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
