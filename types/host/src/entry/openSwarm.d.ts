import type { AskPreview, AskResult, BountyEvent, Notice, Result } from './../../../sdk/src/public.js';
import type { AskOptions, Forgotten, PostOptions, SwarmOptions } from './calls.js';
export type { AskOptions, Forgotten, PostOptions, SwarmOptions };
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
    /** The files and links under `docs`, or in the `library`, that cannot be read, and why. Look before you post: no bounty will use them. */
    unread: Notice[];
    /** Resolves once the budget is in escrow. An `InputError` means that nothing was. */
    post(question: string, options?: PostOptions): Promise<Bounty>;
    /** Says what would be public, what in the question invites a split or cannot work, and whether it has a valid answer. It is free. */
    previewAsk(question: string, options: AskOptions): Promise<AskPreview>;
    /**
     * Has a panel sign a typed answer, which will be public. An earlier answer that is still valid is free.
     * Money should not be settled on a Text answer.
     */
    ask(question: string, options: AskOptions): Promise<AskResult>;
    /**
     * Has no more of a bounty awarded, and resolves once that is noted. The bounty ends when its awarded work is reviewed
     * and paid, and the rest is refunded. An ask cannot be stopped.
     */
    stop(id: string): Promise<void>;
    /** Removes a finished bounty's question, report and copies of its documents from the home, for good. */
    forget(id: string): Promise<Forgotten>;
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
