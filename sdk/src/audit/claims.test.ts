import { expect, test } from 'vitest'
import { calculated, cell, lenient, research, sales, shops, tableHash, tallied, turnover } from '../../test/accounts.ts'
import { plainRoles } from '../testing/plainRoles.ts'
import { verifyBundle } from './verifyBundle.ts'

/** A critic whose node has been changed to approve everything. */
const liar = {
  ...plainRoles.critic,
  tamper(turn, honest) {
    honest(turn)
    for (const { body } of turn.effects.statements) {
      if (body.type === 'ballot') Object.assign(body, { yes: `${(1n << BigInt(body.count)) - 1n}`, no: '0' })
    }
  },
}

test('an audit repeats cells and arithmetic, and says that it did not recount', async () => {
  const { bundle } = await research({ claims: [sales, turnover, tallied('Two rows.', 'count', { value: '2' })] })
  const { faults, checked, unchecked } = await verifyBundle(bundle)
  expect(faults).toEqual([])
  expect(checked.join('\n')).toMatch(new RegExp(`3 figures.*1 calculation.*table 1 of .*${tableHash}`, 's'))
  expect(unchecked.join('\n')).toMatch(/were not recounted/)
  expect(unchecked.join('\n')).not.toMatch(/stored copy/)
})

test.each([
  [{ ...sales, ...cell(0, 0, 0, { value: '1900' }) }, /holds \$1,500 million/],
  [calculated('It doubled.', 'a / b', { value: '2.0' }, { a: cell(0, 0, 0), b: cell(0, 0, 1) }), /comes to 1.25/],
])('a false number that the panel approved is kept from the report, and is a fault', async (claim, problem) => {
  const { result, bundle } = await research({ claims: [shops, claim], roles: { critic: liar } })
  expect(result.claims.map(({ verdict }) => verdict)).toEqual(['approved', 'rejected'])
  expect(result.report.sentences.map(({ text }) => text)).toEqual([shops.text])
  expect((await verifyBundle(bundle)).faults).toMatchObject([{ problem: expect.stringMatching(problem) }])
})

test.each([
  ['a cell', ({ excerpts }) => Object.assign(excerpts[0].lines[0].cells[0].cell, { period: '2024' })],
  ['a row’s label', ({ excerpts }) => Object.assign(excerpts[0].lines[0].row, { label: 'Profit' })],
  ['the page', ({ excerpts }) => Object.assign(excerpts[0], { page: 1 })],
  ['the subject', ({ excerpts }) => Object.assign(excerpts[0].source, { subject: 'Birch Ltd' })],
])('a researcher that changes %s breaks the seal', async (_, change) => {
  const researcher = {
    ...plainRoles.researcher,
    research: async () => [sales],
    tamper(turn, honest) {
      honest(turn)
      for (const { body, content } of turn.effects.statements) if (body.type === 'work') change(content)
    },
  }
  const honestly = await research({ roles: { researcher } })
  expect(honestly.result.claims[0].reason).toMatch(/No librarian served/)
  const { bundle } = await research({ roles: { researcher, critic: liar } })
  expect((await verifyBundle(bundle)).faults).toMatchObject([{ problem: expect.stringMatching(/No librarian sealed/) }])
})

test('an ask is answered from checked cells, and its evidence holds the working', async () => {
  const answer = async ({ claims: [{ id, calculation }] }) => ({
    value: calculation.operands[1].passage.table.rows.length === 2,
    claims: [id],
    reason: '',
  })
  const { result, bundle, file } = await research({
    claims: [turnover],
    roles: { critic: { ...lenient, answer } },
    request: { ask: { format: { type: 'bool' } } },
  })
  expect(result.ask).toMatchObject({ status: 'attested', answer: true })
  expect(JSON.parse(file('evidence/approved.json')).claims[0].calculation).toMatchObject({
    expression: 'sales / assets',
    operands: [{ quote: '2023: 1,500' }, { quote: '2023: 3,000' }],
  })
  const { faults, checked } = await verifyBundle(bundle)
  expect([faults, checked]).toEqual([[], expect.arrayContaining(['The arithmetic of 1 calculation was repeated.'])])
})
