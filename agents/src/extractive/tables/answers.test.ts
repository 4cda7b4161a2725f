import { expect, test } from 'vitest'
import { folderOf } from '../../../test/folder.ts'
import { checkClaim, critic } from '../../index.ts'
import { answerFact } from '../answer.ts'

const report = (name, sales) => `# ${name} Ltd: annual report 2023

## Consolidated statements of income

(in millions of dollars)

| | 2023 | 2022 | 2021 |
| --- | --- | --- | --- |
| Net sales | ${sales} | 1,200 | 900 |
| Cost of sales | 600 | 540 | 450 |
| Dividends ($2.20 declared per share) | 44 | 40 | 38 |
| Interest expense | 12 | 18 | 15 |
| Net income (loss) | 84 | (31) | 20 |

## Balance sheet

(in millions of dollars)

| | 2023 | 2022 |
| --- | --- | --- |
| Inventories | 110 | 90 |
| Total current assets | 400 | 350 |
| Deferred rent | 7 | 9 |
| Total current liabilities | 250 | 200 |

## Regions

(in millions of dollars)

| | 2023 | 2022 |
| --- | --- | --- |
| North | | |
| Wages | 30 | 28 |
| South | | |
| Wages | 21 | 20 |

## Bookings and online bookings

| | 2023 | 2022 |
| --- | --- | --- |
| Bookings | 70 | 60 |

## Tax rate

| | 2023 | 2022 |
| --- | --- | --- |
| Fleet impairment | 9.3% | 1.0% |

## Charges

| | 2023 | 2022 |
| --- | --- | --- |
| Fleet impairment losses | $97 | $8 |

## Foreign loans and deposits

| | 2023 | 2022 |
| --- | --- | --- |
| Lent abroad | 50 | 40 |
| Held for others | (20) | (15) |
| Total | 30 | 25 |
`

const orders = Array.from(
  { length: 300 },
  (_, at) => `Crate ${at + 1}x,${['Pears', 'Plums', 'Quince'][at % 3]},${at === 211 ? 90 : 1 + (at % 4)}`,
)
const { context, research } = await folderOf({
  'Rowan.md': report('Rowan', '1,500'),
  'Sallow.md': report('Sallow', '2,000'),
  'orders.csv': ['Order,Fruit,Boxes', ...orders].join('\n'),
  'invoices.csv': 'Invoice,Customer,Status,Amount\n1,Ada,Unpaid,40\n2,Bo,Paid,25\n3,Ada,Unpaid,10',
  'glossary.txt': 'takings | net sales\n\ncarry = interest expense / inventories * 100',
})

test.each([
  ["What was Rowan's revenue in 2023?", '$1,500 million'],
  ["What was Sallow's revenue in 2023?", '$2,000 million'],
  ["What was Rowan's net income in 2022?", '-$31 million'],
  ["What were Rowan's wages in the South in 2022?", '$20 million'],
  ["What was the change in Rowan's cost of sales from 2021 to 2023?", '$150 million'],
  ["What was the percentage change in Rowan's net sales in 2023?", '25%'],
  ["By what percentage did Rowan's net sales grow from 2022 to 2023?", '25%'],
  ["What were Rowan's bookings in 2023?", '70'],
  ["What was Rowan's average interest expense for 2021-2023?", '$15 million'],
  ["What was Rowan's total cost of sales between 2021 and 2023?", '$1,590 million'],
  ["What was Rowan's cost of sales as a percentage of net sales in 2022?", '45%'],
  ["What was Rowan's current ratio in 2023?", '1.6'],
  ["What was Rowan's gross margin in 2023?", '60%'],
  ["In which year was Rowan's interest expense highest?", '2022'],
  ["In which year was Rowan's net income negative?", '2022'],
  ["Did Rowan's interest expense rise in 2023?", 'No'],
  ["Were Rowan's net sales above $1 billion in 2022?", 'Yes'],
  ['Which had higher revenue in 2023, Rowan or Sallow?', 'Sallow'],
  ["Using only the income statement, what is Rowan's FY2023 revenue (in USD billions)?", '$1.5 billion'],
  [
    "What is Rowan's FY2023 stock cover? Stock cover is defined as: 365 * (average inventory between FY2022 and FY2023) / FY2023 COGS. Round to one decimal place.",
    '60.8',
  ],
  ["What was Rowan's revenue in 2023, and what was Sallow's net income in 2021?", '$1,500 million; $20 million'],
  ["What were Rowan's takings in 2021?", '$900 million'],
  ["What was Rowan's carry in 2022?", '20%'],
  ["How did Rowan's revenue change from 2021 to 2023?", 'Up $600 million'],
  ["How did Rowan's net income change in 2022?", 'Down $51 million'],
  ["How has Sallow's revenue developed over time?", 'Up $1,100 million'],
  ["How does Rowan's revenue in 2023 compare with 2022?", 'Up $300 million'],
  ["Compare Rowan's gross margin in 2021 and 2023.", 'Up 10 percentage points'],
  ["Compare Rowan's and Sallow's revenue in 2023.", 'Rowan Ltd: $1,500 million; Sallow Ltd: $2,000 million'],
  [
    'Compare the revenue of Rowan and Sallow from 2021 to 2023.',
    'Rowan Ltd: Up $600 million; Sallow Ltd: Up $1,100 million',
  ],
  [
    "Compare Rowan's revenue and net income in 2021, 2022 and 2023.",
    'Revenue: Up $600 million; Net income: Up $64 million',
  ],
  ['How many invoices are unpaid?', '2'],
  ['Which fruit is listed for Crate 2x?', 'Plums'],
  ['How many orders are for quince?', '100'],
  ['How many orders are not for plums?', '200'],
  ['How many orders have more than 3 boxes?', '75'],
  ['What is the total of boxes for pears?', '250'],
  ['Which order has the most boxes?', 'Crate 212x'],
])('%s', async (question, answer) => {
  expect((await research(question)).answer).toBe(answer)
})

