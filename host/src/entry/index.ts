// What `import … from 'scholar-swarm'` offers.

export type * from '@scholar-swarm/sdk/contest/public'
export * from '@scholar-swarm/sdk/public'
export type { ContestOptions, Contests } from './contest/contests.ts'
export { openContests } from './contest/openContests.ts'
export {
  type AskOptions,
  type Bounty,
  type Forgotten,
  openSwarm,
  type PostOptions,
  type Swarm,
  type SwarmOptions,
} from './openSwarm.ts'
