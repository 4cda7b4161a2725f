export type * from './../../../sdk/src/contest/public.js';
export * from './../../../sdk/src/public.js';
export type { ContestOptions, Contests } from './contest/contests.js';
export { openContests } from './contest/openContests.js';
export { type AskOptions, type Bounty, type Forgotten, openSwarm, type PostOptions, type Swarm, type SwarmOptions, } from './openSwarm.js';
