import { describe, expect, test } from 'vitest'
import { box, drawnPdf, picture, rule, text } from '../../../test/drawnPdf.ts'
import { cutPassages } from '../passages.ts'
import { parsePdf } from './pdf.ts'

async function read(operators, options) {
  const { blocks, warnings } = await parsePdf(drawnPdf([operators], options))
  return {
    text: cutPassages(blocks)
      .map((passage) => passage.text)
      .join('\n'),
    warnings,
  }
}
const textOf = async (operators, options) => (await read(operators, options)).text

/** "The fee is 3844 a day.", in which 38 stands from 95 to 106. */
const fee = (options) => [text('The fee is', 50, 100), text('38', 95, 100, options), text('44 a day.', 106.1, 100)]

describe('struck-out text', () => {
  const annotation = '/Subtype /StrikeOut /Rect [95 739 106 751] /QuadPoints [95 751 106 751 95 739 106 739] /C [1 0 0]'
  test.each([
    ['a line', [rule(95, 97, 106)]],
    ['a thin bar', [box(95, 96.7, 11, 0.6, 'f')]],
    ['two lines', [rule(95, 96, 106), rule(95, 98, 106)]],
    ['an annotation', [], { annotations: [annotation] }],
  ])('is left out under %s, with a warning', async (_, strokes, options) => {
    expect(await read([...fee(), ...strokes], options)).toEqual({
      text: 'The fee is 44 a day.',
      warnings: ['Left out struck-out text on page 1.'],
    })
  })

  test('leaves no gap that would make a table of its sentence', async () => {
    const lines = [100, 130].map((y) => [text('The rent is 1,900,000 950 a month.', 50, y), rule(99, y - 3, 144)])
    expect(await textOf(lines)).toBe('The rent is 950 a month. The rent is 950 a month.')
  })

  test.each([
    ['an underline', [rule(50, 101, 95)]],
    ['a chart’s grid', [rule(20, 97, 400)]],
    ['a dashed grid', Array.from({ length: 60 }, (_, at) => rule(20 + at * 6, 97, 24 + at * 6))],
  ])('is not text that meets %s', async (_, strokes) => {
    expect(await textOf([text('North pier', 50, 100), ...strokes])).toBe('North pier')
  })
})

describe('hidden text', () => {
  test.each([
    ['white', fee({ before: '1 g' })],
    ['without ink', fee({ before: '3 Tr' })],
    ['transparent', fee({ before: '/Clear gs' })],
    ['a speck', fee({ before: '1112 Tz', size: 0.9 })],
    ['black on black', [box(95, 90, 11, 13, 'f'), ...fee({ before: '0.01 g' })]],
    ['painted over', [...fee({ before: '0.2 g' }), box(95, 90, 11, 13, 'f', '1 g')]],
    ['on a layer that is off', fee().with(1, `/OC /Off BDC ${fee()[1]} EMC`)],
  ])('is left out when it is %s, with a warning', async (_, operators) => {
    expect(await read(operators)).toEqual({
      text: 'The fee is 44 a day.',
      warnings: ['Left out hidden text on page 1.'],
    })
  })

  test('is left out when it is clipped away, but no figure is cut', async () => {
    expect(await textOf([text('Paid 12,500 secretly', 50, 100, { before: '0 0 90 842 re W n' })])).toBe('Paid 12,500')
  })

  const white = text('North pier', 50, 100, { before: '1 g' })
  const black = text('North pier', 50, 100)
  test.each([
    ['white on a dark bar', [box(40, 85, 200, 25, 'f'), white]],
    ['white on a picture', [picture(40, 85, 200, 25), white]],
    ['under a highlight', [black, box(40, 85, 200, 25, 'f', '1 1 0 rg /Multiply gs')]],
    ['under a tint', [black, box(40, 85, 200, 25, 'f', '/Half gs')]],
    ['inside a frame that is filled', [black, '40 730 200 30 re 42 732 196 26 re f*']],
    ['a scan’s own text layer', [picture(), text('North pier', 50, 100, { before: '3 Tr' })]],
  ])('is not text that is %s', async (_, operators) => {
    expect(await read(operators)).toEqual({ text: 'North pier', warnings: [] })
  })

  test('is left out on a page with a picture for its background', async () => {
    expect(await textOf([picture(), ...fee({ before: '3 Tr' })])).toBe('The fee is 44 a day.')
  })
})

