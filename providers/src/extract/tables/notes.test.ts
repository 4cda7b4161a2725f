import { expect, test } from 'vitest'
import { isOnlyNote, readNote } from './notes.ts'

test.each([
  ['(MILLIONS)', { scale: 6, isForMoney: false }],
  ["US$'000", { scale: 3, currency: '$', isForMoney: true }],
  ['£m', { scale: 6, currency: '£' }],
  ['TEUR', { scale: 3, currency: '€' }],
  ['Angaben in Mio. €', { scale: 6, currency: '€' }],
  ['$ and shares in millions, except per share amounts', { scale: 6, shareScale: 6 }],
  ['In millions, except share and per share data', { scale: 6, shareScale: 0 }],
  ['In millions, except shares in thousands', { scale: 6, shareScale: 3 }],
])('reads %j', (text, note) => {
  expect(readNote(text)).toMatchObject(note)
  expect(isOnlyNote(text)).toBe(true)
})

test.each(['Length (m)', 'Loans over $5 million', 'Deaths per million', 'Miles', 'Up to 10,000'])(
  '%j gives no scale',
  (text) => {
    expect(readNote(text).scale).toBeUndefined()
  },
)
