import { expect, test } from 'vitest'
import { calculated, cell, library, passages, research, sales, shops, tallied, turnover } from '../../test/accounts.ts'
import { verifyBundle } from '../audit/verifyBundle.ts'

/** The report without its method, once its bundle has been found sound. */
async function reportOf(options) {
  const { result, bundle } = await research(options)
  expect((await verifyBundle(bundle)).faults).toEqual([])
  return result.report.markdown.split('\n\n---\n')[0]
}

test('a one-fact question gets its answer, its cell, its page and one note, and no more', async () => {
  const draft = { answer: { text: '$1,500 million', claims: ['c1'] } }
  expect(await reportOf({ claims: [sales, shops], draft })).toMatchInlineSnapshot(`
    "# What were Alder’s sales in 2023?

    **$1,500 million**

    Alder’s sales in 2023 were $1,500 million. [1]

    - [1] $1,500 million, in row “Sales”, column “2023”, table “Income statement”. *Annual report (Alder Ltd, 2023), p. 12, reports/0001-23.pdf*

    ## Context of the citations

    - [1] “2023: 1,500”, under “Accounts”"
  `)
})

test('a conclusion shows only the marks that its paragraph lacks', async () => {
  const sentences = [
    { text: 'Alder is large.', claims: ['c1', 'c2'], inference: true, opens: true },
    { text: sales.text, claims: ['c1'] },
  ]
  expect(await reportOf({ claims: [sales, shops], draft: { sentences } })).toContain(
    `Alder is large.† [2] ${sales.text} [1]`,
  )
})

test('a calculation shows its working, and each operand opens its cell', async () => {
  const options = {
    question: 'What was Alder’s asset turnover in 2023, and its margin?',
    claims: [turnover, shops, { ...sales, ...cell(0, 0, 0, { scale: undefined }) }],
    draft: { answer: { text: '0.50', claims: ['c1'] }, open: ['What was its margin?'] },
  }
  expect(await reportOf(options)).toMatchInlineSnapshot(`
    "# What was Alder’s asset turnover in 2023, and its margin?

    **0.50**

    > This answers only a part of the question.

    Alder’s asset turnover in 2023 was 0.50. [1]

    - [1] $1,500 million [2] ÷ $3,000 million [3] = 0.50
    - [2] $1,500 million, in row “Sales”, column “2023”, table “Income statement”. *Annual report (Alder Ltd, 2023), p. 12, reports/0001-23.pdf*
    - [3] $3,000 million, in row “Assets”, column “2023”, table “Balance sheet”. *Annual report (Alder Ltd, 2023), p. 14, reports/0001-23.pdf*

    ## Not established

    - What was its margin?

    ## Appendix: rejected claims

    - “Alder’s sales in 2023 were $1,500 million.” (Annual report). The cell holds $1,500 million, not $1,500.

    ## Context of the citations

    - [2] “2023: 1,500”, under “Accounts”
    - [3] “2023: 3,000”"
  `)
  const html = (await research(options)).file('report.html')
  expect(html).toMatch(/\$3,000 million<button class="cite" popovertarget="quote-3"/)
  expect(html).toMatch(/id="quote-3">.*Balance sheet.*<td[^>]*>Assets<\/td><td[^>]*><mark>3,000<\/mark>/s)
})

test('a false premise is said to be false, with the working and the count that show it', async () => {
  const rose = calculated('Sales rose.', '-a < -b&&min(a,b)>0', undefined, { a: cell(0, 0, 0), b: cell(0, 0, 1) })
  const claims = [rose, tallied('The statement has 2 rows.', 'count', { value: '2' })]
  const sentences = claims.map(({ text }, at) => ({ text, claims: [`c${at + 1}`] }))
  const draft = { falsePremise: true, sentences }
  expect(await reportOf({ question: 'Why did sales fall?', claims, draft })).toMatchInlineSnapshot(`
    "# Why did sales fall?

    > The question rests on a false premise: the sources say otherwise.

    Sales rose. [1] The statement has 2 rows. [4]

    | Period | Sales, Alder Ltd   |
    | ------ | ------------------ |
    | 2022   | $1,200 million [3] |
    | 2023   | $1,500 million [2] |

    ## Working

    - [1] −$1,500 million [2] \\< −$1,200 million [3] and min($1,500 million [2], $1,200 million [3]) > 0

    ## Sources

    **Annual report (Alder Ltd, 2023)** (reports/0001-23.pdf, read 2026-01-01)

    - [2] p. 12, Accounts: $1,500 million, in row “Sales”, column “2023”, table “Income statement”
    - [3] p. 12, Accounts: $1,200 million, in row “Sales”, column “2022”, table “Income statement”
    - [4] p. 12, Accounts: the number of rows in table “Income statement” (2 rows) is 2

    ## Context of the citations

    - [2] “2023: 1,500”, “2022: 1,200”"
  `)
})

test.each([
  ['is only older', { publishedAt: '2019' }, { publishedAt: '2024' }, false],
  ['is replaced', { replacedBy: { source: 'new', from: '2024' } }, { replaces: ['old'] }, true],
  ['is yet to be replaced', { replacedBy: { source: 'new', from: '2999' } }, { replaces: ['old'] }, false],
])('a source that %s', async (_, old, next, isSuperseded) => {
  const versions = Object.entries({ new: next, old }).map(([id, facts], at) => ({
    source: { ...passages[2].source, id, uri: id, title: id, ...facts },
    index: 0,
    text: `Leave is ${30 - at} days.`,
  }))
  const read = async (refs) => versions.filter(({ source }) => refs.some((ref) => ref.source === source.id))
  const report = await reportOf({
    claims: versions.map(({ source, text }) => ({ text, quote: text, passage: { source: source.id, index: 0 } })),
    draft: { answer: { text: '30 days', claims: ['c1'] }, disagreements: [['c1', 'c2']] },
    roles: { librarian: { role: 'librarian', library: { ...library, read } } },
  })
  expect(report).toContain('## Where sources disagree')
  expect(/Newer: new.*\n +- Superseded: old/.test(report)).toBe(isSuperseded)
})
