import { expect, test } from 'vitest'
import { folderOf } from '../../../test/folder.ts'

const { research } = await folderOf({
  'sales.csv': `Date,Product,Units,Revenue
2025-01-14,Desk,12,4800
2025-01-20,Chair,40,3600
2025-02-03,Chair,25,4250
2025-02-17,Desk,7,2800
2025-03-05,Lamp,30,1500`,
  'harvest.csv': 'Farm,Year,Tonnes\nAsh,2024,70\nBirch,2024,40\nAsh,2025,10\nBirch,2025,35',
  'orders.csv': 'Order,Fruit,Boxes\nA,Plums,3\nB,Plums,4\nC,Pears,9',
  'staff.csv': 'Name,Role,Age\nAda,Engineer,40\nBo,Engineer,31\nCy,Clerk,50',
  'Oak.md': '# Oak Ltd: results\n\n| | 2025 | 2024 |\n| --- | --- | --- |\n| Wages | 184 | 160 |',
  'Elm.md': '# Elm Ltd: results\n\nYears ended 30 June:\n\n| | 2025 | 2024 |\n| --- | --- | --- |\n| Rent | 18 | 16 |',
})

test.each([
  ['How many desks were sold?', '19'],
  ['How many desk sales were there?', '2'],
  ['How many engineers are on the staff?', '2'],
  ['Which product sold the most units?', 'Chair'],
  ['Which farm had the most tonnes in 2024?', 'Ash'],
  ['What was the total revenue from desks?', '7,600'],
  ['What was the revenue from lamps?', '1,500'],
  ['What was the revenue from desks?', '7,600'],
  ['Which product had the highest revenue?', 'Chair'],

  ["What were Oak's wages in the year ended 31 December 2025?", '184'],
  ["What was Elm's rent in the year to June 2025?", '18'],
])('%s', async (question, answer) => {
  expect((await research(question)).answer).toBe(answer)
})

test.each([
  ['the lowest row, where another name has the lowest total', 'Which farm had the fewest tonnes?'],

  ['a count of rows, where names repeat', 'How many farms are there?'],
  ['a count of orders, for what was ordered', 'How many plums were ordered?'],
  ["a year's figure, for one of its months", "What were Oak's wages in February 2025?"],
])('does not answer with %s', async (_, question) => {
  expect((await research(question)).answer).toBeUndefined()
})
