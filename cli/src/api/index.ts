// What `import … from 'scholar-swarm'` offers.
export * from '@scholar-swarm/sdk/public'
export { type Bounty, openSwarm, type PostOptions, type Swarm, type SwarmOptions } from './openSwarm.ts'
