import type { ContestOptions, Contests } from './contests.js';
/**
 * The contests of a home. Warnings go to stderr.
 *
 * @example
 * const contests = await openContests()
 * await contests.enter(id, 'proposal.md')
 * await contests.close()
 */
export declare function openContests(options?: ContestOptions): Promise<Contests>;
