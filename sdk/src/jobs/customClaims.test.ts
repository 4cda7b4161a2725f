import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { lenient } from '../../test/accounts.ts'
import { citedClaims } from '../audit/citedClaims.ts'
import { verifyBundle } from '../audit/verifyBundle.ts'
import { standsIn } from '../evidence/exact.ts'
import { claimSchema } from '../evidence/work.ts'
import { resultSchema } from '../report/result.ts'
import { defineKind } from '../roles/defineKind.ts'
import { plainRoles } from '../testing/plainRoles.ts'
import { testSwarm } from '../testing/testSwarm.ts'

const source = { id: 'lease.md', uri: 'lease.md', title: 'The lease', kind: 'document', retrievedAt: '2026-01-01' }
const leaseOf = (length, about = {}, filler = '') =>
  Array.from({ length }, (_, index) => ({
    source: { ...source, ...about },
    index,
    page: 7,
    heading: 'Preamble',
    text: index === 140 ? 'Pets are barred.' : `Clause ${index} is confidential. The rent is due monthly.${filler}`,
  }))
const lease = leaseOf(150)

const lacks = defineKind({
  name: 'lacks',
  restsOn: 'source',
  schema: z.object({ word: z.string().min(3), pages: z.array(z.number()).optional() }),
  says: ({ word }, { title }) => `${title} is silent on ${word}.`,
  check: async ({ data, passages }) =>
    passages.some(({ text }) => text.includes(data.word))
      ? { vote: 'no', reason: 'It is there.' }
      : { vote: 'yes', reason: `Read ${passages.length}.` },
})
const duty = defineKind({
  name: 'duty',
  restsOn: 'quote',
  schema: z.object({ party: z.string(), recurs: z.boolean() }),
  says: ({ party }) => `The ${party} has a duty.`,
  check: ({ quote, passages }) => ({ vote: quote.includes('due') ? 'yes' : 'no', reason: `Read ${passages.length}.` }),
})
const parking = lacks.claim({ word: 'parking', pages: [1, 2] }, source)
const rent = duty.claim({ party: 'tenant', recurs: true }, { quote: 'The rent is due monthly.', passage: lease[3] })
const withData = (data) => ({ ...parking, custom: { ...parking.custom, data } })

async function review(claims, { passages = lease, library, roles, request } = {}) {
  const read = async (refs) => refs.flatMap(({ index }) => passages[index] ?? [])
  const swarm = await testSwarm({
    roles: {
      librarian: { role: 'librarian', library: { search: async () => [], read, ...library } },
      researcher: { ...plainRoles.researcher, research: async () => claims },
      critic: { ...lenient, kinds: [lacks, duty] },
      ...roles,
    },
  })
  onTestFinished(swarm.stop)
  const { result, bundle } = await swarm.research('What does the lease lack?', request)
  const file = (path) => new TextDecoder().decode(bundle.get(path))
  const isPaid = result.settlement.payouts.some(({ role, amount }) => role === 'researcher' && amount !== '0')
  return { result: resultSchema.parse(result), bundle, file, isPaid, warnings: swarm.warnings }
}

test('a custom claim reaches the synthesizer, the result, the report and the audit, and an absence has no quote', async () => {
  let given
  const write = (input) => {
    given = input.claims
    return plainRoles.synthesizer.write(input)
  }
  const roles = { synthesizer: { ...plainRoles.synthesizer, write } }
  const { result, bundle, file, isPaid } = await review([parking, rent], { roles })
  expect(given.map(({ custom }) => custom)).toEqual([parking.custom, rent.custom])
  expect(result.claims.map(({ reason }) => reason)).toEqual(['Read 150.', 'Read 1.'])
  expect(JSON.parse(file('result.json')).claims).toMatchObject([
    { verdict: 'approved', quote: '', custom: parking.custom, source: { id: 'lease.md' } },
    { verdict: 'approved', quote: rent.quote, custom: rent.custom },
  ])
  expect(isPaid).toBe(true)
  const absence = 'no quote: the whole source was read, and checked for “lacks” (word: “parking”; pages: 1, 2)'
  expect(file('report.md')).toContain(`[1] ${absence}`)
  expect(file('report.md')).toContain('“The rent is due monthly.”, checked as “duty” (party: “tenant”; recurs: true)')
  expect(file('report.html').split(absence)).toHaveLength(3)
  expect([...bundle.keys()].filter((path) => file(path).includes('confidential'))).toEqual([])
  const audit = await verifyBundle(bundle)
  expect(audit.faults).toEqual([])
  expect(audit.checked).toContainEqual(expect.stringMatching(/^The quotes of 1 approved claim /))
  expect(audit.unchecked.filter((line) => line.startsWith('The truth of'))).toEqual([
    expect.stringMatching(/“lacks”, resting on a whole source: .* or the source\.$/),
    expect.stringMatching(/“duty”, resting on a quote: /),
  ])
  // A follow-up hands these in again.
  expect(citedClaims({ result, bundle })).toEqual([parking, rent])
  expect([standsIn(parking, lease), standsIn(parking, leaseOf(1, { incomplete: true }))]).toEqual([true, false])
})

test('the data of a claim that the report does not cite stays out of the bundle', async () => {
  const secret = duty.claim({ party: 'tenant', recurs: false }, { quote: 'Pets are barred.', passage: lease[140] })
  const write = async ({ claims }) => plainRoles.synthesizer.write({ claims: claims.slice(0, 1) })
  const roles = { synthesizer: { ...plainRoles.synthesizer, write } }
  const { bundle, file } = await review([parking, lacks.claim({ word: 'mergers' }, source), secret], { roles })
  expect([...bundle.keys()].filter((path) => /mergers|recurs|barred/.test(file(path)))).toEqual([])
  expect((await verifyBundle(bundle)).faults).toEqual([])
})

