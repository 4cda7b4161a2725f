export * from './../../../sdk/src/public.js';
export { type AskOptions, type Bounty, openSwarm, type PostOptions, type Swarm, type SwarmOptions, } from './openSwarm.js';
