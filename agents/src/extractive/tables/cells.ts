// Which cell a phrase names. Every word of the phrase must be accounted for, and no other cell may do as well.
import { type Cell, fullValue, isRecord, type Passage, type Row, roundsTo } from '@scholar-swarm/sdk'
import { namesOf } from '../../evidence/scope.ts'
import { fitsPeriod, periodsIn, withoutPeriods, writePeriod } from '../../text/periods.ts'
import { remembering } from '../../text/terms.ts'
import { coveredBy, keysOf, lacking, type Word, wordsOf } from '../../text/words.ts'

export type Located = { passage: Passage; row: Row; cell: Cell; place: number; line: string; period?: string }

export type Match = Located & { score: number }

export type Wanted = {
  phrase: string
  /** The label may say nothing more than the phrase does. */
  isStrict?: boolean
}

/** Words with which one asks for a figure, or heads a column, without saying which. */
const filler =
  keysOf(`amount value figure number balance level company group firm business consolidated unadjusted reported
  recorded respective under over year fiscal financial period end ended ending annual date month week twelve 12 52 53 unaudited restated
  thousand million billion dollar usd eur euro gbp m bn k 000 000s january february march april june july august september october november december`)
/** "Financial assets" and "fair value" need their words, so these are only passed over where nothing has them. */
const total = keysOf('total overall')
/** A level is not its change, so these count only in a cell's own label, section or column. */
const operations = keysOf('change increase decrease growth difference average proportion sum margin')
const reversing = keysOf('before after not other excluding')
const [percent] = keysOf('percent')
const partOfYear = /\b(?:three|six|nine|3|6|9) months|\b(?:13|26|39) weeks|quarter/i

const withoutFootnotes = (label: string) => label.replace(/\bnotes? \d+|(?<=\p{L}{3})\d(?:,\d)*\b/giu, ' ')
const isFiller = ({ key, text }: Word) => filler.has(key) && !/^(?:month|week)ly$/i.test(text)
const plainWords = remembering(20_000, (text) => wordsOf(withoutPeriods(text)))
/** A label's words without its asides, which a question is free to leave out. */
const ownWords = remembering(20_000, (label) =>
  plainWords(label.replace(/\([^)]*\)|\[[^\]]*\]|(?:, (?:net|less|including|excluding|at)| net of)\b.*/giu, ' ')),
)
const onlyPeriod = remembering(5000, (text) => {
  const [first, second] = periodsIn(text)
  return second ? '' : (first ?? '')
})

/** In a quarterly report, "three months ended" is its own quarter, of this year or of another, and "six months" a half. */
export function quarterOf({ column, period }: Cell, { source }: Passage): string | undefined {
  const quarter = /-Q\d$/.exec(source.period ?? '')?.[0]
  const isHalf = quarter === '-Q2' && /\b(?:six|6) months|26 weeks/i.test(column)
  if (!quarter || !period || !(isHalf || /\b(?:three|3) months|13 weeks/i.test(column))) return undefined
  return period.slice(0, 4) + (isHalf ? '-H1' : quarter)
}

export const tableKey = ({ source, table }: Passage) => `${table?.index} ${source.id}`

export function cellsOf(passage: Passage): Located[] {
  const lines = passage.text.split('\n')
  const { rows = [], caption = '' } = passage.table ?? {}
  const isDated = rows.some(({ cells }) => cells.some(({ period }) => period))
  const general = isDated ? '' : onlyPeriod(caption) || passage.source.period
  return rows.flatMap((row, at) =>
    row.cells.flatMap((cell, place) => {
      if (place === 0 && isRecord(row)) return []
      const period =
        quarterOf(cell, passage) ??
        cell.period ??
        (onlyPeriod(cell.column) || onlyPeriod(row.label) || onlyPeriod(row.section ?? '') || general || undefined)
      return { passage, row, cell, place, line: lines[at] ?? '', period }
    }),
  )
}

const isTotal = ({ key }: Word) => total.has(key)

