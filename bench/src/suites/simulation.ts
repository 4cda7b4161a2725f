// The seeded simulator, at length. `--limit` sets the number of seeds.
import { messageOf } from '@scholar-swarm/sdk'
import { simulate } from '@scholar-swarm/sdk/testing'
import type { Suite } from '../suite.ts'

export const run: Suite = async ({ limit: seeds = 10_000, report }) => {
  const counts = new Map<string, number>()
  let broken = 0
  let restarts = 0
  let diskFaults = 0
  for (let seed = 0; seed < seeds; seed++) {
    try {
      const outcome = await simulate(seed)
      for (const name of [`status: ${outcome.status}`, `ending: ${outcome.ending}`])
        counts.set(name, (counts.get(name) ?? 0) + 1)
      diskFaults += outcome.diskFaults
      restarts += outcome.restarts
    } catch (error) {
      broken++
      console.error(messageOf(error))
    }
    if (seed % 500 === 499) console.error(`  ${seed + 1} seeds, ${broken} broken`)
  }
  report('seeds', seeds)
  report('bounties that broke a promise of the protocol', broken)
  report('restarts of a node', restarts)
  report('disks that filled up or lost writes', diskFaults)
  for (const [name, count] of [...counts].sort()) report(name, count)
  if (broken > 0) process.exitCode = 1
}
