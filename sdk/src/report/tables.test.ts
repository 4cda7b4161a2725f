import { expect, test } from 'vitest'
import { cite, fact } from './blocks.ts'
import { figureColumns, renderCsv } from './tables.ts'

const tableOf = ([columns, ...rows]) => ({
  columns: columns.map((name) => [fact(name)]),
  rows: rows.map((cells) => cells.map((text) => [fact(text), ...cite(1)])),
})
const linesOf = (cells, language = 'en', values = []) =>
  renderCsv(tableOf(cells), language, values).trim().split('\r\n')

test('in CSV, text stays text and figures stay figures', () => {
  const cells = [
    ['=Name', 'Code', 'Profit', 'Size'],
    ['=1+1', '007', '$1,200 million', '5%'],
    ['@a "b", c', '1234567890123456', '-$4.5 million', '3 GW'],
    ['2019', '1-2', '–', '-x'],
  ]
  expect(figureColumns(tableOf(cells))).toEqual([false, false, true, false])
  expect(linesOf(cells)).toEqual([
    `"'=Name","Code","Profit ($ million)","Size","Size (unit)"`,
    `"'=1+1","'007",1200,5,"%"`,
    `"'@a ""b"", c","'1234567890123456",-4.5,3,"GW"`,
    `"2019","'1-2",,"'-x",`,
  ])
})

test('a lone mark is read as the claims have it', () => {
  const cells = [
    ['', 'Umsatz'],
    ['a', '1,500'],
    ['b', '2.500'],
  ]
  expect(linesOf(cells, 'de', ['1500', '2500']).slice(1)).toEqual(['"a",1500', '"b",2500'])
})