test.each([
  ['word by word', [text('Picked', 50, 100), text('1,100', 83, 100), text('1,100', 83.3, 100)]],
  [
    'letter by letter',
    [
      text('Picked', 50, 100),
      ...[...'1,100'].map((each, at) => [0, 0.3].map((by) => text(each, [83, 88.6, 91.4, 97, 102.5][at] + by, 100))),
    ],
  ],
  ['as a shadow', [text('Picked 1,100', 50.7, 100.7, { before: '0.6 g' }), text('Picked 1,100', 50, 100)]],
])('reads once what is printed twice, %s', async (_, operators) => {
  expect(await textOf(operators)).toBe('Picked 1,100')
})

test.each([
  ['1', 7, 'Sold 480¹'],
  ['1', 10, 'Sold 480¹'],
  ['a', 7, 'Sold 480 (a)'],
  ['2,3', 7, 'Sold 480 (2,3)'],
  ['th', 7, 'Sold 480th'],
  ['-3', 7, 'Sold 480⁻³'],
])('keeps a raised %s at %d points apart from its figure', async (mark, size, expected) => {
  expect(await textOf([text('Sold 480', 50, 100), text(mark, 89.5, 96.5, { size })])).toBe(expected)
})

test('keeps a note’s mark apart from the figure that opens the note', async () => {
  expect(await textOf([text('1', 50, 96.5, { size: 7 }), text('480 is a guess.', 53.9, 100)])).toBe('¹ 480 is a guess.')
})

describe('a form', () => {
  const field = (x, y, width, entries) =>
    `/Subtype /Widget /T (${x} ${y}) /Rect [${x} ${838 - y} ${x + width} ${852 - y}] ${entries}`
  const tick = (x, y, state) => field(x, y, 12, `/FT /Btn /V /${state} /AS /${state} /AP << /N << /Yes 4 0 R >> >>`)

  test('has each value beside its label', async () => {
    const labels = ['Name: ______________ Age: ____', 'Region', 'Password:', 'What happened?']
    const annotations = [
      field(83, 100, 70, '/FT /Tx /V (Ida Holm)'),
      field(186, 100, 20, '/FT /Tx /V (41)'),
      field(120, 130, 70, '/FT /Ch /V (n) /Opt [[(n) (North)] [(s) (South)]]'),
      field(120, 160, 70, '/FT /Tx /Ff 8192 /V (secret)'),
      field(50, 206, 70, '/FT /Tx /Ff 4096 /V (The roof leaks.\\nIt is far too long to show.)'),
    ]
    expect(
      await textOf(
        labels.map((label, at) => text(label, 50, 100 + at * 30)),
        { annotations },
      ),
    ).toBe(
      'Name: Ida Holm Age: 41\nRegion North\nPassword:\nWhat happened? The roof leaks. It is far too long to show.',
    )
  })

  test('that was flattened has them too', async () => {
    const printed = ['Name:', 'Sum:', 'I, __________, agree.'].map((label, at) => text(label, 50, 100 + at * 30))
    expect(await textOf([...printed, text('Ida Holm', 150, 100), text('7,350', 150, 130), text('Ida', 65, 158)])).toBe(
      'Name: Ida Holm\nSum: 7,350\nI, Ida, agree.',
    )
  })

  const labels = [text('Roof checked', 68, 100), text('Boiler checked', 68, 114)]
  const squares = [box(50, 92, 9, 9), box(50, 106, 9, 9)]
  const signs = [text('a', 50, 100, { font: 'Mapped' }), labels[0], text('b', 50, 114, { font: 'Mapped' }), labels[1]]
  test.each([
    ['fields', labels, { annotations: [tick(50, 100, 'Off'), tick(50, 114, 'Yes')] }],
    ['squares and a cross', [...labels, ...squares, rule(50, 106, 59, 115), rule(59, 106, 50, 115)]],
    ['squares and an X', [...labels, ...squares, text('X', 51, 114)]],
    ['letters', signs, { mapped: ['☐', '☒'] }],
    ['Wingdings', signs, { mapped: ['\uF0A8', '\uF0FE'], mappedName: 'ABCDEF+Wingdings-Regular' }],
  ])('shows which boxes are ticked, when they are %s', async (_, operators, options) => {
    expect(await textOf(operators, options)).toBe('☐ Roof checked\n☑ Boiler checked')
  })

  test('is not a chart’s key', async () => {
    expect(await textOf([box(50, 92, 9, 9, 'B', '1 0 0 rg'), labels[0]])).toBe('Roof checked')
  })
})

