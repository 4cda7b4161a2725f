import { expect, test } from 'vitest'
import { periodOf, periodOfCaption, periodOfLabel } from './periods.ts'

test.each([
  ['Year ended May 31, 2024', '2024'],
  ['Year ended January 2, 2021', '2021-01-02'],
  ['Three months ended July 2, 2023', '2023-07-02'],
  ['31. Dezember 2024', '2024-12-31'],
  ['31.12.2024', '2024-12-31'],
  ['01/02/2024', '2024'],
  ['Q4 FY24', '2024-Q4'],
  ['2023/24', '2024'],
  ['March 2024', '2024-03'],
  ['2024 vs. 2023', undefined],
  ['2025 and thereafter', undefined],
  ['Over $2000', undefined],
])('the period of %j', (text, period) => expect(periodOf(text)).toBe(period))

test('a year in a name is no period', () => {
  expect(periodOfLabel('Notes due on May 1, 2029')).toBeUndefined()
  expect(periodOfLabel('Balance at May 1, 2024')).toBe('2024-05-01')
  expect(periodOfCaption('Awards in the 2012 Plan were:')).toBeUndefined()
  expect(periodOfCaption('Awards for fiscal 2024 were:')).toBe('2024')
})
