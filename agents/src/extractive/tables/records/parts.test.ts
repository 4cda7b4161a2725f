import { expect, test } from 'vitest'
import { folderOf } from '../../../../test/folder.ts'

const sheet = (rows) => ['Invoice,Client,Issued,Amount', ...rows].join('\n')
const many = (first, client, day) => Array.from({ length: 1500 }, (_, at) => `I-${first + at},${client},${day},2`)
const visits = 'Date,Gate,Guests\n2025-03-05,East,4\n2025-03-06,West,2'

// The first file alone fills a search for Pike, or for invoices.
const { research, context } = await folderOf({
  'invoices-winter.csv': sheet([...many(0, 'Pike', '2025-01-15'), 'I-9000,Quill,2025-01-16,7']),
  'invoices-spring.csv': sheet([...many(2000, 'Rook', '2025-04-15'), 'I-9001,Pike,2025-04-16,5']),
  'shipments.csv': [
    'Shipment,Sent,Cost,Origin,Destination,Mode',
    ...Array.from({ length: 9000 }, (_, at) => `S${at},${at < 8000 ? 2024 : 2025}-05-14,3,Lyon,Graz,Barge`),
  ].join('\n'),
  'visits.csv': visits,
  'bookings.csv': visits.replace(',4', ',40'),
})

test.each([
  ['What is the total amount of invoices for Pike?', ['3000', '5']],
  ['How many invoices are there?', ['1501', '1501']],
])('records in several files give the figure of each, and no answer: %s', async (question, figures) => {
  const { answer, claims } = await research(question)
  expect(answer).toBeUndefined()
  expect(claims.map(({ tally }) => tally.result.value).sort()).toEqual(figures)
})

test.each([
  ['holds all the rows', 'What is the total amount of invoices for Quill?', '7'],
  ['is named', 'How many spring invoices are there?', '1,501'],
  ['is of the kind asked about', 'What is the total number of guests for visits?', '6'],
])('one file answers if it %s', async (_, question, answer) => {
  expect((await research(question)).answer).toBe(answer)
})

test('a long table is found, though another fills the first search', async () => {
  expect((await research('How many shipments were sent in 2025?')).answer).toBe('1,000')
})

test('the librarian names the tables that have most of the same columns', async () => {
  const { alike } = await context('').tools.rows({ source: 'visits.csv', table: 0, where: [], take: 'count' })
  expect(alike).toEqual([{ source: 'bookings.csv', index: 0 }])
})
