import { type Amount, type Cell, readAmount } from '@scholar-swarm/sdk'
import { isNil, maxFigureLength } from './grid.ts'
import { type Column, withoutMarks } from './header.ts'
import { type Note, readNote } from './notes.ts'
import { isOnlyTime } from './periods.ts'
import type { BodyRow } from './sections.ts'

/** What kind of figure a label or a column's name announces. Only money and what is unnamed take a table's scale. */
type Kind = 'percent' | 'perShare' | 'shares' | 'count' | 'ratio'

/** What a label or a column's name says about its figures. */
type Measure = Note & { kind?: Kind; unit?: string }

const perShare =
  /\bper[- ](?:[\p{L}-]+ ){0,4}(?:share|unit|ADS|option|aktie)\b|\b(?:EPS|DPS)\b|\b(?:exercise|share|stock|average|closing|grant|strike) price\b|\bgrant[- ]date fair value\b|\bje aktie\b/iu

/** Shares are bought and sold for money too, so the word alone does not say that they are being counted. */
const shareCount =
  /^shares\b|\bshares(?: \([^()]*\))?:?$|\bshares (?:outstanding|used)\b|\b(?:weighted|average|dilutive|number of)\b.{0,40}\b(?:shares|options|units|awards|RSUs)\b/i

function kindOf(whole: string): Kind | undefined {
  const text = whole.replace(/\bexcept\b.*/i, '')
  if (/(?<![\d.] ?)%|\bper ?cent(?:ages?)?\b|\bprozent\b/i.test(text)) return 'percent'
  // "Dividends ($0.72 per share)" and "Common stock, 500 shares issued" describe amounts of money.
  if (/\p{Sc} ?[\d.]|\bpar value\b|\d (?:\w+ )?shares\b|\bshares(?: \w+)?\W+\d/iu.test(text)) return undefined
  const [lead = '', ...rest] = text.split(perShare)
  const isTraded =
    /\b(?:(?:re)?purchases?|issuance|sale|proceeds|payments?|acquisition|value|cost|amount|price)\b/i.test(lead)
  if (shareCount.test(lead) && (!isTraded || /\bnumber of\b/i.test(lead))) return 'shares'
  if (rest.length > 0 && !/\b(?:total|aggregate)\b.*\bvalue\b/i.test(text)) return 'perShare'
  if (/\b(?:number|no\.) of\b|\b(?:headcount|anzahl)\b|\bcount$/i.test(text)) return 'count'
  return /\bratio\b|\((?:in )?(?:years|months|days|times)\)|\bin (?:years|months|days)$|^years$/i.test(text)
    ? 'ratio'
    : undefined
}

function measureOf(text: string, note: Note): Measure {
  const [, bracketed, bare] = /[([](?:in )?([^()[\]\d\s]{1,12})[)\]]$|\b([kMGT]Wh?|kg|km)$/.exec(text.slice(-20)) ?? []
  const unit = bracketed ?? bare
  const isUnit =
    unit &&
    !note.scale &&
    /^(?:[kMGT]?(?:Wh?|B|Hz|J|t)|[kmc]?[mgl][²³]?|°[CF]|h|ha|tonnes|tons|cents|pence|years|months|days|hours)(?:\/\p{L}+)?$/u.test(
      unit,
    )
  return { ...note, kind: kindOf(text), ...(isUnit && { unit }) }
}

/** Only the remark in a label, in brackets or after a comma, is a note: "Euro notes" are not counted in euros. */
function labelMeasure(label: string): Measure {
  const [remark] = /[([][^()[\]]{1,100}[)\]]:?$|(?:, | in )[^,()]{1,30}$/.exec(label.slice(-110)) ?? []
  return measureOf(label, remark ? readNote(remark) : {})
}

function amountIn(text: string, language: string): Amount | undefined {
  if (text.length > maxFigureLength) return undefined
  if (isNil(text)) return readAmount(text.replace(/[-–—−―‒]+|nil/i, '0'))
  const amount = /\d/.test(text) ? readAmount(withoutMarks(text), language) : undefined
  // "20 - indefinite" is a range, and "5 May" is not five of anything.
  if (/\d ?[-–] ?\p{L}/u.test(text)) return undefined
  return amount?.unit && /^\p{Lu}\p{Ll}/u.test(amount.unit) && isOnlyTime(text) ? undefined : amount
}

const isCurrency = (unit: string | undefined) => unit !== undefined && /\p{Sc}|^[A-Z]{3}$/u.test(unit)
const places = ({ value }: Amount) => value.split('.')[1]?.length ?? 0

function isExcepted(note: Note, names: string): boolean {
  // A label that quotes the excepted figure, as in "$0.01 par value", is not the label of that figure.
  if (/\p{Sc} ?\d/u.test(names)) return false
  const parts = note.except?.split(/,|\band\b|\bor\b/) ?? []
  return parts.some((part) => {
    const words = part
      .match(/\p{L}{4,}/gu)
      ?.filter((word) => !/^(?:data|amounts?|information|figures|shares?)$/.test(word))
    return words?.length && words.every((word) => names.toLowerCase().includes(word.replace(/s$/, '')))
  })
}

type Setting = {
  columns: readonly Column[]
  /** The note on the whole table. */
  note: Note
  language: string
  /** Each record stands alone. In a statement, a sign at the top of a column goes for the figures under it. */
  isRecords: boolean
  /** Whether the first column gives cells too. */
  hasFirst: boolean
}

