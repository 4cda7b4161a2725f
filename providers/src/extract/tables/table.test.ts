import { maxPassageLength } from '@scholar-swarm/sdk'
import { describe, expect, test } from 'vitest'
import { docx } from '../../../test/files.ts'
import { brief, columnsOf, pipes, tablesIn } from '../../../test/tables.ts'
import { extract } from '../extract.ts'
import { gridBlock } from '../grid.ts'
import { cutPassages } from '../passages.ts'

const first = async (content, name) => (await tablesIn(content, name))[0]
const rowsOf = async (content, name) => brief(await first(content, name))

describe('headers', () => {
  test('a name over the middle of a group goes for all of it, and not for the columns beside it', async () => {
    const table = await first(
      pipes('||Year ended May 31,||', '|2024|2023|2022|Change', '||(in thousands)||', 'Fares|$9|8|7|12%'),
    )
    expect(columnsOf(table)).toEqual([
      'Year ended May 31, 2024',
      'Year ended May 31, 2023',
      'Year ended May 31, 2022',
      'Change',
    ])
    expect(brief(table)).toEqual(['Fares: $9e3 @2024, $8e3 @2023, $7e3 @2022, 12%'])
  })

  test('groups are told by the names that come round again', async () => {
    const table = await first(pipes('|2024||2023|', '|Ships|Share|Ships|Share', 'North|4|40%|3|30%'))
    expect(columnsOf(table)).toEqual(['2024 Ships', '2024 Share', '2023 Ships', '2023 Share'])
  })

  test('a header in the middle starts another table, with the same scale', async () => {
    const tables = await tablesIn(pipes('€m|2024|2023', 'Fares|9|8', '|2022|2021', 'Fares|7|6'))
    expect(tables.map(brief)).toEqual([['Fares: €9e6 @2024, €8e6 @2023'], ['Fares: €7e6 @2022, €6e6 @2021']])
  })

  test('names and values in pairs have none', async () => {
    const pairs = docx([
      [
        ['Ship', 'Tern'],
        ['Flag', 'Malta'],
        ['Length', '84'],
      ],
    ])
    expect(await rowsOf(pairs)).toEqual(['Ship: "Tern"', 'Flag: "Malta"', 'Length: 84'])
  })
})

describe('figures', () => {
  test('signs in cells of their own go back to their figures', async () => {
    const html = `<html><p>In millions<table>
      <tr><td><td><td colspan=2>2024<td><td><td colspan=2>2023<td>
      <tr><td>Profit (loss)<td><td>$<td>1,204<td><td><td>$<td>(31<td>)
      <tr><td>Grants<sup>(1)</sup><td><td colspan=2>—<td><td><td colspan=2>12<sup>2</sup><td>
      <tr><td>Margin<td><td colspan=2>4.5<td>%<td><td colspan=2>(0.2<td>)%</table>`
    expect(await rowsOf(html)).toEqual([
      'Profit (loss): $1204e6 @2024, $-31e6 @2023',
      'Grants: $0e6 @2024, $12e6 @2023',
      'Margin: 4.5% @2024, -0.2% @2023',
    ])
  })

  test('a small negative is no footnote mark', async () => {
    expect(await rowsOf(pipes('|A|B|C', 'Tax|$(3)|(4)|15 (2)'))).toEqual(['Tax: $-3, -4, 15'])
  })

  test('exponents and full-width digits are numbers', async () => {
    expect(await rowsOf(pipes('|A|B|C', 'Tin|1.905E+02|2e-7|４２'))).toEqual(['Tin: 190.5, 0.0000002, 42'])
  })

  test('only money takes the scale that is given for money', async () => {
    const rows = [
      'Profit|$840',
      'Profit per share|$1.20',
      'Dividends ($0.40 per share)|280',
      'Average shares|700',
      'Number of ships|12',
      'Load (%)|81',
    ]
    expect(await rowsOf(`(Dollars in millions, shares in thousands)\n${pipes('|Group', ...rows)}`)).toEqual([
      'Profit: $840e6',
      'Profit per share: $1.20',
      'Dividends ($0.40 per share): $280e6',
      'Average shares: 700e3',
      'Number of ships: 12',
      'Load (%): 81%',
    ])
  })

  test('an exception and a count of shares reach no further than they say', async () => {
    const leases = pipes('|Group', 'Leases:|', 'Long-term debt|$8', 'Lease term|5')
    expect(await rowsOf(`(In millions, except lease term)\n${leases}`)).toEqual([
      'Leases > Long-term debt: $8e6',
      'Leases > Lease term: 5',
    ])
    expect(await rowsOf(pipes('|Shares|Cost', 'Opening|9|$90', 'Shares bought|1|10'))).toEqual([
      'Opening: 9, $90',
      'Shares bought: 1, $10',
    ])
  })

  test('a per cent sign at the top of a column goes for the rates under it', async () => {
    expect(await rowsOf(pipes('|Rate', 'Statutory|21.0%', 'Credits|(0.4)'))).toEqual([
      'Statutory: 21.0%',
      'Credits: -0.4%',
    ])
  })

  test.each([
    ['the other figures', pipes('|A|B', 'Fares|1.234|12,5'), '1234'],
    [
      'the other figures, whatever the words',
      `Die Fahrgelder sind in diesem Jahr wieder gestiegen.\n${pipes('|A|B', 'Fahrgeld|1.234|12.5')}`,
      '1.234',
    ],
    [
      'the language',
      `Die Fahrgelder sind in diesem Jahr wieder gestiegen.\n${pipes('|A|B', 'Fahrgeld|1.234|12')}`,
      '1234',
    ],
  ])('1.234 is read by %s', async (_, text, value) => expect((await first(text)).rows[0].cells[0].value).toBe(value))
})

