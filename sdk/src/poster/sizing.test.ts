import { expect, test } from 'vitest'
import { checkBudget, panelFee, sizeFor } from './sizing.ts'

const token = { symbol: 'pUSD', decimals: 6 }
const purchase = { panel: 1, isAsk: false, token }

test('a larger budget has room for more tasks', () => {
  const tasksFor = (tokens) => sizeFor(BigInt(tokens * 1e6), { researcher: 700_000n }, purchase).maxTasks
  expect([1, 3, 8, 50, 75, 500].map(tasksFor)).toEqual([1, 3, 8, 8, 12, 15])
})

test("an ask's panel is paid by its costs, within a twentieth of the budget", () => {
  const feeOf = (budget) => panelFee(budget, { critic: 1000n }, 3)
  expect([100_000n, 5_000_000n, 500_000_000n].map(feeOf)).toEqual([5000n, 9000n, 9000n])
})

test('a budget that does not cover the agents is refused, with the causes and the budget that would', () => {
  const costs = { planner: 30_000n, researcher: 700_000n, critic: 12_000n, synthesizer: 60_000n }
  expect(() => checkBudget(1_000_000n, costs, purchase)).toThrow(
    expect.objectContaining({
      message: `A budget of 1 pUSD cannot cover the fees for this bounty.
  A critic needs 0.012 pUSD to review a finding, which takes a budget of 2 pUSD.
  A synthesizer needs 0.06 pUSD to write a long report, which takes a budget of 1.2 pUSD.`,
      fix: 'Raise the budget to at least 2 pUSD.',
    }),
  )
  expect(() => checkBudget(2_000_000n, costs, purchase)).not.toThrow()
})

test('no quote can make a bounty that finds nothing cost more than 2% of the usual budget', () => {
  expect(() => checkBudget(50_000_000n, { planner: 500_000n, critic: 250_000n }, purchase)).not.toThrow()
  expect(sizeFor(50_000_000n, { planner: 500_000n, critic: 100_000n }, purchase).maxTasks).toBe(2)
  for (const costs of [{ planner: 500_001n }, { critic: 250_001n }])
    expect(() => checkBudget(50_000_000n, costs, purchase)).toThrow('takes a budget of 51 pUSD')
})
