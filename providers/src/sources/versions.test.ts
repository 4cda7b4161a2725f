import { expect, test } from 'vitest'
import { shelfOf } from '../../test/shelf.ts'

const page = (title, opening = '') => `# ${title}\n\n${opening}\n\nBoats moor at the north quay.`

async function linksIn(files) {
  return Object.values((await shelfOf(files)).sources).flatMap(({ id, replacedBy }) =>
    replacedBy ? [id, '>', replacedBy.source, replacedBy.from ?? ''].join(' ').trim() : [],
  )
}

test('each version is replaced by the next, and the last replaces them all', async () => {
  const { sources } = await shelfOf({
    'mooring.txt': 'Boats moor north.',
    'mooring_v2.txt': 'Boats moor south.',
    'mooring v10 final.txt': 'Boats moor east.',
    'mooring-v11-draft.txt': 'Boats may moor west.',
  })
  expect(sources['mooring.txt'].replacedBy).toEqual({ source: 'mooring_v2.txt' })
  expect(sources['mooring v10 final.txt'].replaces).toEqual(['mooring_v2.txt', 'mooring.txt'])
  expect(sources['mooring v10 final.txt'].replacedBy).toBeUndefined()
})

test.each([
  [
    { '0091.md': page('Fees', 'Version 2. Effective 1 May 2024.'), '0092.md': page('Fees', 'Version 1') },
    ['0092.md > 0091.md 2024-05-01'],
  ],
  [
    { 'price-list-2023.txt': 'Rope is 4.', 'price-list-2024.txt': 'Rope is 5.' },
    ['price-list-2023.txt > price-list-2024.txt 2024'],
  ],
  [{ 'archive/fees.txt': 'Rope is 4.', 'fees.txt': 'Rope is 5.' }, ['archive/fees.txt > fees.txt']],
  [
    { 'a.md': page('Berth Rules'), 'b.md': page('Harbour Code', 'This code replaces the Berth Rules.') },
    ['a.md > b.md'],
  ],
  [{ 'a.md': page('Berths', 'Superseded by b.md.'), 'b.md': page('Harbour Code') }, ['a.md > b.md']],
  [
    { 'minutes-2024-05-01-v1.txt': 'We met.', 'minutes-2024-05-01-v2.txt': 'We all met.' },
    ['minutes-2024-05-01-v1.txt > minutes-2024-05-01-v2.txt'],
  ],
])('links versions (%#)', async (files, links) => {
  expect(await linksIn(files)).toEqual(links)
})

test.each([
  ['yearly reports', { 'report-2022-v1.md': page('Annual report'), 'report-2023-v2.md': page('Annual report') }],
  ['minutes', { 'policy-meeting-2024-05-01.txt': 'We met.', 'policy-meeting-2024-06-01.txt': 'We met again.' }],
  ['the terms of two clients', { 'north/terms-v1.txt': 'Pay in May.', 'south/terms-v2.txt': 'Pay in June.' }],
  ['two leases', { 'lease-north.md': page('Lease', 'Version 1'), 'lease-south.md': page('Lease', 'Version 2') }],
  [
    'numbered contracts',
    { '1001.md': page('Lease', 'Effective 1 May 2020.'), '1002.md': page('Lease', 'Effective 1 May 2024.') },
  ],
  ['places', { 'old-town.txt': 'It has a wall.', 'new-town.txt': 'It has none.' }],
  ['things', { 'a.md': page('Steam Crane'), 'b.md': page('Works', 'We have a hoist. It replaces the Steam Crane.') }],
])('%s do not replace each other', async (_, files) => {
  expect(await linksIn(files)).toEqual([])
})