/** The words of a label that say more than was asked. */
function beyond(words: readonly Word[], asked: readonly Word[]): Word[] {
  const said = coveredBy(words, asked)
  return words.filter((word) => !said.has(word) && !isFiller(word) && !/^\d+$/.test(word.key))
}

/** A label by the name that was asked for, where it has two: "Loan-to-value (LTV)", or "Net income (loss)". */
function asCalled(label: string, asked: readonly Word[]): string {
  const [both = '', initials, opposite] =
    /(?:[\p{L}-]+ ){1,6}\((\p{Lu}{2,6})\)|\b(?:[Ii]ncome|[Ee]arnings|[Pp]rofit|[Gg]ain) ?\/? ?\(([Ll]oss)\)/u.exec(
      label,
    ) ?? []
  const second = initials ?? opposite
  return second && beyond(wordsOf(second), asked).length === 0 ? label.replace(both, second) : label
}

/** Whether a label with words of its own is still the thing asked for, only at more length. */
function isLongerName(own: readonly Word[], extra: readonly Word[]): boolean {
  const shared = own.length - extra.length
  // A word in front makes another thing of it: "deferred revenue" is no revenue.
  const isLeading = own.slice(0, 1).some((word) => extra.includes(word))
  return (
    shared >= (isLeading ? 4 : 3) * extra.length &&
    !extra.some(({ key }) => operations.has(key) || key === percent || reversing.has(key))
  )
}

/**
 * Whether words that only a table's titles have speak of some of its rows, and so are no reason to take this one: they are
 * one of a pair ("assets and liabilities"), make a longer name of this row's ("underlying EBITDA"), or name another row.
 */
function isOfOtherRows(
  left: readonly Word[],
  asked: readonly Word[],
  { passage, row }: Located,
  titles: string,
): boolean {
  if (left.length === 0) return false
  const isAsked = (text: string) => lacking(wordsOf(text), ...asked.map((word) => word.text)).length === 0
  const unpaired = titles.replace(/(\p{L}+) and (\p{L}+)/gu, (pair) => (isAsked(pair) ? pair : ';'))
  const label = ownWords(row.label)
  const isInLabel = (word?: Word) => label.some(({ key }) => key === word?.key)
  const titled = titles.split(/[;:,.>]| (?:of|for|by|in|on|from|to|and) /).map(wordsOf)
  return left.some(
    (word) =>
      lacking([word], unpaired, namesOf(passage.source)).length > 0 ||
      titled.some((words) => words.some(({ key }, at) => key === word.key && isInLabel(words[at + 1]))) ||
      passage.table?.rows.some(
        (other) => other.label && isAsked(other.label) && lacking([word], other.label).length === 0,
      ),
  )
}

/**
 * Whether a record's field is named only by words that say which record is meant. "The amount of order 7" is not its
 * order date, and "the tax on order 7" is none of its fields if no column has that word.
 */
function isOtherFieldMeant({ row, cell }: Located, asked: readonly Word[], keys: readonly Cell[]): boolean {
  const others = row.cells.filter((other) => other !== cell)
  if (!others.some(({ value }) => !value) || row.cells.length < 3) return false
  const column = ownWords(cell.column)
  const unsaid = lacking(column, ...asked.map(({ text }) => text))
  if (unsaid.length === 0) return false
  const own = lacking(column, ...[row.cells[0], ...keys].map((key) => (key === cell ? '' : key?.column)))
  return coveredBy(own, asked).size === 0
}

/**
 * A cell earns most for a word in its row's label or its column, less for one in its section, and least for one that only
 * stands over the whole table. It loses for each way in which it says more than was asked.
 */