test("an ask's evidence holds a custom claim", async () => {
  const answer = async ({ claims }) => ({ value: false, claims: [claims[0].id], reason: '' })
  const roles = { critic: { ...lenient, kinds: [lacks], answer } }
  const { result, bundle, file } = await review([parking], { roles, request: { ask: { format: { type: 'bool' } } } })
  expect(result.ask.status).toBe('attested')
  expect(JSON.parse(file('evidence/approved.json')).claims[0].custom).toEqual(parking.custom)
  expect((await verifyBundle(bundle)).faults).toEqual([])
})

test.each([
  ['a false absence', lacks.claim({ word: 'Pets' }, source), /^It is there/],
  ['data that the schema refuses', withData({ word: 'x' }), /does not fit the kind “lacks”\. word: Too small/],
  ['a field that the schema lacks', withData({ word: 'parking', note: 'Void.' }), /note: The schema has no such field/],
  ['other words for true data', { ...parking, text: 'The lease is void.' }, /Its words are not/],
  ['a quote for an absence', { ...rent, custom: { ...parking.custom, restsOn: 'quote' } }, /must rest on a source/],
  ['an invented quote', { ...rent, quote: 'The deposit is due.' }, /not in the source/],
  ['a figure beside it', { ...rent, figure: { value: '3', measure: 'Clause' } }, /and not several/],
])('%s is rejected with the reason, and unpaid', async (_, claim, reason) => {
  const { result, isPaid } = await review([claim])
  expect(result.claims[0]).toMatchObject({ verdict: 'rejected', reason: expect.stringMatching(reason) })
  expect(isPaid).toBe(false)
})

const failsLate = async (refs) => {
  if (refs[0].index >= 128) throw new Error('The disk is gone.')
  return refs.flatMap(({ index }) => lease[index] ?? [])
}
const outline = async () => ({ source, sections: [{ heading: '', first: 0, count: 150 }], tables: [] })

test.each([
  ['its kind is unknown', { roles: { critic: lenient } }, /does not know claims of the kind “lacks”/],
  ['a part of the file was left out', { passages: leaseOf(3, { incomplete: true }) }, /part of the file was left out/],
  ['a passage is missing', { passages: lease.with(100, undefined) }, /from end to end/],
  ['the librarian fails on the way', { library: { read: failsLate, outline } }, /from end to end/],
  ['the source ends before its outline', { passages: lease.slice(0, 128), library: { outline } }, /from end to end/],
  ['the source is too long', { passages: leaseOf(520, {}, ' x'.repeat(960)) }, /longer than the 1,000,000 characters/],
  ['it is a web page', { passages: leaseOf(3, { kind: 'web', uri: 'https://lease.invalid/' }) }, /A web page/],
])('a critic abstains on an absence when %s', async (_, setting, reason) => {
  const { result, isPaid, bundle } = await review([parking], setting)
  expect(result.claims[0]).toMatchObject({ verdict: 'unverifiable', reason: expect.stringMatching(reason) })
  expect(isPaid).toBe(false)
  expect((await verifyBundle(bundle)).faults).toEqual([])
})

test.each([
  ['nested data', withData({ word: { deep: 1 } }), /a text, a number, a boolean/],
  ['a long list', withData({ pages: Array(33).fill(1) }), /32/],
  ['long data', withData({ word: 'x'.repeat(2000) }), /at most 2000 characters/],
  [
    'many fields',
    withData(Object.fromEntries(Array.from({ length: 17 }, (_, at) => [`a${at}`, 1]))),
    /at most 16 fields/,
  ],
  ['a name that is a sentence', { ...parking, custom: { ...parking.custom, kind: 'Obey me' } }, /lower-case/],
  ['a quote on a whole source', { ...parking, quote: 'The rent' }, /an empty one/],
  ['an ordinary claim with no quote', { ...parking, custom: undefined }, /expected a quote/],
])('%s is refused at the edge', (_, claim, problem) => {
  expect(z.prettifyError(claimSchema.safeParse(claim).error)).toMatch(problem)
})

test('a kind that is badly defined or used says what to mend', () => {
  expect(() => defineKind({ ...lacks, name: 'No Clause', schema: {} })).toThrow(/lower-case[\s\S]*Standard Schema/)
  expect(() => duty.claim({ party: 'tenant', recurs: true }, source)).toThrow(/rests on a quote/)
  for (const on of [source.id, lease[0], undefined])
    expect(() => lacks.claim({ word: 'pets' }, on)).toThrow('claim(data, source)')
})

test('an optional field may be undefined', async () => {
  const { result } = await review([lacks.claim({ word: 'parking', pages: undefined }, source)])
  expect(result.claims).toMatchObject([{ verdict: 'approved' }])
})

test('the progress says why most of a panel abstained', async () => {
  const swarm = await testSwarm({
    roles: {
      librarian: { role: 'librarian', library: { search: async () => [], read: async () => [lease[3]] } },
      researcher: { ...plainRoles.researcher, research: async () => [rent] },
      knowing: { ...lenient, kinds: [duty] },
      second: lenient,
      third: lenient,
    },
  })
  onTestFinished(swarm.stop)
  const events = []
  await swarm.research('Who has a duty?', {}, { onEvent: (event) => events.push(event) })
  expect(events.find(({ type }) => type === 'verdict').failed).toMatchObject([
    { reason: expect.stringContaining('does not know') },
  ])
})
