import { expect, test } from 'vitest'
import { cell, lenient, research, sales, shops } from '../../test/accounts.ts'

const claims = [sales, shops]
const answer = { text: '$1,500 million', claims: ['c1'] }
const question = 'What were Alder’s sales in 2023?'

/** A critic that rejects the sentences that `rejects` picks. */
const rejecting = (rejects) => ({
  critic: {
    ...lenient,
    reviewReport: async ({ sentences }) =>
      sentences.map(({ sentence }) => ({ vote: rejects(sentence) ? 'no' : 'yes', reason: '' })),
  },
})

test('the answer is judged as a sentence, and the body says it once', async () => {
  const seen = []
  const roles = rejecting((sentence) => void seen.push(sentence))
  for (const sentences of [[], [{ text: sales.text, claims: ['c1'] }]]) {
    const { result } = await research({ claims, roles, draft: { answer, sentences } })
    expect(result).toMatchObject({
      status: 'answered',
      report: { answer, sentences: [{ text: sales.text }], notEstablished: [], dropped: 0 },
    })
  }
  expect(seen[0]).toEqual({ text: sales.text, claims: ['c1'], answer: '$1,500 million' })
})

test('an answer that the critics reject is none, though its sentence is true', async () => {
  const draft = { answer, sentences: [{ text: sales.text, claims: ['c1'] }] }
  const { result } = await research({ claims, draft, roles: rejecting((sentence) => sentence.answer) })
  expect(result).toMatchObject({ status: 'partial', report: { answer: null, notEstablished: [question] } })
  expect(result.report.markdown).toContain('> No answer was established.')
})

test.each([
  ['$1.5 billion', 'answered'],
  ['$1,500', 'partial'],
  ['€1,500 million', 'partial'],
  ['$1,200 million', 'partial'],
])('code holds the answer %s to its cell: %s', async (text, status) => {
  expect((await research({ claims, draft: { answer: { ...answer, text } } })).result.status).toBe(status)
})

test('an open part is listed, and the status says so', async () => {
  const open = ['What was its profit?']
  const { result } = await research({ claims, draft: { answer, open } })
  expect(result).toMatchObject({ status: 'partial', report: { answer, notEstablished: open } })
})

test('a broad question is answered only if its opening passed', async () => {
  const sentences = [
    { text: sales.text, claims: ['c1'] },
    { text: shops.text, claims: ['c2'], aspect: question },
  ]
  const statusWith = async (roles) => (await research({ claims, draft: { sentences }, roles })).result.status
  expect([await statusWith({}), await statusWith(rejecting(({ aspect }) => !aspect))]).toEqual(['answered', 'partial'])
})

test('figures for another period or measure do not disagree', async () => {
  const others = [cell(0, 0, 1), cell(0, 1, 0), cell(0, 1, 0, { measure: 'sales' })]
  const { result } = await research({
    claims: [sales, ...others.map((other, at) => ({ text: `Other ${at}.`, ...other }))],
    draft: { answer, disagreements: ['c2', 'c3', 'c4'].map((id) => ['c1', id]) },
  })
  expect(result.report.disagreements).toEqual([['c1', 'c4']])
})
