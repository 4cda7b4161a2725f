import { find, findAll, textOf, type Xml } from '../../xml.ts'
import { attribute, child, childrenOf, isTrue, numberIn, valueAt } from '../elements.ts'
import { chartPieces, type Series } from '../shown/chart.ts'
import { type Formatter, numberFormatter, unrounded } from '../shown/numberFormats.ts'
import type { Omissions } from '../shown/omissions.ts'
import type { Piece } from '../shown/paragraphs.ts'
import { drawingPieces, lineOf } from './drawingText.ts'

type Points = Map<number, string>

/** A number format counts only where it adds a unit or makes a date. */
function shown(value: string, pattern: string, formatter: Formatter): string {
  if (value.trim() === '' || !Number.isFinite(Number(value))) return value === '#N/A' ? '' : value
  const isPercent = /(?<!["\\])%/.test(pattern)
  if (!isPercent && /[\p{Sc}"%dmy]/u.test(pattern)) return formatter(pattern)(Number(value))
  return unrounded(Number(value), isPercent)
}

/** The saved copy of a range. Categories may have levels, innermost first, and an outer one holds until the next. */
function pointsOf(range: Xml | undefined, formatter: Formatter): Points {
  const isNumeric = range?.name === 'numDim' || findAll(range, 'numCache', 'numLit').length > 0
  const levels = findAll(range, 'lvl')
  const [inner = new Map(), ...outer] = (levels.length > 0 ? levels : [range]).map((level): Points => {
    const pattern = attribute(level, 'formatCode') ?? textOf(find(level, 'formatCode'))
    const text = (point: Xml) => textOf(child(point, 'v') ?? point)
    const show = (point: Xml) => (isNumeric ? shown(text(point), pattern, formatter) : text(point))
    return new Map(findAll(level, 'pt').map((point) => [numberIn(point, 'idx') ?? 0, show(point)]))
  })
  const over = (index: number) => outer.map((level) => [...level].findLast(([at]) => at <= index)?.[1] ?? '').reverse()
  return new Map([...inner].map(([index, text]) => [index, [...over(index), text].join(' ').trim()]))
}

/** `data` holds the ranges of the newer kinds of chart, such as a waterfall. */
function seriesOf(series: Xml, data: readonly Xml[], formatter: Formatter): Series[] {
  const own = data.find((each) => attribute(each, 'id') === valueAt(series, 'dataId')) ?? series
  const range = (...names: string[]) => pointsOf(childrenOf(own, ...names)[0], formatter)
  const name = findAll(child(series, 'tx'), 'v').map(textOf).join(' ')
  const [categories, values] = [range('cat', 'xVal', 'strDim'), range('val', 'yVal', 'numDim')]
  const places = [...new Set([...categories.keys(), ...values.keys()])].sort((a, b) => a - b)
  const along = (points: Points) =>
    places.map((at): [string, string] => [categories.get(at) ?? String(at + 1), points.get(at) ?? ''])
  return [
    { name, points: along(values) },
    { name: `${name} (size)`.trim(), points: along(range('bubbleSize')) },
  ]
}

/**
 * A chart carries a copy of its figures.
 *
 * @param isRead Tells whether the cells of a range, such as `Sales!$B$2:$B$5`, are read anyway.
 */
export async function readChart(
  chart: Xml,
  omissions: Omissions,
  isRead?: (range: string) => boolean,
): Promise<Piece[]> {
  const formatter = await numberFormatter(isTrue(attribute(find(chart, 'date1904'), 'val')))
  const titles = findAll(chart, 'title').map(
    (title) => lineOf(drawingPieces(find(title, 'rich'), omissions)) || textOf(find(title, 'v')),
  )
  // What was filtered out of a chart is kept in an extension.
  const drawn = findAll(chart, 'ser', 'series', 'extLst').filter(
    (each) => each.name !== 'extLst' && !isTrue(each.attributes.hidden),
  )
  const data = findAll(chart, 'data')
  const ranges = [...drawn, ...data].flatMap((each) => findAll(each, 'f')).map(textOf)
  if (isRead && ranges.length > 0 && ranges.every(isRead)) return chartPieces(titles, [])
  const pieces = chartPieces(
    titles,
    drawn.flatMap((each) => seriesOf(each, data, formatter)),
  )
  if (!pieces.some(({ grid }) => grid)) omissions.add('chart')
  return pieces
}
