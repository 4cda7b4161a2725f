import { expect, test } from 'vitest'
import { plainLibrary, tableOf } from '../../test/tables.ts'
import { directTools } from './wholeLibrary.ts'

function rowsOf(cuts, query) {
  const tools = directTools(plainLibrary(cuts), { signal: new AbortController().signal })
  return tools.rows({ source: 'a', table: 0, where: [], take: 'count', ...query })
}
const take = (lines, query) => rowsOf(tableOf(lines), query)
const where = (column, is, value) => ({ where: [{ column, is, value }] })

const boats = [
  'Boat|Kind|Fee|Paid',
  'Ada|Sloop|$0.10|2024-01-31',
  'Bea|sloop.|$0.20|2024-03-01',
  'Cat|Sloop tender|$1.5 thousand|2023-12-01',
  'Dot||n/a|',
  'Eve|Ketch|($4)|2024-03-31',
  'Total||$1,496.30|',
]

test.each([
  [{}, 5],
  [where('kind', '=', 'SLOOP'), 2],
  [where('Kind', '!=', 'Sloop'), 3],
  [where('Kind', 'contains', 'sloop'), 3],
  [where('Kind', '=', ''), 1],
  [where('Fee', '>', '1,000'), 1],
  [where('Fee', '=', '0.1'), 1],
  [where('Fee', '<', '0'), 1],
  [where('Paid', '<=', '2024-03'), 4],
  [where('Paid', '>=', '2024'), 3],
  [where('label', '=', 'Eve'), 1],
])('counts %j', async (query, count) => {
  expect(await take(boats, query)).toMatchObject({ result: { value: String(count) }, matched: count, total: 5 })
})

test.each([
  [
    { take: 'sum', ...where('Kind', '=', 'sloop') },
    { value: '0.30', unit: '$' },
  ],
  [{ take: 'sum' }, { value: '1496.30', unit: '$' }],
  [{ take: 'average' }, { value: '374.075', unit: '$' }],
  [{ take: 'max' }, { value: '1.5', unit: '$', scale: 3 }],
  [{ take: 'min' }, { value: '-4', unit: '$' }],
  [{ take: 'sum', ...where('Boat', '=', 'Dot') }, undefined],
])('takes %j exactly', async (query, result) => {
  expect((await take(boats, { column: 'Fee', ...query })).result).toEqual(result)
})

test('shows the rows that hold an extreme, the first matches of many, or else the opening', async () => {
  const lines = ['Name|Size', ...Array.from({ length: 300 }, (_, at) => `Row ${at}|${at % 140}`)]
  const shown = async (query) => {
    const { passages, rows } = await take(lines, query)
    return [passages.map(({ index }) => index), rows]
  }
  expect(await shown({ take: 'max', column: 'Size' })).toEqual([
    [69, 139],
    [139, 279],
  ])
  expect((await shown({ take: 'rows' })).map(({ length }) => length)).toEqual([16, 32])
  expect(await shown(where('Size', '>', '500'))).toEqual([[0], []])
})

test.each([
  [['Rope|1', 'Tar|2', 'Subtotal|3', 'Oak|4', 'Total stores|7'], 3],
  [['Rope|1', 'Tar|2', 'Total Stores|3', 'Total Energies|9', 'Oak|4'], 4],
  [['Seil|1', 'Teer|2', 'Summe|3'], 2],
  [['Rope|1', 'Tar|2', '|3'], 2],
  [['Rope|1', 'Tar|2', 'Oak|3'], 3],
  [['Rope|10', 'Tar|20', 'All stores|30', 'Average|15', 'Min|10', 'Max|20', 'Count|2', 'Median|15'], 2],
  [['Ada|10', 'Bea|20', 'All Saints|7', 'Average|90', 'Max|12'], 5],
  [['Rope|10', 'of which hemp|4', 'Dontas|20', '- thereof pitch|3'], 2],
  [['Rope|10', 'Tar|20', 'Net curtain|17', 'Oak|4'], 4],
])("leaves out a table's own totals, and nothing else: %j", async (lines, total) => {
  expect((await take(['Item|Cost', ...lines])).total).toBe(total)
})

