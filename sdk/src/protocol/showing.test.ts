import { expect, test } from 'vitest'
import { lenient, library, passages, research, sales, shops, tallied, turnover } from '../../test/accounts.ts'
import { verifyBundle } from '../audit/verifyBundle.ts'

const neighbours = /unwell|merger|Wages|Debt|1,200|9,317|7,4\d\d|2,800|8,6\d\d|"(?:1200|9317|74\d\d|2800|86\d\d)"/

test.each([true, false])(
  'a bundle proves its quotes and cells without their neighbours (private: %s)',
  async (hidden) => {
    const claims = [sales, shops, turnover, tallied('Two rows.', 'count', { value: '2' })]
    const { result, bundle, file } = await research({ claims, request: { private: hidden } })
    expect(result.claims.map(({ quote, verdict }) => `${verdict} ${quote}`)).toEqual([
      'approved 2023: 1,500',
      'approved Alder opened 12 shops in 2023.',
      'approved 2023: 1,500',
      'approved 2023: 1,500',
    ])
    expect([...bundle.keys()].filter((path) => neighbours.test(file(path)))).toEqual([])
    expect((await verifyBundle(bundle)).faults).toEqual([])
  },
)

test('critics judge with the whole row and passage', async () => {
  const seen = []
  const critic = {
    ...lenient,
    review: (input) => seen.push(input.claims) && lenient.review(input),
    reviewReport: (input) => seen.push(input.sentences.flatMap(({ claims }) => claims)) && lenient.reviewReport(input),
  }
  await research({ claims: [sales, shops], roles: { critic } })
  const whole = [
    { quote: sales.quote, passage: passages[0] },
    { quote: shops.quote, passage: passages[2] },
  ]
  expect(seen).toMatchObject([whole, whole])
})

test('of a record, only the cells that the claim spells out are shown beside the figure', async () => {
  const record = { Id: '17', Name: 'Ada Lin', Illness: 'asthma', Pay: '4,100' }
  const cells = Object.entries(record).map(([column, text]) => ({ column, text }))
  const row = { index: 0, label: '17', cells: cells.with(3, { ...cells[3], value: '4100' }) }
  const quote = `${cells.map(({ column, text }) => `${column}: ${text}`).join('; ')}.`
  const staff = { ...passages[0], text: quote, table: { index: 0, rowCount: 1, rows: [row] } }
  const figure = { value: '4100', measure: 'Pay', cell: { row: 0, place: 3 } }
  const { result, bundle, file } = await research({
    claims: [{ text: 'Ada Lin is paid 4,100.', quote, passage: sales.passage, figure }],
    roles: { librarian: { role: 'librarian', library: { ...library, read: async () => [staff] } } },
  })
  expect(result.claims[0]).toMatchObject({
    quote: 'Pay: 4,100',
    cell: { beside: [{ column: 'Name', text: 'Ada Lin' }] },
  })
  expect([...bundle.keys()].filter((path) => file(path).includes('asthma'))).toEqual([])
})
