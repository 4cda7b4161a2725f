import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { inRecord, resign } from '../../test/resign.ts'
import { encodeValue } from '../answer/value.ts'
import { hashJson } from '../crypto/hash.ts'
import { blobRef } from '../crypto/merkle.ts'
import { draftTerms } from '../poster/terms.ts'
import { isAskAsBriefed } from '../protocol/ask.ts'
import { Docket } from '../protocol/docket.ts'
import { signMessage } from '../protocol/message.ts'
import { plainRoles } from '../testing/plainRoles.ts'
import { testSwarm } from '../testing/testSwarm.ts'
import { verifyBundle } from './verifyBundle.ts'

const ask = { format: { type: 'bool' } }
const says = (value) => ({ ...plainRoles.critic, answer: async () => ({ value, claims: ['c1'], reason: '' }) })
let swarm
let finished

beforeAll(async () => {
  const roles = { first: says(true), second: says(true), third: says(false) }
  swarm = await testSwarm({ roles, documents: { 'dams.txt': 'Dams hold water.' } })
  finished = await swarm.research('dams', { ask })
})
afterAll(() => swarm.stop())

test("an ask's bundle is sound offline, and holds the file whose root the answer names", async () => {
  expect((await verifyBundle(finished.bundle)).faults).toEqual([])
  expect(blobRef(finished.bundle.get('evidence/approved.json')).root).toBe(finished.result.ask.evidence)
})

test.each([
  ["the minority's answer", (record) => (record.ask.answer.value = '0x00'), /too few/],
  ['other evidence', (record) => (record.ask.answer.evidence = hashJson('other')), /evidence root/],
  ['a higher count', (record) => (record.ask.answer.agreed = 3), /too few/],
  [
    'no answers',
    (record) => (record.messages = record.messages.filter(({ body }) => body.type !== 'answer')),
    /too few/,
  ],
  ['a larger refund', (record) => (record.ask.refund = '9000000'), /do not add up/],
  ['no ask at all', (record) => (record.ask = undefined), /part of the ask is missing/],
])('an asker cannot sign a record with %s', async (_, change, problem) => {
  const forged = resign(finished.bundle, swarm.node('poster').wallet, 'evidence/record.json', inRecord(change))
  expect((await verifyBundle(forged)).faults.map((fault) => fault.problem).join()).toMatch(problem)
})

test("an asker cannot pass another answer off as the report's wording", async () => {
  const flip = (blocks) => blocks.replace('{"type":"fact","text":"Yes"}', '"No"')
  const forged = resign(finished.bundle, swarm.node('poster').wallet, 'evidence/blocks.json', flip)
  expect((await verifyBundle(forged)).faults).toEqual([
    { file: 'evidence/blocks.json', problem: expect.stringContaining('where the signed evidence gives “Yes”') },
  ])
})

test('an asker that hides an answer behind a record of an open ask is caught by the chain, and flagged without it', async () => {
  const hide = inRecord((record) => {
    record.messages = record.messages.filter(({ body }) => body.type !== 'answer')
    record.ask = { ...record.ask, status: 'open', answer: undefined, payouts: [], refund: '0', remaining: '2500000' }
  })
  const { wallet, ledger } = swarm.node('poster')
  const forged = resign(finished.bundle, wallet, 'evidence/record.json', hide)
  expect((await verifyBundle(forged)).unchecked.join()).toContain('Whether other answers')
  const { faults } = await verifyBundle(forged, { ledgerFor: async () => ledger })
  expect(faults.map(({ problem }) => problem)).toContain('The registry holds another outcome than the record does.')
})

test("a critic can tell when the registry's hashes are those of another question than it is shown", () => {
  const { wallet, ledger } = swarm.node('poster')
  const [planner, critic, librarian] = ['planner', 'first', 'librarian'].map((name) => swarm.node(name).address)
  const request = { budget: 50_000_000n, token: planner, planner, critics: [critic], librarians: [librarian], ask }
  const draft = (question) =>
    draftTerms(wallet, { ...request, question }, { nowSeconds: 1, registry: planner, token: { decimals: 6 } })
  const docketOf = (statement) =>
    new Docket(ledger.network, signMessage({ wallet, network: ledger.network }, statement))
  const [asked, shown] = [draft('Do dams hold water?'), draft('Do dams hold wine?')]
  expect(isAskAsBriefed(docketOf(asked))).toBe(true)
  expect(isAskAsBriefed(docketOf({ body: asked.body, content: shown.content }))).toBe(false)
})

test("a number is held to the figure that it cites, by the critic's node and again by the audit", async () => {
  const quote = 'The dam is 120 m high.'
  const figure = { value: '120', unit: 'm', measure: 'height' }
  const research = async () => [{ text: quote, quote, passage: { source: 'dams.txt', index: 0 }, figure }]
  const format = { type: 'uint', unit: 'm', scale: 0, rounding: 'nearest' }
  async function asked(critic) {
    const roles = { critic, researcher: { ...plainRoles.researcher, research } }
    const own = await testSwarm({ roles, documents: { 'dams.txt': quote } })
    onTestFinished(() => own.stop())
    const { result, bundle } = await own.research('dam', { ask: { format } })
    return { ...result.ask, faults: (await verifyBundle(bundle)).faults.map(({ problem }) => problem) }
  }
  const right = says({ amount: '0.12', unit: 'km' })
  const value = { amount: '121', unit: 'm' }
  expect(await asked(right)).toMatchObject({ display: '120 m', faults: [] })
  expect(await asked(says(value))).toMatchObject({
    cause: 'undecided',
    answers: [{ vote: 'abstained', reason: 'The claims that it cites give 120 m, not 121 m.' }],
    faults: [],
  })

  function tamper(turn, honest) {
    const say = turn.say.bind(turn)
    turn.say = (body, content, from) =>
      body.type === 'answer'
        ? say({ ...body, value: encodeValue(format, value).bytes }, { ...content, value }, from)
        : say(body, content, from)
    honest(turn)
  }
  expect(await asked({ ...right, tamper })).toMatchObject({
    display: '121 m',
    faults: [expect.stringContaining('is not that of the claims which it cites')],
  })
})
