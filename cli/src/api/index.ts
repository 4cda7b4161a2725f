// What `import … from 'scholar-swarm'` offers.
export * from '@scholar-swarm/sdk/public'
export {
  type AskOptions,
  type Bounty,
  openSwarm,
  type PostOptions,
  type Swarm,
  type SwarmOptions,
} from './openSwarm.ts'
