import { expect, test } from 'vitest'
import { complete } from './complete.ts'

const sources = ['AMAZON_2019_10K.pdf', 'NIKE_2019_10K.pdf', 'IBM annual report.pdf']
const income = "What was Amazon's net income in 2019?"
const change = "What was the change in Amazon's net income from 2018 to 2019?"
const bridge = 'When did the Harrow bridge open?'

test.each([
  [income, 'And how does that compare with 2018?', change],
  [income, 'Compared to the year before?', change],
  [income, 'What about Nike?', "What was Nike's net income in 2019?"],
  [income, 'what about nike', "What was nike's net income in 2019?"],
  [income, 'And IBM?', "What was IBM's net income in 2019?"],
  [income, 'And EBITDA?', "What was Amazon's EBITDA in 2019?"],
  [income, 'And operating income?', "What was Amazon's operating income in 2019?"],
  [income, 'Cost of sales?', "What was Amazon's cost of sales in 2019?"],
  [income, 'And in FY2017?', "What was Amazon's net income in FY2017?"],
  [income, "How about Best Buy's revenue in 2017?", "What was Best Buy's revenue in 2017?"],
  [income, 'Why did it fall?', "Why did Amazon's net income fall in 2019?"],
  [income, 'How many employees did it have?', 'How many employees did Amazon have in 2019?'],
  [income, 'What were its total assets?', "What were Amazon's total assets in 2019?"],
  [income, 'What was operating income in 2018?', 'What was operating income in 2018 for Amazon?'],
  [income, 'How does that compare with Nike?', `${income.slice(0, -1)}, and what was Nike's net income in 2019?`],
  [income, 'Nike in 2018', "What was Nike's net income in 2018?"],
  [income, 'By how much did it grow from 2018?', "By how much did Amazon's net income grow from 2018 to 2019?"],
  [income, 'Was that higher than in 2018?', "Was Amazon's net income in 2019 higher than in 2018?"],
  [income, 'What was that as a share of revenue?', "What was Amazon's net income as a share of revenue in 2019?"],
  [change, 'And the percentage change?', change.replace('change', 'percentage change')],
  [change, 'What drove that increase?', "What drove the increase in Amazon's net income in 2019?"],
  [change, 'And operating income?', "What was the change in Amazon's operating income from 2018 to 2019?"],
  [change, 'And 2018?', "What was the change in Amazon's net income from 2017 to 2018?"],
  [change, 'Why did it rise?', "Why did Amazon's net income rise in 2019?"],
  ['How much revenue did Nike make in 2019?', 'And Amazon?', 'How much revenue did Amazon make in 2019?'],
  ['What was revenue?', 'And for Nike in 2018?', 'What was revenue for Nike in 2018?'],
  [bridge, 'Who designed it?', 'Who designed the Harrow bridge?'],
  [bridge, 'And the Eastwick mill?', 'When did the Eastwick mill open?'],
  [
    'Wie hoch war der Umsatz von Siemens im Jahr 2019?',
    'Und 2018?',
    'Wie hoch war der Umsatz von Siemens im Jahr 2018?',
  ],
])('after “%s”, “%s” is “%s”', (question, asked, understood) => {
  expect(complete(asked, { question, sources })).toBe(understood)
})

test.each([
  "What was Nike's revenue in 2018?",
  "What was Nike's revenue?",
  'What is photosynthesis?',
  'Is it true that Nike grew in 2018?',
  "Compare Nike's revenue with Walmart's.",
  'What are the gases that warm the planet?',
  'Which risks does Nike say that it faces?',
  'Summarise the risks of pumped hydro.',
  'Who designed the Harrow bridge?',
  'Quel était le chiffre d’affaires de Nike ?',
])('“%s” stands as it is', (asked) => {
  expect(complete(asked, { question: income, sources })).toBe(asked)
})

test('the earlier answer gives a period that its question did not name, and a person', () => {
  const undated = { question: "What was Amazon's net income?", period: '2019', sources }
  expect(complete('How does that compare with 2018?', undated)).toBe(change)
  const who = { question: 'Who designed the Harrow bridge?', answer: 'Ada Finch', sources }
  expect(complete('When was she born?', who)).toBe('When was Ada Finch born?')
})
