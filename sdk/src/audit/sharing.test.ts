import { expect, test } from 'vitest'
import { lenient, library, passages, research, sales, shops, tallied, turnover } from '../../test/accounts.ts'
import { resign } from '../../test/resign.ts'
import { keccak } from '../crypto/hash.ts'
import { packArtifact } from '../protocol/artifact.ts'
import { digestOf, unveil, veil } from '../protocol/veil.ts'
import { plainRoles } from '../testing/plainRoles.ts'
import { verifyBundle } from './verifyBundle.ts'

const [income, , prose] = passages
const said = (text, quote = text, index = 2) => ({ text, quote, passage: { source: prose.source.id, index } })
const payroll = { ...prose, index: 3, heading: 'SECRET heading', text: 'Dan earns SECRET pay. Eve left.' }
const planted = [
  {
    ...income,
    heading: 'Kestrel > Accounts',
    table: { ...income.table, caption: 'Income statement — Osprey wrote it' },
  },
  passages[1],
  { ...prose, text: `Ann lives at SECRET Lane. ${shops.text} Bo is SECRET. Heron says that rents fell.` },
  payroll,
].map((passage) => ({ ...passage, source: { ...passage.source, author: 'Plover' } }))

const roles = {
  librarian: {
    role: 'librarian',
    library: { ...library, search: async () => [], read: async (refs) => refs.map(({ index }) => planted[index]) },
    notices: () => [{ kind: 'skipped', subject: 'SECRET.xlsx', message: 'Sheet SECRET is hidden.', partial: true }],
  },
  planner: {
    role: 'planner',
    plan: async () => [{ aspect: 'SECRET aspect', question: 'Is Bo SECRET?', queries: ['SECRET'], claims: 3 }],
  },
  critic: {
    ...lenient,
    review: async ({ claims }) =>
      claims.map(({ text }) =>
        text === 'Dan is paid.' ? { vote: 'no', reason: 'Too vague.' } : { vote: 'yes', reason: 'Bo is SECRET.' },
      ),
    reviewReport: async ({ sentences }) =>
      sentences.map(({ sentence: { text } }) => ({
        vote: text.includes('SECRET') ? 'no' : 'yes',
        reason: 'Ann is SECRET.',
      })),
    answer: async () => ({ value: true, claims: ['c1'], reason: 'It says so.' }),
  },
}

const claims = [
  shops,
  said('Rents fell, and Bo is SECRET.', 'rents fell'),
  turnover,
  said('Ann lives at SECRET Lane.'),
  said('Dan is paid.', 'Dan earns SECRET pay.', 3),
  said('Bo is very SECRET.'),
]
const draft = {
  answer: { text: '12', claims: ['c1'] },
  sentences: [
    { text: 'Its rents are down.', claims: ['c2'] },
    { text: turnover.text, claims: ['c3'] },
    { text: 'Ann is at SECRET Lane.', claims: ['c4'] },
  ],
}
const holding = ({ bundle, file }, words) => [...bundle.keys()].filter((path) => file(path).includes(words))

test.each([true, false])('a bundle holds no text that its Markdown does not show (private: %s)', async (hidden) => {
  const made = await research({ claims, draft, roles, request: { private: hidden } })
  expect(holding(made, 'SECRET')).toEqual([])
  // What proves a quote was sealed with it, so the notes show it.
  for (const words of ['Heron says that rents fell', 'Kestrel', 'Osprey wrote it', 'Plover', '2023: 3,000'])
    expect(made.file('report.md')).toContain(words)
  expect(made.file('report.md')).toMatch(/“Dan is paid.” \(Annual report\). Too vague.\n- 1 claim quoted words/)

  const { faults, unchecked } = await verifyBundle(made.bundle)
  expect(faults).toEqual([])
  expect(unchecked.join()).toContain('The quotes of 3 claims that the report does not cite')
  expect(made.result).toMatchObject({ status: 'answered', report: { markdown: made.file('report.md') } })
  expect(made.result.claims[0].context.text).toContain('Ann lives at SECRET Lane. Alder opened')
})

test('a count does not give away the row that it quotes', async () => {
  const made = await research({ claims: [tallied('Two rows.', 'count', { value: '2' })] })
  expect([holding(made, '1,500'), (await verifyBundle(made.bundle)).faults]).toEqual([[], []])
})

test('claims that do not fit in the report are withheld', async () => {
  const synthesizer = { ...plainRoles.synthesizer, bid: async () => undefined }
  const made = await research({ claims: [shops, claims[3]], roles: { ...roles, synthesizer }, request: { words: 10 } })
  expect(made.result.report.sentences.map(({ text }) => text)).toEqual([shops.text])
  expect([holding(made, 'Ann lives'), (await verifyBundle(made.bundle)).faults]).toEqual([[], []])
})

test('an ask shows all the evidence that its panel signed', async () => {
  const made = await research({ claims: [shops, sales], roles, request: { ask: { format: { type: 'bool' } } } })
  expect(made.file('report.md')).toContain(sales.text)
  expect([holding(made, 'Bo is'), (await verifyBundle(made.bundle)).faults]).toEqual([[], []])
})

test('a poster cannot withhold what the report shows, and pass for sound', async () => {
  const made = await research({ claims, draft, roles })
  const [path] = holding(made, '"reason":{').filter((each) => made.file(each).includes('Too vague.'))
  const whole = packArtifact({ reason: 'Too vague.' }, undefined).stored
  const hash = JSON.stringify(JSON.parse(Buffer.from(veil(whole, undefined))).content.reason)
  const hide = (json) => json.replace(/\{"salt":"\w+","value":"Too vague."\}/, hash)
  const { faults } = await verifyBundle(resign(made.bundle, made.swarm.node('poster').wallet, path, hide))
  expect(faults.map(({ problem }) => problem)).toContain('The bundle withholds a text that its report must show.')
})

test('a withheld text cannot be guessed without the key, and no author can pretend to one', () => {
  const plain = packArtifact({ text: 'Yes.' }, undefined).stored
  const [one, other] = ['11', '22'].map((byte) => unveil(veil(plain, `0x${byte.repeat(32)}`)))
  const textOf = (opened) => JSON.parse(Buffer.from(opened.plain)).content.text
  expect(textOf(one)).not.toBe(textOf(other))
  expect(digestOf(plain, undefined)).toBe(keccak(veil(plain, undefined)))
  expect(digestOf(one.plain, undefined)).toBeUndefined()
})
