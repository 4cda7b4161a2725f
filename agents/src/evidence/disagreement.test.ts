import { expect, test } from 'vitest'
import { claimFrom } from '../../test/research.ts'
import { disagree } from './disagreement.ts'

const differ = (first, second) => disagree(claimFrom('a', first), claimFrom('b', second))

test.each([
  ['The Orrin dam has a capacity of 400 MW.', 'The Orrin dam has a capacity of 520 MW.'],
  ['The Orrin dam has a capacity of 400 MW.', 'After a refit, the capacity of the Orrin dam is 1.2 GW.'],
  ['The Orrin dam opened in 1961.', 'The Orrin dam opened in 1964.'],
  ['Acme employs 1,200 people.', 'According to its annual report, Acme employs 1,450 people.'],
  ['As of 2019, Lakeside had 41,000 residents.', 'As of 2024, Lakeside had 52,500 residents.'],
  ['The new bridge is expected to cost $120 million.', 'The cost of the new bridge is now put at $185 million.'],
  [
    'Tidal barrages (TB) are old, and as of 2012, the Sea Power Council reports that TB supply more than 99% of marine power worldwide.',
    'Tidal barrages supply more than 85% of all marine power.',
  ],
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
