import { expect, test } from 'vitest'
import { publicationDate } from './dates.ts'

test.each([
  ['2024-05-06T23:30:00-08:00', '2024-05-06'],
  ['2024/05', '2024-05'],
  [2024, '2024'],
  ["D:20240131120000+01'00'", '2024-01-31'],
  ['Mon, 06 May 2024 10:00:00 GMT', '2024-05-06'],
  ['May 6, 2024', '2024-05-06'],
  ['01/02/2024', undefined],
  ['2024-02-30', undefined],
  [1714988400, undefined],
  [null, undefined],
])('%s is %s', (value, date) => expect(publicationDate(value)).toBe(date))