function scoreOf(located: Located, asked: readonly Word[], { isStrict }: Wanted): number | undefined {
  const { passage, row, cell } = located
  const { source, heading = '', table } = passage
  // In "Dividends ($2.20 per share)", the aside speaks of its own figure and not of the cells.
  const label = withoutFootnotes(row.label).replace(/\([^()]*\p{Sc} ?\d[^()]*\)/gu, ' ')
  const keys = row.cells.filter(
    (other) => other !== cell && other.value === undefined && beyond(ownWords(other.text), asked).length === 0,
  )
  const inLabel = coveredBy(asked, wordsOf(label))
  const inKeys = new Set(keys.flatMap(({ text }) => [...coveredBy(asked, wordsOf(text))]))
  const inColumn = coveredBy(asked, wordsOf(`${withoutFootnotes(cell.column)} ${cell.unit ?? ''}`))
  const inSection = coveredBy(asked, wordsOf(withoutFootnotes(row.section ?? '')))
  const inInnermost = coveredBy(asked, wordsOf(withoutFootnotes(row.section?.split(' > ').at(-1) ?? '')))
  const isNamed = (word: Word) => inLabel.has(word) || inKeys.has(word) || inColumn.has(word)
  const isOwn = (word: Word) => isNamed(word) || inSection.has(word)
  const telling = asked.filter((word) => !isFiller(word) && !isTotal(word))
  const needed = lacking(telling, source.subject)
  const left = needed.filter((word) => !isOwn(word))
  const isOperation = ({ key }: Word) =>
    operations.has(key) || key === percent || (key === 'ratio' && !/ to /.test(label))
  if (left.some(isOperation) || (isStrict && left.length > 0)) return undefined

  const own = ownWords(asCalled(label, asked))
  const isKeyed = inKeys.size > 0 && inLabel.size === 0
  const unasked = isKeyed ? [] : lacking(beyond(own, asked), source.subject)
  const extra = unasked.filter((word) => !isTotal(word))
  const isAnchored = telling.some((word) => inLabel.has(word) || inKeys.has(word))
  if (isStrict && !isAnchored && !(own.some(isTotal) && telling.every((word) => inSection.has(word)))) return undefined
  const titles = `${table?.caption ?? ''}; ${heading}`
  if (extra.length > 0) {
    const isImplied = lacking(extra, row.section).length === 0 && own[0] !== extra[0]
    const isAllNamed = needed.every(isNamed)
    if (isStrict || !isAnchored || !isAllNamed || own.some(isTotal) || !(isImplied || isLongerName(own, extra)))
      return undefined
  }
  // What stands around a table says what all its rows are about, but cannot make a row of another name the right one.
  const places = asked.flatMap((word, at) => (inLabel.has(word) ? at : []))
  const splitsLabel = left.some(
    (word) => asked.indexOf(word) > Math.min(...places) && asked.indexOf(word) < Math.max(...places) && isAnchored,
  )
  if (lacking(left, titles, namesOf(source)).length > 0 || isOfOtherRows(left, asked, located, titles)) return undefined
  const lacksTotal = asked.some(isTotal) && !asked.some((word) => isTotal(word) && isOwn(word)) && isAnchored
  if (splitsLabel || (left.length > 0 && (unasked.length > 0 || lacksTotal))) return undefined
  if (!isAnchored && !own.some(isTotal) && !telling.some(isOwn) && !onlyPeriod(row.label)) return undefined

  const column = plainWords(withoutFootnotes(cell.column))
  const namesColumn = telling.some((word) => inColumn.has(word))
  if ((cell.value === undefined || (isRecord(row) && row.cells.length > 2 && !cell.period)) && !namesColumn)
    return undefined
  if (isRecord(row) && isOtherFieldMeant(located, asked, keys)) return undefined
  // A dash under a column that was not asked for only says that the row does not concern that column.
  if (!namesColumn && !/\d/.test(cell.text) && beyond(column, asked).length > 0) return undefined
  const section = telling.some((word) => !isNamed(word) && inSection.has(word))
    ? ownWords(row.section?.split(' > ').at(-1) ?? '')
    : []
  // Under "Cost of revenue" there is no revenue.
  if (section.length <= 3 && / of /.test(row.section ?? '') && beyond(section.slice(0, 1), asked).length > 0)
    return undefined
  const excesses = [
    extra.length > 0 && 2.4,
    extra.length === 0 && unasked.length > 0 && 0.8,
    !isKeyed && beyond(plainWords(label), asked).length > unasked.length && 0.6,
    beyond(section, asked).length > 0 && 0.6,
    beyond(column, asked).some((word) => !isTotal(word)) && (namesColumn ? 0.8 : 1.6),
    cell.unit === '%' && !asked.some(({ key }) => key === percent) && 0.8,
  ]
  const weigh = (word: Word) => {
    const places = [isNamed(word), inInnermost.has(word), inSection.has(word), true]
    return telling.includes(word) ? places.length - places.indexOf(true) : Number(isOwn(word))
  }
  const earned = asked.reduce((sum, word) => sum + weigh(word), 0)
  return excesses.reduce<number>((score, each) => score - Number(each), earned)
}

