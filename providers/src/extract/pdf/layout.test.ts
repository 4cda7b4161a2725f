import { describe, expect, test } from 'vitest'
import { pdf } from '../../../test/files.ts'
import { cutPassages } from '../passages.ts'
import { parsePdf } from './pdf.ts'

const bold = (text, rest = {}) => ({ text, font: 'Bold', ...rest })
const italic = (text) => ({ text, font: 'Italic' })
const prose = (topic) =>
  `The company reports on ${topic} once a year, and its board reads each of these reports with care.`
/** Sets each line, or row of cells, as a paragraph of its own. */
const spaced = (...rows) =>
  rows.flatMap((row, top) =>
    [row]
      .flat()
      .map((cell, column) => ({ x: 50 + column * 400, y: 100 + top * 30, ...(cell.text ? cell : { text: cell }) })),
  )

const read = async (pages) => cutPassages((await parsePdf(pdf(pages))).blocks)
const textOf = async (pages) => (await read(pages)).map(({ text }) => text).join('\n')

describe('a sentence over two pages', () => {
  const opening = [
    'The mill has ground the wheat of the valley for a century. In its best year it sold',
    'more flour than any of its rivals did, and most of that flour was shipped off to the',
  ]
  const footnote = { text: 'Figures are from the ledgers.', y: 700, size: 7 }

  test.each(['bakers of the north.', 'Netherlands.'])('is whole on the first: %s', async (end) => {
    expect(await read([[...opening, footnote], [`${end} It closed in 1990.`]])).toEqual([
      { page: 1, text: `${opening.join(' ')} ${end}\n${footnote.text}` },
      { page: 2, text: 'It closed in 1990.' },
    ])
  })

  test.each([bold('Closure'), 'b) Rye was ground too.'])('does not take in %j', async (next) => {
    const [first] = await read([opening, spaced(next, prose('rye'))])
    expect(first.text).toBe(opening.join(' '))
  })
})

describe('running lines', () => {
  const topics = ['wheat', 'rye', 'oats', 'barley', 'spelt', 'maize']

  test('are dropped, but for the first header', async () => {
    const pages = topics.map((topic, index) => [
      { text: 'Table of Contents', y: 20 },
      { text: 'Mill handbook', y: 50 },
      prose(topic),
      // The footer follows the text, as it does in a page printed from HTML.
      { text: 'Confidential', y: 500 + index * 20 },
      { text: index % 2 ? `${index + 7} Roth Mills` : `Edition 2024, page ${index + 7}`, y: 515 + index * 20 },
    ])
    expect(await textOf(pages)).toBe(['Mill handbook', ...topics.map(prose)].join('\n'))
  })

  test('are not the scale above a table, or an answer that ends a few pages', async () => {
    const pages = topics.map((topic, index) =>
      spaced('(In millions)', prose(topic), index < 2 ? 'None.' : `No ${topic}.`),
    )
    const text = await textOf(pages)
    expect([text.match(/In millions/g).length, text.match(/None/g).length]).toEqual([6, 2])
  })
})

describe('a filing', () => {
  const filing = [
    spaced(bold('FORM 10-K', { size: 16 }), bold('ROTH MILLS, INC.', { size: 20 }), bold('For the year 2024')),
    spaced(bold('INDEX'), ['Item 1. Business', '3'], ['Item 8. Financial Statements', '4'], ['Item 15. Exhibits', '5']),
    spaced(
      bold('PART I'),
      [bold('Item 1.'), bold('Business', { x: 120 })],
      bold('Products'),
      italic('Flour'),
      prose('flour'),
      [bold('Bran.'), { text: prose('bran'), x: 79 }],
      bold('Staff'),
      prose('staff'),
      bold('Total pay: $1,200'),
    ),
    spaced(
      bold('PART II'),
      bold('Item 8. Financial Statements'),
      bold('Consolidated Balance Sheets'),
      prose('assets'),
      bold('1. Leases'),
      prose('leases'),
    ),
    spaced(bold('1. Leases (continued)'), prose('rents'), bold('Item 15. Exhibits'), prose('schedules'), [
      '3.1',
      'Bylaws',
    ]),
    spaced(['10.1', 'Lease of the mill'], ['31.1', 'Certification'], bold('Exhibit 10.1'), `1.1 ${prose('the lease')}`),
  ]

  test('has its cover as text, its sections as headings, and no contents or list of exhibits', async () => {
    const item8 = 'PART II > Item 8. Financial Statements'
    expect((await read(filing)).map(({ page, heading, text }) => [page, heading, text])).toEqual([
      [1, undefined, 'FORM 10-K\nROTH MILLS, INC.\nFor the year 2024'],
      [3, 'PART I > Item 1. Business > Products > Flour', prose('flour')],
      [3, 'PART I > Item 1. Business > Products > Flour > Bran', prose('bran')],
      [3, 'PART I > Item 1. Business > Staff', `${prose('staff')}\nTotal pay: $1,200`],
      [4, `${item8} > Consolidated Balance Sheets`, prose('assets')],
      [4, `${item8} > 1. Leases`, prose('leases')],
      [5, `${item8} > 1. Leases`, prose('rents')],
      [5, 'PART II > Item 15. Exhibits', prose('schedules')],
      [6, 'Exhibit 10.1', `1.1 ${prose('the lease')}`],
    ])
  })

  test('finds a statement’s title in plain type, between the lines that are centred with it', async () => {
    const titles = [
      { text: 'Roth Mills', x: 246 },
      { text: 'Consolidated Statements of Income', x: 191 },
      { text: '(in millions)', x: 244 },
      { text: prose('income'), x: 62, y: 160 },
    ]
    const passages = await read(filing.toSpliced(4, 0, titles).toSpliced(3, 1, filing[3].slice(0, 4)))
    expect(passages.find(({ text }) => text.includes('(in millions)')).heading).toMatch(
      /> Consolidated Statements of Income$/,
    )
  })

  test('takes the largest type on its cover for its title', async () => {
    expect((await parsePdf(pdf(filing))).title).toBe('ROTH MILLS, INC.')
  })
})

test('an attachment that follows a list of exhibits keeps its numbered clauses', async () => {
  const list = spaced(bold('Exhibit Index'), ['3.1', 'Bylaws'], ['10.1', 'Lease'])
  const clauses = ['wheat', 'rye', 'oats'].map((topic, index) => [`1.${index + 1}`, { text: prose(topic), x: 90 }])
  expect(await textOf([list, spaced(...clauses)])).toBe(
    clauses.map(([number, { text }]) => `${number} ${text}`).join('\n'),
  )
})

test('a table of rising figures is no table of contents', async () => {
  const table = spaced(['Book', 'Pages'], ['Almanac', '12'], ['Ledger', '40'], ['Atlas', '96'])
  expect(await textOf([table])).toMatch(/Ledger.*40/)
})

test('takes no word for a list’s number because a wide space follows it', async () => {
  const lines = [
    'The mill was fitted with two new grinding sys-',
    { text: 'tems.', y: 113 },
    { text: 'Both run.', x: 86, y: 113 },
  ]
  expect(await textOf([lines])).toBe('The mill was fitted with two new grinding systems. Both run.')
})

test('keeps the items of a list on lines of their own', async () => {
  const items = ['(a) the flour that was delivered to the shop; and', '(b) the sacks in which it was delivered there.']
  expect(await textOf([items])).toBe(items.join('\n'))
})
