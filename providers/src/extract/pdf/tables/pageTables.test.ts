import { expect, test } from 'vitest'
import { pdf } from '../../../../test/files.ts'
import { brief, columnsOf, tablesIn } from '../../../../test/tables.ts'

/** Helvetica at 10 points, closely enough for figures. */
const widthOf = (text) => [...text].reduce((sum, character) => sum + (/[ ,.()]/.test(character) ? 2.9 : 5.5), 0)
const centred = (text, x, y) => ({ text, x: x - widthOf(text) / 2, y })
const edges = [380, 460, 540]

/** A label, set in by its leading spaces, and figures that end at the edges. A `$` stands at its column's left. */
function row(y, label, ...figures) {
  const drawn = figures.flatMap((figure, at) => {
    const text = figure.replace('$', '')
    return [
      ...(figure.includes('$') ? [{ text: '$', x: edges[at] - 68, y }] : []),
      ...(text ? [{ text, x: edges[at] - widthOf(text), y }] : []),
    ]
  })
  return [{ text: label.trim(), x: 50 + label.search(/\S|$/) * 10, y }, ...drawn]
}

const years = (y) => [
  centred('Year Ended June 30,', 426, y),
  ...['2022', '2023', '2024'].map((year, at) => centred(year, edges[at] - 34, y + 16)),
]

test('reads a statement: its name, centred years, signs, sections and wrapped labels', async () => {
  const [table] = await tablesIn(
    pdf([
      [
        centred('STATEMENTS OF INCOME', 300, 60),
        centred('(in millions, except per share data)', 300, 74),
        ...years(110),
        ...row(144, 'Fares', '$1,200', '$1,350', '$1,500'),
        ...row(160, 'Costs:'),
        ...row(176, ' Fuel', '300', '', '(20)'),
        ...row(192, ' Wages of crews and of staff'),
        ...row(203, '  ashore', '400', '410', '420'),
        ...row(219, 'Profit ..........', '500', '940', '1,100'),
        ...row(235, 'Profit per share', '$0.50', '$0.94', '$1.10'),
      ],
    ]),
  )
  expect(table.caption).toBe('STATEMENTS OF INCOME — (in millions, except per share data)')
  expect(columnsOf(table)).toEqual(['2022', '2023', '2024'].map((year) => `Year Ended June 30, ${year}`))
  expect(brief(table)).toEqual([
    'Fares: $1200e6 @2022, $1350e6 @2023, $1500e6 @2024',
    'Costs > Fuel: $300e6 @2022, $-20e6 @2024',
    'Costs > Wages of crews and of staff ashore: $400e6 @2022, $410e6 @2023, $420e6 @2024',
    'Profit: $500e6 @2022, $940e6 @2023, $1100e6 @2024',
    'Profit per share: $0.50 @2022, $0.94 @2023, $1.10 @2024',
  ])
})

test('names that wrap are read down their columns, and a raised mark is no figure', async () => {
  const names = [
    centred('Ships', 346, 100),
    centred('owned', 346, 111),
    centred('Ships', 426, 100),
    centred('hired', 426, 111),
  ]
  const [label, ...figures] = row(130, 'North', '14', '3')
  const [table] = await tablesIn(
    pdf([[...names, label, { text: '(1)', x: 90, y: 127, size: 6 }, ...figures, ...row(146, 'South', '9', '2')]]),
  )
  expect(columnsOf(table)).toEqual(['Ships owned', 'Ships hired'])
  expect(brief(table)).toEqual(['North: 14, 3', 'South: 9, 2'])
})

test.each([
  ['with no header', []],
  ['under the same header', years(60)],
])('a table runs on to the next page %s', async (_, header) => {
  const tables = await tablesIn(
    pdf([
      [
        { text: 'Fares were as follows (in thousands):', y: 700 },
        ...years(730),
        ...row(764, 'North', '$1', '$2', '$3'),
      ],
      [...header, ...row(94, 'South', '4', '5', '6'), ...row(110, 'West', '7', '8', '9')],
    ]),
  )
  expect(tables).toMatchObject([{ rowCount: 3, rows: [{ page: 1 }, { page: 2 }, { page: 2 }] }])
  expect(brief(tables[0]).at(-1)).toBe('West: $7e3 @2022, $8e3 @2023, $9e3 @2024')
})

test('a sentence ends a table', async () => {
  const page = [
    ...years(100),
    ...row(134, 'North', '1', '2', '3'),
    { text: 'Fees were as follows:', y: 155 },
    ...row(172, 'Cars', '', '', '8'),
    ...row(188, 'Vans', '', '', '9'),
  ]
  expect((await tablesIn(pdf([page]))).map(brief)).toEqual([
    ['North: 1 @2022, 2 @2023, 3 @2024'],
    ['Cars: 8', 'Vans: 9'],
  ])
})

test('a cell of text wraps between a label and its figure', async () => {
  const cells = (y, ...texts) =>
    texts.flatMap((text, at) =>
      text.split('/').map((line, below) => ({ text: line, x: [50, 130, 330][at], y: y + below * 12 })),
    )
  const [table] = await tablesIn(
    pdf([
      [
        ...cells(100, 'Risk', 'Measure', 'Cost'),
        ...cells(118, 'Ice', 'Hire a tug for/six weeks', '840'),
        ...cells(148, 'Fog', 'Wait in port until/it lifts', '310'),
      ],
    ]),
  )
  expect(brief(table)).toEqual([
    'Ice: "Ice", "Hire a tug for six weeks", 840',
    'Fog: "Fog", "Wait in port until it lifts", 310',
  ])
})

test('numbered clauses are no table', async () => {
  const clauses = ['The carrier keeps the ship.', 'The hirer pays for fuel.', 'Nobody pays for a delay.']
  const page = clauses.flatMap((text, at) => [
    { text: `4.${at + 1}`, y: 100 + at * 16 },
    { text, x: 90, y: 100 + at * 16 },
  ])
  expect(await tablesIn(pdf([page]))).toEqual([])
})

test('parts the names of two columns that only a space divides', async () => {
  const [table] = await tablesIn(
    pdf([
      [
        { text: 'Fiscal 2024', x: 330, y: 120 },
        { text: 'Per cent change Fiscal 2023', x: 400, y: 120 },
        ...row(144, 'Fares', '1,200', '20', '1,000'),
        ...row(160, 'Freight', '330', '10', '300'),
        ...row(176, 'Mail', '105', '5', '100'),
      ],
    ]),
  )
  expect(columnsOf(table)).toEqual(['Fiscal 2024', 'Per cent change', 'Fiscal 2023'])
})
