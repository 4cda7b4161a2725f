import { expect, test } from 'vitest'
import { cell, lenient, research, sales, shops } from '../../test/accounts.ts'
import { documentOf } from './document.ts'
import { renderMarkdown } from './markdown.ts'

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

const rowOf = (name, text, id) => ({
  text: 'Not what is shown.',
  claims: [id],
  aspect: 'Alder is large',
  row: {
    columns: ['Measure', '2023'],
    cells: [
      { text: name, claims: [] },
      { text, claims: [id] },
    ],
  },
})
const laidOut = {
  headings: ['Alder is large'],
  open: [],
  gaps: ['What were its costs?'],
  sentences: [
    { text: 'Alder does well.', claims: ['c1', 'c2'], inference: true, opens: true },
    rowOf('Sales', '$1,500 million', 'c1'),
    rowOf('Shops', 'many', 'c2'),
  ],
}

test('rows make a table whose cells cite, and critics are given all that it shows', async () => {
  const seen = []
  const roles = rejecting(({ text }) => void seen.push(text))
  const { result } = await research({ claims, draft: laidOut, roles })
  expect(seen.slice(1)).toEqual([
    'Measure: Sales; 2023: $1,500 million',
    'Measure: Shops; 2023: many',
    'Alder is large',
  ])
  expect(result).toMatchObject({ status: 'answered', report: { notEstablished: ['What were its costs?'] } })
  expect(result.report.markdown).toContain(`Alder does well.† [1, 2]

## Alder is large

| Measure | 2023               |
| ------- | ------------------ |
| Sales   | $1,500 million [1] |
| Shops   | many [2]           |
`)
})

test('a heading or a row that the critics reject is not shown', async () => {
  const roles = rejecting(({ isHeading, text }) => isHeading || text.includes('many'))
  const { result } = await research({ claims, draft: laidOut, roles })
  expect(result.report.markdown).toContain('| Sales ')
  expect(result.report.markdown).not.toMatch(/Alder is large|\| Shops/)
})

test.each(['de', 'es', 'ru', 'zh-CN', 'ar'])('the labels are in the language of the report: %s', async (language) => {
  const { result } = await research({ claims, draft: laidOut, roles: rejecting(() => false) })
  const markdown = renderMarkdown(documentOf({ ...result, language }))
  const english =
    /Sources|Not established|row “|column “|read \d|critic looked|Code checked|† marks|may still|Researched/g
  expect(new Set(result.report.markdown.match(english)).size).toBe(10)
  expect(markdown.match(english)).toBeNull()
  expect(markdown).toContain(result.postedOn)
})
