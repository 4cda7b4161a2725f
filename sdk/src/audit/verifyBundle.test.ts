import { afterAll, beforeAll, expect, test } from 'vitest'
import { inRecord, resign } from '../../test/resign.ts'
import { keccak } from '../crypto/hash.ts'
import { walletOf } from '../crypto/wallet.ts'
import { plainRoles } from '../testing/plainRoles.ts'
import { testSwarm } from '../testing/testSwarm.ts'
import { verifyBundle } from './verifyBundle.ts'

let swarm
let bundle
const text = (path, from = bundle) => new TextDecoder().decode(from.get(path))

beforeAll(async () => {
  const roles = { researcher: plainRoles.researcher, rival: plainRoles.researcher }
  swarm = await testSwarm({ roles, documents: { 'dams.txt': 'Dams hold water.\n\nDams need a valley.' } })
  ;({ bundle } = await swarm.research('dams', { private: true }))
})
afterAll(() => swarm.stop())

const resigned = (path, edit, wallet = swarm.node('poster').wallet) => resign(bundle, wallet, path, edit)

test('a bundle is sound offline, holds no key, and says that the chain was not checked', async () => {
  const audit = await verifyBundle(bundle)
  expect(audit.faults).toEqual([])
  expect(audit.unchecked).toContain('The settlement on chain 31337: the chain is not in reach.')
  const { keyHash } = JSON.parse(text('evidence/record.json')).messages[0].body
  const words = [...bundle.keys()].flatMap((path) => text(path).match(/[0-9a-f]{64}/g) ?? [])
  expect(words.map((hex) => keccak(Buffer.from(hex, 'hex')))).not.toContain(keyHash)
})

test('any changed byte of the manifest, and of a sample of every other file, is a fault that names the file', async () => {
  for (const [path, bytes] of bundle) {
    const stride = path === 'manifest.json' ? 1 : Math.ceil(bytes.length / 8)
    for (let at = 0; at < bytes.length; at += stride) {
      // The second changes only the case of a letter, and the third turns a space into a tab.
      for (const mask of [0x01, 0x20, 0x29]) {
        const { faults } = await verifyBundle(new Map(bundle).set(path, bytes.with(at, bytes[at] ^ mask)))
        if (faults.length !== 1 || faults[0].file !== path)
          expect.fail(`Byte ${at} of ${path} gave ${JSON.stringify(faults)}`)
      }
    }
    const without = new Map([...bundle].filter(([other]) => other !== path))
    expect((await verifyBundle(without)).faults).toEqual([{ file: path, problem: 'It is missing.' }])
  }
})

test.each([
  [
    'a payout',
    (record) => Object.assign(record.settlement.payouts[0], { amount: '1' }),
    /not those that follow from the ballots/,
  ],
  [
    'a ballot',
    (record) => Object.assign(record.messages.find(({ body }) => body.type === 'ballot').body, { yes: '1' }),
    /was not signed by/,
  ],
  [
    'the consents',
    (record) => Object.assign(record, { messages: record.messages.filter(({ body }) => body.type !== 'consent') }),
    /No majority of critics consented/,
  ],
  [
    'the acknowledgements',
    (record) => Object.assign(record, { messages: record.messages.filter(({ body }) => body.type !== 'ack') }),
    /No majority of critics acknowledged/,
  ],
  [
    'a losing bid',
    (record) =>
      record.messages.splice(
        record.messages.findIndex(({ body }) => body.type === 'bid'),
        1,
      ),
    /what it refers to is missing/,
  ],
  ['a card', (record) => Object.assign(record.cards[1].peer, { id: 'other' }), /is not genuine/],
])('a poster cannot change %s', async (_, change, problem) => {
  const { faults } = await verifyBundle(resigned('evidence/record.json', inRecord(change)))
  expect(faults).toContainEqual({ file: 'evidence/record.json', problem: expect.stringMatching(problem) })
})

test('a poster cannot change an artifact, and a stranger cannot sign in its place', async () => {
  const finding = [...bundle.keys()].find((path) => text(path).includes('"seals"'))
  expect((await verifyBundle(resigned(finding, (json) => json.replaceAll('water', 'wine')))).faults).toEqual([
    { file: finding, problem: 'It is not the artifact that its author signed.' },
  ])
  expect((await verifyBundle(resigned('report.md', (same) => same, walletOf(`0x${'22'.repeat(32)}`)))).faults).toEqual([
    { file: 'manifest.json', problem: "It is not signed by this bounty's poster." },
  ])
})

test('with the chain in reach, a settlement that it does not show is a fault', async () => {
  const { ledger } = swarm.node('poster')
  expect((await verifyBundle(bundle, { ledgerFor: async () => ledger })).checked).toContain(
    'The chain shows the same settlement.',
  )
  const other = { ...ledger, settlement: async (...args) => ({ ...(await ledger.settlement(...args)), refund: 1n }) }
  expect((await verifyBundle(bundle, { ledgerFor: async () => other })).faults).toHaveLength(1)
})