test('reads the signs of the Symbol font', async () => {
  const operators = [
    text('a', 50, 100, { font: 'Mapped' }),
    text('4', 55, 100),
    text('b', 64, 100, { font: 'Mapped' }),
    text('2', 72, 100),
  ]
  expect(await textOf(operators, { mapped: ['\uF02D', '\uF0B1'], mappedName: 'SymbolMT' })).toBe('−4 ± 2')
})

test.each([
  ['a ligature', ['ل', 'لا', 'خ'], 'abc', 'خلال'],
  ['a presentation form', ['ﻝ', 'ﻼ', 'ﺧ'], 'abc', 'خلال'],
  ['a number', ['ם', 'י', '1', ',', '2', '5', 'ב', ' '], 'abhcdeffhg', 'ב 1,255 ים'],
])('reads right-to-left text with %s in order', async (_, mapped, letters, expected) => {
  expect(await textOf([text(letters, 50, 100, { font: 'Mapped' })], { mapped })).toBe(expected)
})

describe('line numbers', () => {
  const lines = Array.from(
    { length: 15 },
    (_, at) => `${at % 6 ? 'and' : 'Monday'} the ferry sailed from the harbour once more`,
  )
  const body = lines.map((line, at) => text(line, 80, 100 + at * 14))
  const numbers = (x, step) => lines.map((_, at) => ((at + 1) % step ? '' : text(at + 1, x, 100 + at * 14)))
  test.each([
    ['beside each line', body.map((line, at) => [numbers(50, 1)[at], line])],
    ['drawn first', [numbers(50, 1), body]],
    ['on every fifth line, to the right', [body, numbers(500, 5)]],
  ])('are dropped: %s', async (_, operators) => {
    expect(await textOf(operators)).toBe(lines.join(' '))
  })

  test('are not the numbers of a list', async () => {
    const items = [
      'Open the valve on the left side of the tank',
      'Wait until the gauge falls to zero',
      'Close it again',
    ]
    const list = items.map((item, at) => [text(at + 1, 50, 100 + at * 14), text(item, 80, 100 + at * 14)])
    expect(await textOf(list)).toMatch(/^1.*Open.*2.*Wait.*3.*Close/s)
  })
})

test('puts a table that is drawn last under the heading that it stands under', async () => {
  const headed = (heading, y) => [
    text(heading, 50, y, { size: 14, font: 'Bold' }),
    text('These are the vessels in question.', 50, y + 20),
  ]
  const rows = [
    ['Ship', 'Price'],
    ['Tern', '2,400'],
    ['Skua', '3,100'],
  ]
  const table = rows.map((row, at) => row.map((cell, column) => text(cell, 50 + column * 150, 150 + at * 14)))
  const { blocks } = await parsePdf(drawnPdf([[headed('Sold', 100), headed('On order', 230), table]]))
  expect(cutPassages(blocks).find((passage) => passage.table).heading).toBe('Sold')
})

test('names the files that are attached to it', async () => {
  const catalogue = '/Names << /EmbeddedFiles << /Names [(a) << /F (prices.csv) /EF << /F 4 0 R >> >>] >> >>'
  expect((await read([text('See the prices.', 50, 100)], { catalogue })).warnings).toEqual([
    expect.stringContaining('(prices.csv)'),
  ])
})

test('says that a large picture beside the text is not read, and takes a lone one for a scan', async () => {
  const clipped = 'q 500 0 0 700 50 50 cm 0 0 1 1 re W n /Picture Do Q'
  const { warnings, scans } = await parsePdf(
    drawnPdf([[text('See below.', 50, 100), picture(50, 200, 400, 300)], [clipped]]),
  )
  expect([warnings, scans]).toEqual([[expect.stringContaining('pictures on page 1 was not read')], [2]])
})
