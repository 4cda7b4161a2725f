// The seeded simulator, at length. `--limit` sets the number of seeds.
import { messageOf } from '@scholar-swarm/sdk'
import { simulate } from '@scholar-swarm/sdk/testing'
import type { Suite } from '../suite.ts'

export const run: Suite = async ({ limit: seeds = 10_000, report }) => {
  const statuses = new Map<string, number>()
  let broken = 0
  let restarts = 0
  for (let seed = 0; seed < seeds; seed++) {
    try {
      const outcome = await simulate(seed)
      statuses.set(outcome.status, (statuses.get(outcome.status) ?? 0) + 1)
      restarts += outcome.restarts
    } catch (error) {
      broken++
      console.error(messageOf(error))
    }
    if (seed % 500 === 499) console.error(`  ${seed + 1} seeds, ${broken} broken`)
  }
  report('seeds', seeds)
  report('bounties that did not end, lost money or reported an unapproved claim', broken)
  report('restarts of a node', restarts)
  for (const [status, count] of statuses) report(`ended as ${status}`, count)
  if (broken > 0) process.exitCode = 1
}
