// The cited figures that are of one measure and unit, over periods or subjects. Browsers load it.
import { writeAmount, writeUnit } from '../evidence/amounts.ts'
import type { Figure } from '../evidence/figure.ts'
import type { Chart } from './blocks.ts'
import type { Citation, CitedSentence } from './citation.ts'

export type Series = {
  title: string
  over: Chart['over']
  /** `text` is the figure, with its unit and scale. */
  points: { label: string; text: string; citation: Citation }[]
  /** One of the report's own tables has them all. */
  isTabled: boolean
  chart?: Chart
}

type Point = Figure & { citation: Citation; column?: string; section?: string; source: string }

const chartPoints = { least: 3, most: 24 }
const maxSeries = 6

const plain = (text = '') => (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join(' ')
const distinct = <T>(values: T[]) => [...new Set(values)]
const grouped = <T>(all: T[], keyOf: (each: T) => unknown) => [...Map.groupBy(all, keyOf).values()]
const varies = (points: Point[], by: (point: Point) => unknown) => new Set(points.map(by)).size > 1

const subjectOf = ({ subject }: Point) => plain(subject)
/** Without a note's number, or the word that names its negative, as in "Net income (loss)". */
const measureOf = ({ measure }: Point) => plain(measure.replace(/\((?:\d|loss(?:es)?|deficit)\)/gi, ''))
/** Years, quarters and days are not set beside one another, and nor are units. */
const kindOf = ({ unit, period }: Point) => `${unit}\n${period?.replace(/\d/g, '0')}`

/** What a column says beyond its date, such as "three months" or "Europe". */
function qualifierOf({ column }: Point): string {
  return plain(column).replace(/\d|\s|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*/gu, '')
}

function pointsOf(citations: Citation[]): Point[] {
  const all = citations.flatMap((each) => each.working?.flatMap(({ operand }) => operand ?? []) ?? each)
  return distinct(all).flatMap((citation) => {
    const { figure, cell, source } = citation.claim
    if (!figure) return []
    const subject = figure.subject ?? source.subject
    return { ...figure, subject, citation, column: cell?.column, section: cell?.section, source: source.id }
  })
}

/** Its exact value, counted in a scale no larger than its own. */
function valueAt({ value, scale = 0 }: Figure, common: number): string {
  const [whole = '', fraction = ''] = value.split('.')
  const digits = fraction.padEnd(scale - common, '0')
  const rest = digits.slice(scale - common)
  return `${whole}${digits.slice(0, scale - common)}`.replace(/^(-?)0+(?=\d)/, '$1') + (rest && `.${rest}`)
}

function seriesFrom(given: Point[], tables: Citation[][]): Series[] {
  const [first] = given
  const [bySubject, byPeriod] = [varies(given, subjectOf), varies(given, ({ period }) => period)]
  if (!first || (bySubject ? !given.every(subjectOf) : !byPeriod)) return []
  const isQualified = grouped(given, ({ source }) => source).some((same) => varies(same, qualifierOf))
  const labelOf = ({ subject, period, column }: Point) =>
    [bySubject && subject, isQualified ? (column ?? period) : byPeriod && period].filter(Boolean).join(', ')
  const scale = Math.min(...given.map((point) => point.scale ?? 0))
  const sorted = given.toSorted((a, b) => (a.period ?? '').localeCompare(b.period ?? '', 'en'))
  const places = grouped(grouped(sorted, subjectOf).flat(), (point) => plain(labelOf(point)))
  // Where two figures contend for one place, a table or a chart would have to choose.
  if (places.some((same) => varies(same, (point) => Number(valueAt(point, scale))))) return []
  const points = places.flatMap((same) => same.slice(0, 1))
  if (points.length < 2) return []

  const measure = grouped(points, measureOf).map(([point]) => point?.measure)
  const title = [measure.join(' / '), !bySubject && first.subject, !byPeriod && first.period].filter(Boolean).join(', ')
  const over = bySubject ? 'subjects' : 'periods'
  const unit = writeUnit({ unit: first.unit, scale })
  const drawn = points.map((point) => ({ label: labelOf(point), value: valueAt(point, scale) }))
  const isDrawn = points.length >= chartPoints.least && points.length <= chartPoints.most
  return [
    {
      title,
      over,
      points: points.map((point) => ({ label: labelOf(point), text: writeAmount(point), citation: point.citation })),
      isTabled: tables.some((cited) => places.every((same) => same.some(({ citation }) => cited.includes(citation)))),
      chart: isDrawn ? { type: 'chart', title, unit, over, points: drawn } : undefined,
    },
  ]
}

/** One row's name may stand under several headings of a source, and is then several measures. */
function byMeasure(points: Point[]): Point[][] {
  const sectionOf = ({ section }: Point) => plain(section)
  const isParted = (named: Point[]) =>
    [
      ...grouped(named.filter(sectionOf), ({ source }) => source),
      ...grouped(named, ({ source, citation }) => `${source}\n${citation.claim.cell?.table}`),
    ].some((same) => varies(same, sectionOf))
  return grouped(points, (point) => `${measureOf(point)}\n${kindOf(point)}`).flatMap((named) =>
    isParted(named) ? grouped(named, sectionOf) : [named],
  )
}

/** Two figures are a series only where they are all that the report is about. */
export function seriesOf(answer: Citation[], paragraphs: CitedSentence[][]): Series[] {
  const tables = paragraphs.filter(([first]) => first?.cells)
  const cited = [...answer, ...paragraphs.flat().flatMap(({ citations }) => citations)]
  // Each company has its own word for a measure. A table's column, or a comparison, says that they are the same one.
  const columns = tables.flatMap((rows) =>
    (rows[0]?.cells ?? []).map((_, at) => rows.flatMap(({ cells }) => cells?.[at]?.citations ?? [])),
  )
  const comparisons = distinct(cited).filter(({ working, claim }) => working && !claim.calculation?.result)
  const alongside = [
    ...columns.filter((each) => !each.some(({ working }) => working)),
    ...comparisons.map((each) => [each]),
  ]
    .map(pointsOf)
    .filter((points) => !varies(points, kindOf) && varies(points, measureOf))
    .filter((points) => grouped(points, subjectOf).length === points.length)
  const taken = new Set(alongside.flat().map(({ citation }) => citation))
  const all = pointsOf(cited)
  const groups = [
    ...grouped(alongside, (points) => points.map(({ citation }) => citation.mark).join()).flatMap((same) =>
      same.slice(0, 1),
    ),
    ...byMeasure(all.filter(({ citation }) => !taken.has(citation))),
  ]
  const inTables = tables.map((rows) =>
    pointsOf(rows.flatMap(({ citations }) => citations)).map(({ citation }) => citation),
  )
  return groups
    .flatMap((points) =>
      seriesFrom(points, inTables).filter((each) => each.points.length > 2 || points.length === all.length),
    )
    .filter(({ isTabled, chart }) => chart || !isTabled)
    .slice(0, maxSeries)
}