/** Returns a function that reads each row's cells, to be called for the rows in order. */
export function cellReader(
  body: readonly BodyRow[],
  { columns, note: tableNote, language, isRecords, hasFirst }: Setting,
) {
  const ofColumns = columns.map(({ name, note }) => measureOf(name, note))
  const sample = body
    .slice(0, 200)
    .map(({ cells }) => cells.map((text, at) => (at > 0 ? amountIn(text, language) : undefined)))
  const amounts = sample
    .flat()
    .filter((amount) => amount !== undefined)
    .filter(({ unit, value }) => unit !== '%' && value !== '0')
  const currencies = new Set(amounts.map(({ unit }) => unit).filter(isCurrency))
  const isRounded = amounts.filter((amount) => places(amount) < 2).length > amounts.length / 3
  /** Columns that have no currency sign though others do, and so count something else. */
  const isUnsigned = columns.map(
    (_, at) => currencies.size > 0 && !isRecords && !sample.some((row) => isCurrency(row[at]?.unit)),
  )
  const isMostlyPercent = columns.map(({ period }, at) => {
    const column = sample.map((row) => row[at]).filter((amount) => amount !== undefined)
    return !period && column.filter(({ unit }) => unit === '%').length * 2 > column.length
  })
  const signAbove: (string | undefined)[] = []
  let section: string | undefined
  let ofSections: Measure[] = []
  let isFirstOfSection = true

  const isLargeRow = ({ cells }: BodyRow) =>
    cells.some((text, at) => signAbove[at] === '%' && /\p{Sc}|\d{4}|\d,\d{3}/u.test(text))

  function measure(amount: Amount, at: number, ofRow: Measure, row: BodyRow): Amount {
    const ofColumn = ofColumns[at] ?? {}
    const near = [ofRow, ofColumn, ...ofSections]
    const size = Math.abs(Number(amount.value))
    const named = [ofRow.kind, ofColumn.kind].find((kind) => kind === 'percent') ?? ofColumn.kind ?? ofRow.kind
    const headed = ofSections.find(({ kind }) => kind)?.kind
    // Under "Earnings per share" stand the earnings and the shares too.
    let kind = named ?? (headed === 'perShare' && places(amount) < 2 && size > 0 ? undefined : headed)
    if (isCurrency(amount.unit) && kind !== 'perShare') kind = undefined
    if (kind === 'perShare' && places(amount) < 2 && size >= 1000) kind = undefined
    const isPercent =
      kind === 'percent' ||
      (!kind &&
        size < 1000 &&
        !near.some((each) => each.scale || each.currency) &&
        (isMostlyPercent[at] || (signAbove[at] === '%' && !isLargeRow(row))))
    if (amount.unit === '%' || (isPercent && !amount.unit)) return { value: amount.value, unit: '%' }

    const note = row.note ? { ...tableNote, ...readNote(row.note) } : tableNote
    const unit = amount.unit ?? near.find((each) => each.unit)?.unit
    const isOther = (kind && kind !== 'perShare') || isExcepted(note, `${section} ${row.label} ${columns[at]?.name}`)
    const tableCurrency =
      note.currency ?? (currencies.size === 1 && !isRecords && !isUnsigned[at] ? [...currencies][0] : undefined)
    const above = isCurrency(signAbove[at]) ? signAbove[at] : undefined
    const currency = isOther ? undefined : (near.find((each) => each.currency)?.currency ?? above ?? tableCurrency)
    const isFine = isRounded && places(amount) >= 2 && size < 1000
    const scaleFrom = (from: Note) => {
      if (kind === 'shares') return from.shareScale ?? (from.isForMoney ? undefined : from.scale)
      const countsOther = from.isForMoney && isUnsigned[at] && !columns[at]?.period
      return kind || isFine || countsOther || isOther || (unit && !isCurrency(unit)) ? undefined : from.scale
    }
    const own =
      ofRow.scale ??
      (kind === 'perShare' || (isFine && ofColumn.isForMoney)
        ? undefined
        : ofRow.kind
          ? scaleFrom(ofColumn)
          : ofColumn.scale)
    const scale = amount.scale ?? own ?? scaleFrom(ofSections.find((each) => each.scale) ?? note)
    const shown = unit ?? currency
    return { value: amount.value, ...(shown && { unit: shown }), ...(scale && { scale }) }
  }

  return (row: BodyRow, period: string | undefined): Cell[] => {
    if (row.sections.join() !== section) {
      section = row.sections.join()
      ofSections = row.sections.map(labelMeasure).reverse()
      isFirstOfSection = true
    }
    const ofRow = isRecords && !tableNote.scale && !/[([]/.test(row.label) ? {} : labelMeasure(row.label)
    const cells: Cell[] = []
    for (const [at, text] of row.cells.entries()) {
      const column = columns[at]
      const isMerged =
        at > 0 && text === row.cells[at - 1] && column?.name === columns[at - 1]?.name && column?.name !== ''
      if (!column || !text || (at === 0 && !hasFirst)) continue
      // In a list of records a dash is as likely to mean "not known", and a year counts nothing.
      const amount =
        isRecords && isNil(text) && !sample.some((each) => each[at] && each[at].value !== '0')
          ? undefined
          : amountIn(text, language)
      if (isMerged && !amount) continue
      const isYear =
        /^(?:19|20)\d\d$/.test(text) &&
        (at === 0 || /\b(?:year|date|maturity|due|since)\b/i.test(column.name)) &&
        !column.period
      const cellPeriod = column.period ?? period
      cells.push({
        column: column.name,
        text,
        ...(amount && (isYear || at === 0 ? amount : measure(amount, at, ofRow, row))),
        ...(cellPeriod && { period: cellPeriod }),
      })
      if (isRecords || !amount) continue
      if (isCurrency(amount.unit) || (amount.unit === '%' && isFirstOfSection)) signAbove[at] = amount.unit
      else if (isFirstOfSection && signAbove[at] === '%' && section) signAbove[at] = undefined
    }
    isFirstOfSection = false
    return cells
  }
}
