import { type BountyEvent, type Result } from './../../../sdk/src/public.js';
import type { PostOptions, SwarmOptions } from './calls.js';
export type { PostOptions, SwarmOptions };
export type Bounty = {
    id: string;
    /** Everything that happens, from the start, until the bounty ends. It can be read once. */
    events: AsyncIterable<BountyEvent>;
    /** `folder` is the bundle, in the home. */
    finished: Promise<{
        result: Result;
        folder: string;
    }>;
};
export type Swarm = {
    /** Resolves once the budget is in escrow. An `InputError` means that nothing was. */
    post(question: string, options?: PostOptions): Promise<Bounty>;
    /** Stops all that was started. `scholar-swarm bounties follow` can pick up a bounty that is unfinished. */
    close(): Promise<void>;
};
/**
 * Starts the embedded swarm, or joins the home's network. Warnings go to stderr.
 *
 * @example
 * const swarm = await openSwarm({ docs: ['papers'] })
 * const { result } = await (await swarm.post('What limits pumped hydro?')).finished
 * await swarm.close()
 */
export declare function openSwarm(options?: SwarmOptions): Promise<Swarm>;
