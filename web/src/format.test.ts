import { expect, test } from 'vitest'
import { money } from './format.ts'

test.each([
  [49_996_000n, '49.99 pUSD'],
  [4000n, '0.004 pUSD'],
  [290_000n, '0.29 pUSD'],
  [9_000_000_000n, '9,000.00 pUSD'],
])('%s units read as %s, and never as more than they are', (units, shown) => {
  expect(money(units, { decimals: 6, symbol: 'pUSD' })).toBe(shown)
})
