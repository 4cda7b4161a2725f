import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { critic, planner, researcher, synthesizer } from '@scholar-swarm/agents'
import { verifyBundle, wholeLibrary } from '@scholar-swarm/sdk'
import { memoryLibrary, testSwarm } from '@scholar-swarm/sdk/testing'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { archive } from '../home/archive.ts'
import { completeByChat } from './byChat.ts'
import { carriedFrom } from './carry.ts'

const opened = 'The Harrow bridge opened in May 1931.'
const documents = { 'bridge.txt': opened, 'mill.txt': 'The Eastwick mill was built in 1842.' }
const question = 'When did the Harrow bridge open?'
const home = mkdtempSync(join(tmpdir(), 'thread-'))
const { signal } = new AbortController()
afterAll(() => rmSync(home, { recursive: true }))

async function research(asked, served = documents, more = {}) {
  const roles = {
    planner: planner(),
    finder: researcher({ strategy: 'breadth' }),
    critic: critic(),
    writer: synthesizer(),
  }
  const swarm = await testSwarm({ roles, documents: served })
  const postedAtMs = swarm.clock.nowMs()
  const finished = await swarm.research(asked, { private: true, ...more }).finally(swarm.stop)
  // The clock moves only when all are waiting for a timer.
  expect(swarm.clock.nowMs()).toBe(postedAtMs)
  return finished
}

let first
beforeAll(async () => {
  first = await research(question)
  await archive(home, first)
})

const sourcesOf = (served) => ({
  library: wholeLibrary(memoryLibrary(served)),
  domains: { allow: [], block: [] },
  isPrivate: true,
})
const carry = (asked, sources) =>
  carriedFrom([{ question, documents: [], result: first.result }], { home, question: asked, sources, signal })
const followUpWith = (carried) => ({ followUp: { of: first.result.bounty, asked: 'When, again?', carried } })
const researchPay = ({ settlement }) => settlement.payouts.filter(({ role }) => role === 'researcher')
const textOf = (bundle) => [...bundle.values()].map((bytes) => new TextDecoder().decode(bytes)).join()

test('an earlier claim answers a follow-up, no researcher is paid for it again, and the bundle verifies alone', async () => {
  const { result, bundle } = await research(
    question,
    documents,
    followUpWith(await carry(question, sourcesOf(documents))),
  )
  expect(researchPay(first.result)).toHaveLength(1)
  expect(researchPay(result)).toEqual([])
  expect(result).toMatchObject({ status: first.result.status, followUp: { asked: 'When, again?', reused: ['c1'] } })
  expect(result.report.sentences).toMatchObject([{ text: opened, claims: ['c1'] }])
  expect(result.report.markdown).toContain(`asked as “When, again?” and understood as “${question}”`)
  expect((await verifyBundle(bundle)).faults).toEqual([])
})

test('carried claims that do not answer are reported at once, by a synthesizer that asks no librarian', async () => {
  const carried = await carry(question, sourcesOf(documents))
  const { result } = await research('Who designed the Harrow bridge?', documents, followUpWith(carried))
  expect(result).toMatchObject({ status: 'partial', report: { sentences: [{ text: opened }] } })
})

test('a claim is not carried to another subject, to a changed source, or out of a private bounty', async () => {
  expect(await carry('When did the Eastwick mill open?', sourcesOf(documents))).toBeUndefined()
  expect(await carry(question, sourcesOf({ 'bridge.txt': opened.replace('1931', '1932') }))).toBeUndefined()
  expect(await carry(question, { ...sourcesOf(documents), isPrivate: false })).toBeUndefined()
  expect(await carry(question, undefined)).toBeUndefined()
})

test("a poster's word for a claim is not taken, and what the report does not show stays out of the bundle", async () => {
  const carried = await carry(question, sourcesOf(documents))
  const served = { ...documents, 'bridge.txt': 'The Harrow bridge is closed.' }
  const { result, bundle } = await research('When was the Eastwick mill built?', served, followUpWith(carried))
  expect(result.followUp.reused).toEqual([])
  expect(result.report.markdown).toContain('1842')
  expect(researchPay(result)).toHaveLength(1)
  expect(textOf(bundle)).not.toMatch(/May 1931|Harrow/)
  expect((await verifyBundle(bundle)).faults).toEqual([])
})

test.each([
  ['```json\n{"question": " When did it close? "}\n```', 'When did it close?'],
  ['It opened in 1931.', undefined],
  [JSON.stringify({ question: 'Why? '.repeat(500) }), undefined],
])("a chat model's reply is parsed and bounded: %#", async (text, expected) => {
  const chat = { complete: async () => ({ text, usage: { inputTokens: 1, outputTokens: 1 } }) }
  expect((await completeByChat(chat, 'And close?', [{ question, answer: '1931' }], signal)).question).toBe(expected)
})
