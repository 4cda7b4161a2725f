import { expect, test } from 'vitest'
import { claimFrom } from '../../test/research.ts'
import { disagree } from './disagreement.ts'

const differ = (first, second) => disagree(claimFrom('a', first), claimFrom('b', second))

test.each([
  ['The Orrin dam has a capacity of 400 MW.', 'The Orrin dam has a capacity of 520 MW.'],
  ['The Orrin dam has a capacity of 400 MW.', 'The capacity of the Orrin dam is 1.2 GW.'],
  ['The Orrin dam opened in 1961.', 'The Orrin dam opened in 1964.'],
  ['Acme employs 1,200 people.', 'According to its annual report, Acme employs 1,450 people.'],
  ['In 2019, Lakeside had 41,000 residents.', 'Lakeside had 52,500 residents in 2019.'],
])('finds that %j and %j disagree', (first, second) => {
  expect([differ(first, second), differ(second, first)]).toEqual([true, true])
})

test.each([
  ['The Orrin dam has a capacity of 400 MW.', 'The Orrin dam has a capacity of 0.4 GW.'],
  ['The Orrin dam has a capacity of about 400 MW.', 'The Orrin dam has a capacity of 412 MW.'],
  ['Flywheels are between 70% and 80% efficient.', 'Flywheels are 75% efficient.'],
  ['The Orrin dam has a capacity of 400 MW.', 'The Tarn dam has a capacity of 520 MW.'],
  ['Onshore wind power costs $40 a unit.', 'Offshore wind power costs $90 a unit.'],
  ['Wind supplied 9% of electricity in Spain.', 'Wind supplied 30% of electricity.'],
  ['In 2010 the Orrin dam produced 90 GWh.', 'In 2020 the Orrin dam produced 140 GWh.'],
  ['As of 2019, Lakeside had 41,000 residents.', 'As of 2024, Lakeside had 52,500 residents.'],
  ['Wind power costs $40 a unit.', 'Offshore wind power costs $90 a unit.'],
  ['The Orrin dam opened in 1961.', 'The Orrin dam closed in 2004.'],
  ['The Orrin dam is 90 m high.', 'The Orrin dam is 400 m long.'],
  ['The Orrin dam is 90 m high.', 'The Orrin dam cost $40 million.'],
  ['Acme Corporation reported revenue of $12 million.', 'Acme Corporation reported profit of $3 million.'],
])('raises no alarm over %j and %j', (first, second) => {
  expect([differ(first, second), differ(second, first)]).toEqual([false, false])
})

test('takes two rows of one source for two things', () => {
  expect(disagree(claimFrom('a', 'Stock: Count: 4 bolts.'), claimFrom('a', 'Stock: Count: 9 bolts.'))).toBe(false)
})

test.each([
  [{ subject: 'Acme' }, { subject: 'Bolt' }, false],
  [{ period: '2023' }, { period: '2024' }, false],
  [{ subject: 'Acme', period: '2024' }, { subject: 'Acme', period: '2024' }, true],
])('the same sentence in sources on %j and %j disagrees: %s', (one, two, expected) => {
  const [first, second] = [claimFrom('a', 'We employ 1,200 people.'), claimFrom('b', 'We employ 1,450 people.')]
  Object.assign(first.passage.source, one)
  Object.assign(second.passage.source, two)
  expect(disagree(first, second)).toBe(expected)
})
