import { keccak, walletOf } from '@scholar-swarm/sdk'
import {
  ballotCommitment,
  conditionsOf,
  fetchDocuments,
  makeContestBundle,
  refsOf,
  tallyContest,
  verifyContest,
} from '@scholar-swarm/sdk/contest'
import { stringToHex } from 'viem'
import { expect, onTestFinished, test, vi } from 'vitest'
import { manifestDigest } from '../../../sdk/src/contest/bundle.ts'
import { labels } from '../../../sdk/src/contest/labels.ts'
import { uncertainties } from '../../../sdk/src/contest/uncertainties.ts'
import { call, openArena, plan } from './arena.ts'

vi.mock('../../../sdk/src/contest/uncertainties.ts', { spy: true })

let stopJudges
const {
  id,
  venue,
  start,
  enter,
  skip,
  follow,
  record: read,
} = await (await openArena())({}, (stop) => (stopJudges = stop))
await Promise.all([0, 1, 2].map((seat) => start(seat)))
await enter('ada', plan(10))
await enter('bo', plan(20))
await skip()
await follow()
await skip()
const { bundle } = await follow()
await stopJudges()

const record = await read()
const { network } = venue.reader
const documents = await fetchDocuments(venue.storeOf(), refsOf(record), call.signal)
const dossier = { network, record, documents, token: venue.token, conditions: conditionsOf(network, record) }
const publisher = venue.signer('publisher').wallet
const readChain = async () => ({ record, token: venue.token })
const textOf = (bytes) => Buffer.from(bytes).toString()
const problemsOf = async (tampered, chain?) =>
  (await verifyContest(tampered, chain)).faults.map(({ problem }) => problem).join('\n')

/** A bundle that the publisher has made, whole and signed, from a record that it changed. */
function forged(change, signer = publisher) {
  const copy = structuredClone(record)
  change(copy)
  return makeContestBundle(signer, { ...dossier, record: copy }).bundle
}

function payAsCounted(copy) {
  const { standings, refund } = tallyContest(copy)
  const payouts = standings.map(({ entry, prize }) => ({ entry, entrant: copy.entries[entry].entrant, amount: prize }))
  copy.settlement = { payouts, refund }
}

function resigned(path, change) {
  const bytes = Buffer.from(change(textOf(bundle.get(path))))
  const manifest = JSON.parse(textOf(bundle.get('manifest.json')))
  manifest.files[path] = keccak(bytes)
  manifest.signature = publisher.sign(manifestDigest(manifest))
  return new Map([...bundle, [path, bytes], ['manifest.json', Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)]])
}

test('the bundle is sound, offline and against the chain', async () => {
  const [offline, online] = [await verifyContest(bundle), await verifyContest(bundle, readChain)]
  expect([offline.faults, online.faults, offline.contest]).toEqual([[], [], id])
  expect(offline.unchecked.join()).toContain('not in reach')
  expect(online.checked.at(-1)).toContain('The chain shows the same')
})

test('a changed byte in any file, or a missing file, is a fault in that file', async () => {
  for (const [path, bytes] of bundle) {
    const without = new Map(bundle)
    without.delete(path)
    for (const tampered of [new Map(bundle).set(path, Uint8Array.from(bytes).with(40, bytes[40] ^ 1)), without])
      expect((await verifyContest(tampered)).faults.map(({ file }) => file)).toEqual([path])
  }
})

test('it is still sound for a release that has reworded a label, and a note in the result', async () => {
  const { uncertain } = JSON.parse(textOf(bundle.get('result.json')))
  uncertainties.mockReturnValueOnce(uncertain.with(0, { ...uncertain[0], note: 'The judges were all alike.' }))
  const { computed } = labels
  labels.computed = { ...computed, name: 'Counted' }
  onTestFinished(() => void Object.assign(labels, { computed }))
  const { faults, unchecked } = await verifyContest(bundle)
  expect(faults).toEqual([])
  expect(unchecked).toContainEqual(expect.stringContaining(`in result.json: “${uncertain[0].note}”`))
  expect(unchecked).toContainEqual(expect.stringContaining('“Counted: The table'))
})

test('signing it again does not help a changed report or changed reasons', async () => {
  expect(await problemsOf(resigned('report.md', (text) => text.replace('30 pUSD', '35 pUSD')))).toMatch(
    /does not say what the signed evidence says/,
  )
  const [reasons] = [...bundle].find(([, bytes]) => textOf(bytes).includes('"opinions"'))
  expect(await problemsOf(resigned(reasons, (text) => text.replace('Met.', 'Bad.')))).toMatch(
    /not the document that the chain names/,
  )
})

test.each([
  ['a prize', (copy) => copy.terms.prizes.reverse(), /conditions are not those/],
  [
    'the rubric',
    (copy) => (copy.note = copy.note.replace(stringToHex('repairs').slice(2), stringToHex('bridges').slice(2))),
    /conditions are not those/,
  ],
  ['an entrant', (copy) => (copy.entries[0].entrant = publisher.address), /frozen register/],
  ['the scores', (copy) => (copy.filing.scores = [1, 2]), /frozen register/],
  ['the seed', (copy) => (copy.filing.seed = id), /seed is not the one/],
  ['a ranking', (copy) => copy.ballots.at(-1).revealed.ranking.reverse(), /not the one that it committed to/],
  ['a second ballot', (copy) => (copy.ballots[0] = copy.ballots[1]), /has no seat/],
  ['a payout', (copy) => (copy.settlement.payouts[0].amount += 1n), /payouts are not those/],
])('changing %s in the record is found offline', async (_, change, problem) => {
  expect(await problemsOf(forged(change))).toMatch(problem)
})

test.each([
  ['ranking', (ballot) => ballot.ranking.reverse()],
  ['salt', (ballot) => (ballot.salt = id)],
])(
  "a %s that is made up with its commitment lacks the judge's signature, and the chain refutes it",
  async (_, change) => {
    const tampered = forged((copy) => {
      const cast = copy.ballots.at(-1)
      change(cast.revealed)
      cast.commitment = ballotCommitment(id, cast.round, cast.judge, cast.revealed)
    })
    expect((await verifyContest(tampered)).unchecked.join()).toContain('1 unsigned ballot')
    expect(await problemsOf(tampered, readChain)).toMatch(/chain shows other/)
  },
)

test.each([
  ['a ballot that is left out', (copy) => copy.ballots.pop()],
  [
    'a decision that is made up',
    (copy) => copy.corrections.push({ type: 'disqualify', entry: 0, note: '0x', time: 1 }),
  ],
])('%s takes the chain to find', async (_, change) => {
  const tampered = forged((copy) => {
    change(copy)
    payAsCounted(copy)
  })
  expect([await problemsOf(tampered), await problemsOf(tampered, readChain)]).toEqual([
    '',
    expect.stringMatching(/chain shows other/),
  ])
})

test("a stranger's bundle is said not to be the publisher's", async () => {
  const audit = await verifyContest(forged(() => {}, walletOf(id)))
  expect(audit.unchecked.join()).toContain('is not the publisher')
})
