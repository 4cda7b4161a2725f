import { describe, expect, test } from 'vitest'
import { filing, shelfOf } from '../../test/shelf.ts'

const year = (number) => `fiscal year ended December 31, ${number}`
const ids = (found) => found.map((each) => each.source?.id ?? each.id)

const filings = {
  'a.txt': filing('TIDE WELL CO., INC.', year(2017), 'Our auditor is Abbot.'),
  'b.txt': filing('TIDE WELL CO., INC.', year(2019), 'Our auditor is Brook.', 'Tide Well, the Tide Well logo.'),
  'c.txt': filing('TIDE WELL CO., INC.', year(2021), 'Our auditor is Crane.'),
  'd.txt': filing('Northern Rope Systems Inc.', year(2019), 'The auditor, an auditor of auditors, is Dale.'),
  'e.txt': filing('Anchor Corporation', year(2019), 'Our auditor is Elm.'),
  'note.txt': 'Tide Well may change its auditor.',
}

describe('the sources that a question names', () => {
  test.each([
    ["Who was Tide Well Co., Inc.'s auditor in FY2019?", ['b.txt', 'c.txt', 'a.txt']],
    ['TIDEWELL auditor, fiscal 2017', ['a.txt', 'b.txt', 'c.txt']],
    ['tide well auditor 2018', ['b.txt', 'c.txt', 'a.txt']],
    ["Who is Tide Well's auditor?", ['c.txt', 'b.txt', 'a.txt']],
    ['Compare Tide Well with Northern Rope for Q2 2017', ['a.txt', 'd.txt', 'b.txt', 'c.txt']],
    ["Who is Tide Well's auditor in a.txt?", ['a.txt']],
    ['Where does Northern Rope drop anchor?', ['d.txt']],
    ['How many Northern customers has Anchor?', ['e.txt']],
    ['Who audited Northern Lights in 2019?', []],
  ])('%s', async (question, named) => {
    expect(ids(await (await shelfOf(filings)).tools.sources(question))).toEqual(named)
  })

  test('by title, or by year among the files that its words lead to', async () => {
    const { tools } = await shelfOf({
      'catch-2022.txt': 'We landed 40 tonnes of cod.',
      'catch-2023.txt': 'We landed 50 tonnes of cod.',
      'x.md': '# Mooring guide\n\nTie up at the quay.',
    })
    expect(ids(await tools.sources('How much cod was landed in 2022?'))).toEqual(['catch-2022.txt'])
    expect(ids(await tools.search('How much cod was landed in FY23?'))[0]).toBe('catch-2023.txt')
    expect(await tools.sources('How much cod was landed?')).toEqual([])
    expect(await tools.sources('Which quay was used in 2022?')).toEqual([])
    expect(ids(await tools.sources('What does the mooring guide say?'))).toEqual(['x.md'])
  })
})

test("a search puts the named subject and year first, and others' reports last", async () => {
  const hits = await (await shelfOf(filings)).tools.search("Who is Tide Well's auditor for 2019?", { limit: 20 })
  expect(hits.map(({ score }) => score)).toEqual(hits.map(({ score }) => score).sort((a, b) => b - a))
  const auditors = hits.filter(({ text }) => text.includes('auditor'))
  expect(ids(auditors)).toEqual(['b.txt', 'a.txt', 'c.txt', 'note.txt', 'd.txt', 'e.txt'])
  expect(hits.map(({ text }) => text).join()).not.toContain('logo')
})

test("what another subject's source says of the named one keeps a place", async () => {
  const { tools } = await shelfOf({
    'a.txt': filing('Tidewell Inc.', year(2019), ...Array(20).fill('We bought a ferry.')),
    'b.txt': filing('Anchor Corporation', year(2019), 'We bought a ferry.', 'Tidewell bought our ferry.'),
  })
  const hits = await tools.search('Which ferry was bought by Tidewell?')
  expect(hits.filter(({ source }) => source.id === 'b.txt')).toMatchObject([{ text: 'Tidewell bought our ferry.' }])
})

test('a search prefers the version in force, however the older one is worded', async () => {
  const { tools } = await shelfOf({
    'fees-v1.md': '# Fees\n\nEffective 1 May 2020.\n\n## Berths\n\nThe berth fee per night is 10.',
    'fees-v2.md': '# Fees\n\nEffective 1 May 2024.\n\n## Berths\n\nBoats pay 12.',
    'fees-v3.md': '# Fees\n\nEffective 1 May 2099.\n\n## Berths\n\nThe berth fee per night is 90.',
  })
  const first = async (query) => (await tools.search(query))[0].text
  expect(await first('berth fee per night')).toBe('Boats pay 12.')
  expect(await first('berth fee per night in June 2022')).toContain('is 10')
  expect(await first('berth fee per night in version 3')).toContain('is 90')
})

test('a code matches whole', async () => {
  const codes = ['F-7', 'F-7.1', 'F-71', 'F-7-S', 'PQ-30-B', 'PQ-30', 'QP-30']
  const { tools } = await shelfOf(Object.fromEntries(codes.map((code, at) => [`${at}.txt`, `See ${code}.`])))
  for (const code of codes) expect((await tools.search(`${code}?`)).map(({ text }) => text)).toEqual([`See ${code}.`])
  expect(ids(await tools.search('pq30'))).toEqual(['5.txt'])
  expect(ids(await tools.search('F-7-related'))).toEqual(['0.txt'])
})

test("a table's rows are found by label, section, column and caption, and only within the scope", async () => {
  const report = `Fuel is dear.\n\nTable 1: Harbour accounts\n\n| | Budget | Actual |\n|-|-|-|\n| Running costs: | | |\n| Fuel | 10 | 12 |\n| Paint | 3 | 4 |`
  const { tools } = await shelfOf({ 'a.md': report, 'b.md': report, 'c.md': report })
  for (const query of ['fuel', 'running', 'actual', 'accounts']) {
    const hits = await tools.search(query, { sources: ['a.md', 'c.md'], only: 'tables' })
    expect(hits.map(({ source, table }) => [source.id, table.rows[0].label])).toEqual([
      ['a.md', 'Fuel'],
      ['c.md', 'Fuel'],
    ])
  }
  expect(await tools.search('fuel', { source: 'b.md', only: 'prose' })).toMatchObject([
    { index: 0, source: { id: 'b.md' } },
  ])
  expect(await tools.search('fuel', { sources: [] })).toEqual([])
})
