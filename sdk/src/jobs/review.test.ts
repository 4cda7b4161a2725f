import { expect, test } from 'vitest'
import {
  calculated,
  cell,
  lenient,
  library,
  passages,
  research,
  sales,
  shops,
  tallied,
  turnover,
} from '../../test/accounts.ts'
import { plainRoles } from '../testing/plainRoles.ts'

const million = (value) => ({ value, unit: '$', scale: 6 })

test('critics and the synthesizer are given each operand with its whole passage', async () => {
  const seen = []
  const noting = (role, name) => ({
    ...role,
    [name](input, context) {
      seen.push(input.claims[0].calculation.operands.map(({ passage }) => passage))
      return role[name](input, context)
    },
  })
  const roles = { critic: noting(lenient, 'review'), synthesizer: noting(plainRoles.synthesizer, 'write') }
  const { result } = await research({ claims: [turnover], roles })
  expect(seen).toEqual(Array(2).fill(passages.slice(0, 2)))
  expect(result.claims[0].calculation.operands).toMatchObject([
    { name: 'sales', cell: { table: 'Income statement', row: 'Sales', column: '2023' }, context: { page: 12 } },
    { name: 'assets', cell: { table: 'Balance sheet', row: 'Assets', text: '3,000' }, context: { page: 14 } },
  ])
  expect(result.claims[0].votes.ballots).toMatchObject([{ vote: 'yes', snapshot: false }])
})

test.each([
  ['a lost scale', { ...sales, ...cell(0, 0, 0, { scale: undefined }) }, 'no', /holds \$1,500 million/],
  ['another year', { ...sales, ...cell(0, 0, 1, { period: '2023' }) }, 'no', /is for 2022/],
  ['a wrong sum', calculated('Up 9.', 'a - b', million('9'), { a: cell(0, 0, 0), b: cell(0, 0, 1) }), 'no', /\$300 m/],
  [
    'a false operand',
    calculated('One.', 'a / b', { value: '1' }, { a: cell(0, 0, 0), b: cell(1, 0, 0, { value: '1500' }) }),
    'no',
    /Operand b/,
  ],
  ['a repeat', sales, 'no', /repeats a claim/],
  ['a wrong count', tallied('Three.', 'count', { value: '3' }), 'no', /comes to 2, not 3/],
  ['an extreme in another row', tallied('Sales lead.', 'max', million('7411')), 'no', /not the one that holds/],
  [
    'a count of another table',
    tallied('Two.', 'count', { value: '2' }, { hash: `0x${'0'.repeat(64)}` }),
    'abstain',
    /not the one/,
  ],
  [
    'a sum of no column',
    tallied('Nine.', 'sum', million('9'), { query: { ...tallied().tally.query, take: 'sum', column: 'x' } }),
    'no',
    /no column "x"/,
  ],
  ['a true sum', tallied('All told.', 'sum', { value: '8.9', unit: '$', scale: 9 }), 'yes', /^$/],
  ['a true count', tallied('Two.', 'count', { value: '2' }), 'yes', /^$/],
])('the node decides on %s, whatever its role would say', async (_, claim, vote, reason) => {
  const { result } = await research({ claims: [sales, shops, claim] })
  expect(result.claims.at(-1).votes.ballots).toMatchObject([{ vote, reason: expect.stringMatching(reason) }])
})

test('a count that the critic cannot repeat is not approved', async () => {
  const roles = { librarian: { role: 'librarian', library: { ...library, rows: async () => undefined } } }
  const { result } = await research({ claims: [tallied('Two.', 'count', { value: '2' })], roles })
  expect(result.claims).toMatchObject([{ verdict: 'unverifiable', reason: expect.stringMatching(/not repeated/) }])
})

test('two cells or calculations that share their words are not repeats', async () => {
  const cells = { a: cell(0, 0, 0), b: cell(0, 0, 1) }
  const claims = [
    { text: 'Sales.', ...cells.a },
    { text: 'Sales.', ...cells.b },
    calculated('Sales.', 'a - b', million('300'), cells),
    calculated('Sales.', 'a + b', million('2700'), cells),
  ]
  expect((await research({ claims })).result.claims.map(({ verdict }) => verdict)).toEqual(Array(4).fill('approved'))
})
