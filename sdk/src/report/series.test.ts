import { expect, test } from 'vitest'
import { calculated, cell, research, sales, turnover } from '../../test/accounts.ts'
import { verifyBundle } from '../audit/verifyBundle.ts'
import { textOf } from './blocks.ts'
import { alternativeOf, drawingOf } from './chart.ts'
import { factsIn } from './notes.ts'
import { outlineOf, tableCountOf } from './outline.ts'
import { paperOf } from './paper.ts'
import { readPage } from './readBack.ts'
import { seriesOf } from './series.ts'
import { tablesIn } from './tables.ts'

const change = calculated(
  'Alder’s sales fell by $7,817 million from 2021 to 2023.',
  'b - a',
  { value: '-7817', unit: '$', scale: 6 },
  { a: cell(0, 0, 2), b: cell(0, 0, 0) },
)
const between = { text: 'Alder’s sales in 2022 were $1,200 million.', ...cell(0, 0, 1) }

test('three cited figures of one measure become a table and a chart, in a sound bundle', async () => {
  const draft = {
    answer: { text: '-$7,817 million', claims: ['c1'] },
    sentences: [{ text: between.text, claims: ['c2'] }],
  }
  const { result, bundle, file } = await research({ claims: [change, between], draft })
  expect((await verifyBundle(bundle)).faults).toEqual([])
  expect(file('report.md')).toContain(
    ['| Period | Sales, Alder Ltd   |', '| ------ | ------------------ |', '| 2021   | $9,317 million [3] |'].join(
      '\n',
    ),
  )
  const html = file('report.html')
  expect(html).toContain('aria-label="Sales, Alder Ltd ($ million). 2021: 9,317; 2022: 1,200; 2023: 1,500"')
  // A later release may draw it otherwise.
  expect(readPage(html.replace(/ y="[\d.]+"/g, ' y="1"')).words).toEqual(readPage(html).words)

  const paper = paperOf(result)
  expect(tablesIn(paper.blocks)).toHaveLength(tableCountOf(outlineOf(result)))
  expect(paper.notes.map(({ blocks }) => textOf(blocks[0].text)).slice(0, 2)).toEqual([
    '$1,500 million − $9,317 million = -$7,817 million',
    'Annual report (Alder Ltd, 2023), p. 12, reports/0001-23.pdf: $1,500 million, in row “Sales”, column “2023”, table “Income statement”',
  ])
  for (const fact of factsIn([...paper.blocks, ...paper.notes.flatMap(({ blocks }) => blocks)]))
    expect(file('report.md')).toContain(fact)
})

test('figures of different measures are no series', async () => {
  const { file } = await research({ claims: [turnover, sales], draft: { answer: { text: '0.50', claims: ['c1'] } } })
  expect(file('report.md')).not.toContain('| ---')
})

function cited(...figures) {
  return figures.map(({ column, section, table, source = 'a', ...figure }, at) => ({
    mark: at + 1,
    claim: {
      figure: { measure: 'Sales', unit: '$', value: '1', ...figure },
      cell: { column, section, table },
      source: { id: source },
    },
  }))
}
const years = (...changes) => cited(...changes.map((each, at) => ({ period: `${2019 - at}`, ...each })))
const chartOf = (citations) => seriesOf(citations, [])[0]?.chart

test('scales are brought to one, exactly, and periods are put in order', () => {
  expect(
    alternativeOf(chartOf(years({ value: '1.25', scale: 9 }, { value: '-0.5', scale: 9 }, { value: '7.5', scale: 6 }))),
  ).toBe('Sales ($ million). 2017: 7.5; 2018: −500; 2019: 1,250')
})

test.each([
  ['units', { unit: '€' }],
  ['lengths of period', { period: '2017-Q4' }],
  ['sections of a table', { section: 'Europe' }],
  ['values for one period', { period: '2019', value: '2' }],
])('figures with different %s are not drawn together', (_, odd) => {
  expect(seriesOf(years({}, {}, odd), [])).toEqual([])
})

test('one line of two tables is one measure', () => {
  const summary = { measure: 'Sales (loss)', section: 'Statements of income', table: 'Five years' }
  expect(chartOf(years({}, {}, summary, summary)).points).toHaveLength(4)
})

test('columns that say more than a date keep their names', () => {
  const chart = chartOf(years({ column: 'Nine months 2019' }, { column: '2018' }, { column: '2017' }))
  expect(chart.points.at(-1).label).toBe('Nine months 2019')
})

test('a column of the report’s own table is drawn, whatever each subject calls its measure', () => {
  const citations = cited({ subject: 'Alder' }, { subject: 'Birch', measure: 'Revenue' }, { subject: 'Cedar' })
  const rows = citations.map((each) => ({ citations: [each], cells: [{ citations: [] }, { citations: [each] }] }))
  expect(seriesOf([], [rows])).toMatchObject([
    { title: 'Sales / Revenue', over: 'subjects', isTabled: true, chart: {} },
  ])
})

test.each(['periods', 'subjects'])('bars over %s start at zero, in proportion, and stay in the picture', (over) => {
  const points = ['1000', '-250', '990', '0'].map((value, at) => ({ label: `${2016 + at}`, value }))
  const { width, height, shapes } = drawingOf({ over, points })
  const [along, length, direction] = over === 'periods' ? ['y', 'height', -1] : ['x', 'width', 1]
  const bars = shapes.filter(({ type }) => type === 'bar')
  const zero = shapes.find(({ type }) => type === 'axis')[along] + 0.5
  for (const [at, bar] of bars.entries()) {
    const reach = (direction * Number(points[at].value) * bars[0][length]) / 1000
    expect(bar[along]).toBeCloseTo(Math.min(zero, zero + reach), 1)
    expect(bar[length]).toBeCloseTo(Math.abs(reach), 1)
    expect(bar.x >= 0 && bar.y >= 0 && bar.x + bar.width <= width && bar.y + bar.height <= height).toBe(true)
  }
})