test('leaves out footnotes, and does not guess at a last row that adds up several columns', async () => {
  const ports = ['Port|In|Out', 'Hull|10|7', 'Leith|20|9']
  await expect(take([...ports, 'Britain|30|16'])).rejects.toThrow('worked out from other rows')
  expect((await take([...ports, 'Source: the harbour board||', 'Figures are not final||'])).total).toBe(2)
})

test.each([
  ['Gross profit', ['Sales|900', 'Materials|350', 'Gross profit|550', 'Rent|75']],
  ['Amount due', ['Rope|40', 'Tar|25', 'Amount due|65', 'Deposit|10']],
  ['To settle', ['Rope|40', 'Tar|25', 'Oak|11', 'To settle|76']],
  ['All stores', ['All stores|65', 'Rope|40', 'Tar|25']],
])('does not put "%s" together with the rows that it follows from', async (name, rows) => {
  const lines = ['Item|Cost', ...rows]
  const sum = (is) => take(lines, { take: 'sum', column: 'Cost', ...where('Item', is, name) })
  await expect(take(lines, { take: 'max', column: 'Cost' })).rejects.toThrow(`"${name}" seems to be worked out`)
  expect((await sum('=')).matched).toBe(1)
  expect((await sum('!=')).matched).toBe(rows.length - 1)
})

test('a row in several parts is one row', async () => {
  const part = (column, text) => ({
    text,
    table: { index: 0, rowCount: 1, rows: [{ index: 0, label: 'Ada', cells: [{ column, text, value: text }] }] },
  })
  const found = await rowsOf([part('Crew', '3'), part('Fee', '7')], {
    take: 'sum',
    column: 'Fee',
    ...where('Crew', '=', '3'),
  })
  expect(found).toMatchObject({ result: { value: '7' }, total: 1, passages: [{ index: 0 }, { index: 1 }] })
})

test.each([
  [boats, where('Colour', '=', 'red'), 'no column "Colour". It has "Boat", "Kind", "Fee", "Paid", "label".'],
  [boats, { take: 'sum' }, 'which column to take the sum of'],
  [boats, where('Kind', '>', 'Ketch'), 'neither a number nor a date'],
  [['A|Day', 'x|03/04/2024'], where('Day', '<', '2024-05-01'), 'cannot be compared'],
  [['A|B', 'x|$1', 'y|€2'], { take: 'sum', column: 'B' }, 'mixes units: $, €'],
  [['A|B', 'x|10', 'y|2%'], { take: 'max', column: 'B' }, 'mixes units: none, %'],
  [['A|B|Currency', 'x|1|EUR', 'y|2|CHF'], { take: 'sum', column: 'B' }, 'mixes units: €, CHF'],
  [['A|B', 'x|1', 'y|2 to 3'], { take: 'sum', column: 'B' }, '"2 to 3" in the column "B" is not one number'],
  [['A|B|B', 'x|1|2'], { take: 'sum', column: 'B' }, 'more than one column called "B"'],
])('refuses what has no one answer (%#)', async (lines, query, message) => {
  await expect(take(lines, query)).rejects.toThrow(message)
})

test('the hash is of the whole table, whatever was asked', async () => {
  const { hash } = await take(boats)
  expect((await take(boats, where('Boat', '=', 'Ada'))).hash).toBe(hash)
  expect((await take(boats.with(6, 'Total||$1|'), where('Boat', '=', 'Ada'))).hash).not.toBe(hash)
  expect(await take(boats, { table: 1 })).toBeUndefined()
})

const visits = ['Guest|Came', 'Ada|3 Mar 2025', 'Bea|04/03/2025', 'Cat|2025-04-01', 'Dot|']

test.each([
  ['31/03/2025', 2],
  ['03/31/2025', 1],
])('reads dates in digits the same way round as %s', async (day, count) => {
  expect((await take(visits, where('Came', '<=', day))).matched).toBe(count)
})

test('does not order a date that reads two ways', async () => {
  await expect(take(visits, where('Came', '<=', '2025-03-31'))).rejects.toThrow('cannot be compared')
})
