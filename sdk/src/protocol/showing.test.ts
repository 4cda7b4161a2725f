import { expect, test } from 'vitest'
import { cell, lenient, passages, research, sales, shops, tallied, turnover } from '../../test/accounts.ts'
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

test('a cell that the claim itself spells out is shown beside the figure', async () => {
  const { result } = await research({ claims: [{ text: 'Sales rose from 1,200 to 1,500.', ...cell(0, 0, 0) }] })
  expect(result.claims[0].cell.beside).toEqual([{ column: '2022', text: '1,200' }])
})
