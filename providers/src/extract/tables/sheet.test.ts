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

/** A cell that starts with `*` is bold. */
function workbookLines(...rows) {
  const styled = rows.map((row) => {
    const cells = row.split('|')
    return {
      cells: cells.map((cell) => cell.replace('*', '')),
      bold: row.includes('*') ? cells.map((cell) => cell.startsWith('*')) : undefined,
      isMerged: false,
    }
  })
  return cutPassages(sheetBlocks(styled, { isWorkbook: true })).flatMap(({ text }) => text.split('\n'))
}

test('a row of equal cells is data', () => {
  expect(lines('Cuts|Burns', '0|0', '1|4')).toEqual(['Cuts: 0; Burns: 0.', 'Cuts: 1; Burns: 4.'])
  expect(lines('Shop|Town', 'not known|not known', 'Mill|Ely').at(-1)).toBe('Shop: Mill; Town: Ely.')
})

test('names with no rows under them state nothing', () => {
  expect(lines('Shop|Town|Staff')).toEqual(['Shop, Town, Staff'])
  expect(lines('Shops in May||', 'Shop|Town|Staff')).toEqual(['Shops in May', 'Shop, Town, Staff'])
})

test('a second table of words is told by its type, its shape or its codes', () => {
  const shown = 'Name: Ann; Role: Baker.'
  expect(workbookLines('*Shop|*Town', 'Mill|Ely', '', '*Name|*Role', 'Ann|Baker').at(-1)).toBe(shown)
  expect(workbookLines('Shop|Town', 'Mill|Ely', 'Quay|Rye', '', 'Name|Role', 'Ann|Baker').at(-1)).toBe(shown)
  expect(lines('Shop|Town|Street', 'Mill|Ely|High', '', 'Name|Role', 'Ann|Baker').at(-1)).toBe(shown)
  expect(lines('Shop|Mail', 'Mill|m@a.invalid', '', 'Name|Role', 'Ann|Baker').at(-1)).toBe(shown)
})

test('a gap in a list of words starts no table', () => {
  const shown = 'Shop: Pier; Town: Hay.'
  expect(workbookLines('*Shop|*Town', 'Mill|Ely', 'Yard|Ore', '', 'Quay|Rye', 'Pier|Hay').at(-1)).toBe(shown)
  expect(workbookLines('Shop|Town', 'Mill|Ely', 'Yard|Ore', '', 'Quay|Ely', 'Pier|Hay').at(-1)).toBe(shown)
  expect(lines('Shop|Town', 'Mill|Ely', 'Yard|Ore', '', 'Quay|Rye', 'Pier|Hay').at(-1)).toBe(shown)
})

test('a bold row heads a section of a list, and bold labels have no header', () => {
  expect(workbookLines('*Name|*Town|*Role', '*North', 'Ann|Ely|Baker')).toEqual([
    'North — Name: Ann; Town: Ely; Role: Baker.',
  ])
  expect(workbookLines('*Shop|Mill', '*Ovens|4', '*Staff|12')).toEqual(['Shop: Mill.', 'Ovens: 4.', 'Staff: 12.'])
  expect(workbookLines('*Item|2024', '*Sales|4', '*Costs|3').at(-1)).toBe('Item: Costs; 2024: 3.')
})

test('tables stand side by side also under another, and with years for labels', () => {
  expect(
    lines('Shop|Town|Street|Ovens', 'Mill|Ely|High|4', '', 'Van|Load||Year|Trips', 'Dot|2||2024|90').slice(1),
  ).toEqual(['Van: Dot; Load: 2.', 'Year: 2024; Trips: 90.'])
})

test('names among figures of several sorts have no header, but one word among figures has', () => {
  expect(lines('Shop|Mill', 'Ovens|4', 'Opened|1990', 'Town|Ely')).toEqual([
    'Shop: Mill.',
    'Ovens: 4.',
    'Opened: 1990.',
    'Town: Ely.',
  ])
  expect(lines('Pupil|Score', 'Ann|4', 'Bo|Absent', 'Cy|12')[0]).toBe('Pupil: Ann; Score: 4.')
})

test('a label that stands out to the left heads the rows under it', () => {
  expect(lines('|Name|Town|Role', 'North', '|Ann|Ely|Baker')).toEqual(['North — Name: Ann; Town: Ely; Role: Baker.'])
  expect(lines('Area|Name|Town', 'North', '|Ann|Ely')).toEqual(['North — Name: Ann; Town: Ely.'])
})

test('a raised digit after a figure is a note, but after ten it may be a power', () => {
  const [{ text, table }] = cutPassages(
    sheetBlocks([{ cells: ['Shop', 'Sold (000)', 'Spores'] }, { cells: ['Mill', '480¹', '10⁶'] }]),
  )
  expect(text).toBe('Shop: Mill; Sold (000): 480 thousand¹; Spores: 10⁶.')
  expect(table.rows[0].cells.map(({ value }) => value)).toEqual([undefined, '480', undefined])
})
