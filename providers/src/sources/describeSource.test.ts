import { expect, test } from 'vitest'
import { filing, shelfOf } from '../../test/shelf.ts'

async function factsOf(name, text) {
  const { id, uri, kind, retrievedAt, language, ...facts } = (await shelfOf({ [name]: text })).sources[name]
  return facts
}

const body = 'The ferries ran on time, and the harbour was dredged.'

test('a filing under a number is known by its cover, as its text spells the name', async () => {
  const text = filing('TIDE WELL CO., INC.', 'fiscal year ended June 30, 2021', 'Tide Well Co., Inc. runs ferries.')
  expect(await factsOf('0000123456-21-000051.txt', text)).toEqual({
    title: 'Tide Well Co., Inc. 10-K 2021',
    subject: 'Tide Well Co., Inc.',
    period: '2021',
  })
})

test.each([
  ['fiscal year ended February 2, 2019', 'Fiscal 2019 beat fiscal 2018, and fiscal 2018 beat fiscal 2017.', '2019'],
  ['fiscal year ended February 2, 2019', `${'Fiscal 2018 was good. '.repeat(3)}Fiscal 2019 will be too.`, '2018'],
  ['fiscal year ended January 1, 2023', body, '2022'],
  ['quarterly period ended August 31, 2021', 'The first quarter of fiscal 2022 beat Q1 2021.', '2022-Q1'],
  ['quarterly period ended August 31, 2021', body, '2021-08'],
])('a period goes by the name that its report gives it: %s, %s', async (ended, text, period) => {
  expect(await factsOf('a.txt', filing('Tidewell Inc.', ended, text))).toMatchObject({ period })
})

test.each([
  ['TIDEWELL_2020Q3_10Q.txt', 'Tidewell ran ferries.', { subject: 'Tidewell', period: '2020-Q3' }],
  ['2022/r.md', `# Annual report of the Quay Trust\n\n${body}`, { subject: 'Quay Trust', period: '2022' }],
  ['tidewell/annual-report.txt', 'We at Tidewell ran ferries.', { subject: 'Tidewell' }],
  ['Marlow Ropes.txt', body, { subject: 'Marlow Ropes' }],
  [
    'a.md',
    `--- \ncompany: "Marlow Ropes" \nauthor: Ada Quill\neffective_from: 2024-05-01\n---\n${body}`,
    { subject: 'Marlow Ropes', author: 'Ada Quill', effectiveFrom: '2024-05-01' },
  ],
  ['b.txt', `Crew meeting, 3 June 2024\n\nBy Ada Quill\n\n${body}`, { publishedAt: '2024-06-03', author: 'Ada Quill' }],
  [
    'c.md',
    '# Hafenordnung\n\nGültig ab 1. März 2024. Die Schiffe müssen langsam fahren.',
    { effectiveFrom: '2024-03-01' },
  ],
  ['rules-2024.txt', 'These rules apply from 1 May 2024 to all boats.', { effectiveFrom: '2024-05-01' }],
])('%s says what it is', async (name, text, facts) => {
  expect(await factsOf(name, text)).toEqual({ title: expect.any(String), ...facts })
})

test.each([
  ['Harbour Dredging.txt', 'The harbour needs dredging.'],
  ['Project Plan.txt', body],
  ['invoice-2087.txt', `Marlow Ropes Ltd\n\n${body}`],
  ['history.md', '# The flood of 1953\n\nEffective 1 May 1954, the wall was raised. It fell on 2 June 1960.'],
  ['sales.txt', 'For the year ended 31 May 2019, sales rose by a tenth.'],
  ['a.md', '# Consolidated financial statements\n\nThe consolidated figures follow.'],
  ['Finance/annual-report.txt', body],
])('what %s does not say of itself stays unknown', async (name, text) => {
  expect(await factsOf(name, text)).toEqual({ title: expect.any(String) })
})

test('a file with neither a title nor a name is called by its first line', async () => {
  expect((await factsOf('3f9c2e17.txt', `Winter timetable\n\n${body}`)).title).toBe('Winter timetable')
})

test('files of one title are told apart, and the rows of one file keep their own language', async () => {
  const rows = [body, 'Die Fähren fuhren pünktlich, und der Hafen wurde ausgebaggert.']
  const { sources } = await shelfOf({
    'a-2023.md': `# Review\n\n${body}`,
    'a-2024.md': `# Review\n\n${body}`,
    'rows-2020.jsonl': rows.map((text) => JSON.stringify({ title: 'Ferries', text })).join('\n'),
  })
  expect(Object.values(sources).map(({ title, period, language }) => [title, period, language])).toEqual([
    ['Review (2023)', '2023', 'en'],
    ['Review (2024)', '2024', 'en'],
    ['Ferries', undefined, 'en'],
    ['Ferries', undefined, 'de'],
  ])
})

test('the fingerprint follows a subject, even when the text is the same', async () => {
  const about = async (company) => (await shelfOf({ 'a.md': `---\ncompany: ${company}\n---\n${body}` })).fingerprint
  expect(await about('Marlow')).toBe(await about('Marlow'))
  expect(await about('Marlow')).not.toBe(await about('Tidewell'))
})