/** The cells that a phrase could name, each with how well it does. */
export function matchCells(wanted: Wanted, cells: readonly Located[]): Match[] {
  const asked = wordsOf(wanted.phrase)
  if (asked.length === 0) return []
  const isPart = partOfYear.test(wanted.phrase)
  return cells.flatMap((located) => {
    if (!isPart && partOfYear.test(located.cell.column) && !/[QH]/.test(located.period ?? '')) return []
    const score = scoreOf(located, asked, wanted)
    return score === undefined ? [] : { ...located, score }
  })
}

/** Matches that score within this of each other are rivals. */
const margin = 0.5

export function leaders<T extends { score: number }>(matches: readonly T[]): T[] {
  const best = Math.max(...matches.map(({ score }) => score))
  return matches.filter(({ score }) => score > best - margin)
}

/** A year's figure answers for a month or a day only where that can be the year's close, and a month's likewise. */
function isTooCoarse({ period = '', cell, passage }: Located, asked: string): boolean {
  const [year, month = '', day] = asked.split('-')
  if (day && period === `${year}-${month}`) return Number(day) < 28
  if (period !== year || !/^\d/.test(month) || Number(day) >= 28) return false
  const [name = ''] = writePeriod(`${year}-${month}`).split(' ')
  const around = `${cell.column}; ${passage.table?.caption}; ${passage.heading}`
  const isNamed = new RegExp(`\\b(?:${name}|${name.slice(0, 3)})\\b`, 'i').test(around)
  return !isNamed && passage.source.period?.slice(5, 7) !== month
}

/** A record with a date of its own is one event among others, which a later one does not replace. */
const isEvent = ({ row, period = '' }: Located) =>
  isRecord(row) && /^\d{4}-\d/.test(period) && row.cells.some(({ text }) => onlyPeriod(text) === period)

/** The matches for a period. With none asked, those that have no period, or else the latest. */
export function forPeriod(matches: readonly Match[], period: string | undefined): Match[] {
  // A year's figure is the one at its close, and not its opening balance.
  const nearness = (stated: string) =>
    period?.length === 4 ? -Number(stated.endsWith('-01-01')) : Number(stated === period)
  const fitting = (match: Match) =>
    period && match.period && fitsPeriod(period, match.period) && !isTooCoarse(match, period)
      ? { ...match, score: match.score + nearness(match.period) }
      : []
  if (period) return leaders(matches.flatMap(fitting))
  const best = leaders(matches)
  const latest = best
    .map((match) => match.period ?? '')
    .sort()
    .at(-1)
  return best.filter((match) => !match.period || match.period === latest || isEvent(match))
}

/** The one cell that some equally good matches come to, if they agree but for their sign or their rounding. */
export function agreed(matches: readonly Match[]): Match | undefined {
  const isRoundingOf = ({ cell }: Match, { cell: { value, scale, text } }: Match) =>
    cell.value && value
      ? roundsTo(fullValue({ value, scale }).abs(), { value: cell.value.replace('-', ''), scale: cell.scale })
      : cell.text === text
  return matches.find((exact) => matches.every((other) => isRoundingOf(other, exact)))
}