describe('sections', () => {
  test('nest, end at their totals, and name a total that has no label', async () => {
    const rows = [
      'ASSETS|',
      'Current assets:|',
      'Cash|1',
      'Total current assets|1',
      'Ships|2',
      'Total assets|3',
      'Debts:|',
      'Bank|4',
      'Bonds|5',
      '|9',
      'Equity|6',
    ]
    expect(await rowsOf(pipes('|Group', ...rows))).toEqual([
      'ASSETS > Current assets > Cash: 1',
      'ASSETS > Current assets > Total current assets: 1',
      'ASSETS > Ships: 2',
      'ASSETS > Total assets: 3',
      'Debts > Bank: 4',
      'Debts > Bonds: 5',
      'Debts > Total Debts: 9',
      'Equity: 6',
    ])
  })
})

describe('periods', () => {
  test('movements belong to the year that the next balance closes', async () => {
    expect(await rowsOf(pipes('|Options', 'At June 30, 2023|10', 'Granted|4', 'At June 30, 2024|14'))).toEqual([
      'At June 30, 2023: 10 @2023-06-30',
      'Granted: 4 @2024',
      'At June 30, 2024: 14 @2024-06-30',
    ])
  })

  test('so do movements in columns', async () => {
    expect(await rowsOf(pipes('|June 30, 2023|Bought|June 30, 2024', 'Ships|10|4|14'))).toEqual([
      'Ships: 10 @2023-06-30, 4 @2024, 14 @2024-06-30',
    ])
  })

  test('a section gives the year, and a column the quarter', async () => {
    expect(await rowsOf(pipes('|First quarter|Second quarter', 'Fiscal 2024||', 'Fares|4|5'))).toEqual([
      'Fiscal 2024 > Fares: 4 @2024-Q1, 5 @2024-Q2',
    ])
  })

  test('the caption dates rows that are not years themselves', async () => {
    const lead = 'Our debt as of June 30, 2024 was as follows:\n'
    expect(await rowsOf(lead + pipes('|Owed', 'Notes due 2029|4'))).toEqual(['Notes due 2029: 4 @2024-06-30'])
    expect(await rowsOf(lead + pipes('|Owed', '2025|4', 'Thereafter|5'))).toEqual(['2025: 4 @2025', 'Thereafter: 5'])
  })
})

describe('records', () => {
  test('every column is a cell, and a record with gaps is still a record', async () => {
    const table = await first('Plot,Crop,Year,Yield (kg)\nAsh,Pears,2023,40\nElm,,,\nOak,-,2024,40\n', 'plots.csv')
    expect(brief(table)).toEqual([
      'Ash: "Ash", "Pears", 2023, 40kg @2023',
      'Elm: "Elm"',
      'Oak: "Oak", "-", 2024, 40kg @2024',
    ])
  })

  test('passages fit the protocol, with one line for each row, however wide or long', async () => {
    const names = Array.from({ length: 400 }, (_, at) => `Name ${at}`)
    const csv = [
      names,
      names.map(() => 'x'),
      ['Tern', 'A long remark. '.repeat(400), ...names.slice(2).fill('z')],
    ].join('\n')
    const [{ passages }] = (await extract(Buffer.from(csv), { name: 'wide.csv' })).documents
    for (const { text, table } of passages) {
      expect(table.rowCount).toBe(2)
      expect(text.split('\n')).toHaveLength(table.rows.length)
      expect(text.length).toBeLessThanOrEqual(maxPassageLength)
    }
    expect(
      passages
        .map(({ text }) => text)
        .join(' ')
        .match(/A long remark/g),
    ).toHaveLength(400)
  })

  test('too many cells are refused', () => {
    const row = { cells: Array(1000).fill('1') }
    expect(() => cutPassages([gridBlock({ rows: Array(10_001).fill(row) })])).toThrow('limit of 10 million cells')
  })
})
