import { expect, test } from 'vitest'
import { cutPassages } from '../passages.ts'
import { sheetBlocks } from './sheet.ts'

const lines = (...rows) =>
  cutPassages(sheetBlocks(rows.map((row) => ({ cells: row.split('|') })))).flatMap(({ text }) => text.split('\n'))

test('a row carries its title, label and column names', () => {
  expect(
    lines('Sales in EUR m||', '||', '|Country|2023|2024', '|France|12.5|', '|Spain|7|8', 'Source: our books'),
  ).toEqual([
    'Sales in EUR m',
    'Country: France; 2023: €12.5 million.',
    'Country: Spain; 2023: €7 million; 2024: €8 million.',
    'Source: our books',
  ])
})

test('joins a row of units, and a group of columns, to the names', () => {
  expect(lines('Plant|Power|Cost', '|MW|USD', 'Kiel|190|290')).toEqual(['Plant: Kiel; Power MW: 190; Cost USD: $290.'])
  expect(lines('Plant|Power|Staff', '-|MW|-', 'Kiel|190|4')).toEqual(['Plant: Kiel; Power MW: 190; Staff: 4.'])
  expect(lines('Plant|Cost|Staff', '|$|-', 'Kiel|190|4')).toEqual(['Plant: Kiel; Cost $: $190; Staff: 4.'])
  expect(lines('|Sales||Staff', '|2023|2024|2024', 'Kiel|1|2|3')).toEqual([
    'Kiel — Sales 2023: 1; Sales 2024: 2; Staff 2024: 3.',
  ])
})

test('takes notes above the header for notes', () => {
  expect(lines('Unit:|EUR m', 'Site|Sales|Cost', 'Kiel|4|3')).toEqual([
    'Site: Kiel; Sales: €4 million; Cost: €3 million.',
  ])
})

test('does not take data for a header', () => {
  expect(lines('Staff|420', 'Sites|3')).toEqual(['Staff: 420.', 'Sites: 3.'])
  expect(lines('Kiel|1.5|2', 'Bonn|3|4')).toEqual(['Kiel: 1.5; 2.', 'Bonn: 3; 4.'])
})

test('tells a second table from a gap in the first', () => {
  expect(lines('Site|Staff', 'Kiel|4', '', 'Bonn|5', '', 'Fuel|Price', 'Gas|30')).toEqual([
    'Site: Kiel; Staff: 4.',
    'Site: Bonn; Staff: 5.',
    'Fuel: Gas; Price: 30.',
  ])
})

test('repeats the label along a wide row', () => {
  const columns = Array.from({ length: 200 }, (_, index) => index)
  const wide = lines(`Site|${columns.map((index) => `Week ${index}`).join('|')}`, `Kiel|${columns.join('|')}`)
  expect(wide.every((line) => line.includes('Kiel') && line.length < 900)).toBe(true)
  expect(wide.at(-1)).toContain('Week 199: 199.')
})

test('tells tables apart that stand side by side, or hold only words', () => {
  expect(lines('Ship|Crew||Port|Calls', 'Tern|14||Kiel|730')).toEqual([
    'Ship: Tern; Crew: 14.',
    'Port: Kiel; Calls: 730.',
  ])
  expect(lines('Ship|Crew|Yard', 'Tern|14|Kiel', '', 'Name|Role|Port', 'Ann|Master|Bonn').at(-1)).toBe(
    'Name: Ann; Role: Master; Port: Bonn.',
  )
})