test.each([
  ['one of two measures that is not there', "Compare Rowan's revenue and goodwill in 2021 and 2023."],
  ['another year', "What was Rowan's revenue in 2015?"],
  ['another company', "What was Teasel's revenue in 2023?"],
  ['no company, where they differ', 'What was the revenue in 2023?'],
  ['a narrower line', "What was Rowan's rent in 2023?"],
  ['a line of the same words', "What was Rowan's interest income in 2023?"],
  ['a line that stands twice', "What were Rowan's wages in 2023?"],
  ['a longer name that only the title has', "What were Rowan's online bookings in 2023?"],
  ['one half of what a total is of', "What were Rowan's total foreign loans in 2023?"],
  ['the words of an aside with its own figure', "What was Rowan's dividend per share in 2021?"],
  ['a share where a sum is meant', "What was Rowan's fleet impairment in 2023?"],
  ['a change from a year that is not given', "How did Rowan's revenue change from 2015 to 2023?"],
  ['a comparison with an unknown company', "Compare Rowan's and Teasel's revenue from 2022 to 2023."],
  ['a comparison of two companies in two years', "How does Rowan's 2023 revenue compare with Sallow's 2022 revenue?"],
  ['a value that no row has', 'How many orders are for medlars?'],
])('gives no answer for %s', async (_, question) => {
  const { draft } = await research(question)
  expect([draft.answer, draft.answered]).toEqual([undefined, false])
})

test('a change over some years cites the years between', async () => {
  const { draft } = await research("How did Rowan's net income change from 2021 to 2023?")
  expect([draft.answer.claims.length, draft.sentences.length]).toEqual([2, 1])
})

test('compares options within the company that the question names', async () => {
  const regions = (name, north, south) =>
    `# ${name} Ltd: annual report 2023\n\n| | 2023 |\n| --- | --- |\n| Sales | |\n| North | ${north} |\n| South | ${south} |`
  const folder = await folderOf({ 'Alder.md': regions('Alder', 90, 40), 'Birch.md': regions('Birch', 10, 70) })
  const format = { type: 'choice', options: ['North', 'South'] }
  const chosen = async (name) =>
    (await answerFact(`Which ${name} region had the highest sales in 2023?`, folder.context(''), format)).answer?.text
  expect([await chosen('Alder'), await chosen('Birch')]).toEqual(['North', 'South'])
})

test('lists the part that it cannot answer', async () => {
  const { draft } = await research("What was Rowan's revenue in 2023, and what was Rowan's goodwill in 2023?")
  expect(draft).toMatchObject({ answered: false, open: ["What was Rowan's goodwill in 2023?"] })
  expect(draft.sentences[0].text).toContain('$1,500 million')
})

test('a critic refuses a true figure as the answer to another question, and a calculation under other words', async () => {
  const { claims } = await research("What was the change in Rowan's net sales in 2023?")
  const [claim] = claims
  const sentence = { text: claim.text, claims: [claim.id], answer: '$300 million' }
  const asked = context("What was the change in Rowan's cost of sales in 2023?")
  expect(await critic().reviewReport({ sentences: [{ sentence, claims }] }, asked)).toMatchObject([{ vote: 'no' }])
  const worded = ["Rowan's net sales grew by $300 million in 2023.", "Rowan's net sales fell by $300 million in 2023."]
  const votes = await critic().review(
    { task: claim.task, known: [], claims: worded.map((text) => ({ ...claim, text })) },
    context(claim.task.question),
  )
  expect(votes.map(({ vote }) => vote)).toEqual(['yes', 'no'])
})

test.each([
  ['Net sales were $1.5 billion in 2023.', 'yes'],
  ['Net sales were $1,500 in 2023.', 'no'],
  ['Net sales were €1,500 million in 2023.', 'no'],
  ['Net sales were $1,500 million in 2023 and $900 million in 2022.', 'no'],
  ['Rowan made a net loss of $31 million in 2022.', 'yes'],
  ['Rowan made a net loss of $84 million in 2023.', 'no'],
  ['Cost of sales grew by 20% in 2022.', 'yes'],
  ['Cost of sales fell by 20% in 2022.', 'no'],
  ['Cost of sales was 40% of net sales in 2023.', 'yes'],
  ['Interest expense was lower in 2023 than in 2022.', 'yes'],
])('check: %s', async (claim, vote) => {
  const bench = context('')
  const tables = await bench.tools.search('sales income', { source: 'Rowan.md', only: 'tables' })
  expect((await checkClaim(claim, { text: '', tables }, bench)).vote).toBe(vote)
})
