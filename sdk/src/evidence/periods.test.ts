import { expect, test } from 'vitest'
import { daysOf, findPeriods } from './periods.ts'

test.each([
  ['FY2019, fiscal 2018 and FY17', ['2019', '2018', '2017']],
  ["Q2 2023, 2022Q1, 3Q21, Q4 FY20 and H1 '19", ['2023-Q2', '2022-Q1', '2021-Q3', '2020-Q4', '2019-H1']],
  ['the second quarter of fiscal 2023', ['2023-Q2']],
  ['8 April 2025, Sept. 3rd, 2024 and May 2020', ['2025-04-08', '2024-09-03', '2020-05']],
  ['notes-2025-04-08 20240229 2023-07', ['2025-04-08', '2024-02-29', '2023-07']],
  ['25/12/2024, 01/02/2024 and 1.2.2023', ['2024-12-25', '2024', '2023-02-01']],
  ['the 2011-12 season', ['2011']],
  ['$2019, 1,2020, 2021.5, 20190, a3f2019b and 1999%', []],
])('%s', (text, periods) => {
  expect(findPeriods(text).map(({ period }) => period)).toEqual(periods)
})

test.each([
  ['ab 1. März 2025', 'de'],
  ['desde el 1 de marzo de 2025', 'es'],
  ['с 1 марта 2025', 'ru'],
  ['自2025年3月1日起', 'zh'],
])('reads the months of the language: %s', (text, language) => {
  expect(findPeriods(text, language)).toMatchObject([{ period: '2025-03-01' }])
})

test.each([
  ['2023', '2023-01-01', '2023-12-31'],
  ['2023-Q3', '2023-07-01', '2023-09-31'],
  ['2023-H1', '2023-01-01', '2023-06-31'],
  ['2023-05-06', '2023-05-06', '2023-05-06'],
])('%s runs from %s to %s', (period, first, last) => {
  expect(daysOf(period)).toEqual({ first, last })
})
