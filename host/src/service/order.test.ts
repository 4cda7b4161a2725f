import { expect, test } from 'vitest'
import { checkOrder, lowerCaps } from './order.ts'

const caps = { maxTokens: 5000, maxCostUsd: 1 }

test("an order gets the home's caps, but for those that it gives", () => {
  const defaults = { token: { symbol: 'pUSD', decimals: 6 }, critics: 1, pinnedCritics: 0, caps }
  expect(checkOrder({ question: 'Why?', maxCostUsd: 3 }, defaults)).toMatchObject({ maxTokens: 5000, maxCostUsd: 3 })
})

test("a gateway's caller can lower a cap, and can neither raise nor lift one", () => {
  expect(lowerCaps({ maxTokens: 100, maxCostUsd: 3 }, caps)).toEqual({ maxTokens: 100, maxCostUsd: 1 })
  expect(lowerCaps({}, caps)).toEqual(caps)
})
