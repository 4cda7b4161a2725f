import type { AnswerFormat } from './../answer/format.js';
import type { Models } from './../ports/models.js';
import type { BountyEvent } from './../poster/bountyEvent.js';
import type { Result } from './../report/result.js';
import type { Role } from './../roles/roles.js';
export { describeMesh } from './describeMesh.js';
export { describeBlobStore, describeJournal, describeLibrary } from './suites.js';
export type TestBounty = {
    question: string;
    /** By name. A plain planner, researcher, critic, synthesizer or librarian fills any role that none of them has. */
    roles?: Record<string, Role>;
    /** What the plain librarian serves: texts by name, with a passage for each paragraph. */
    documents?: Record<string, string>;
    /** What every role finds in `context.models`. */
    models?: Models;
    words?: number;
    /** Makes it an ask, whose outcome is `result.ask`. */
    format?: AnswerFormat;
    /** How long, in real time, a role's function may take before the clock moves on without it: 2000 by default. */
    patienceMs?: number;
};
export type TestOutcome = {
    result: Result;
    events: BountyEvent[];
    /** What each role earned, in base units, by name. */
    earned: Record<string, bigint>;
    /** What the nodes logged, such as the error that a role threw. */
    warnings: string[];
};
/**
 * Runs one bounty through the real protocol, in memory and on a clock that skips every wait.
 *
 * @example
 * const { earned } = await runBounty({ question: 'dams', roles: { mine }, documents: { 'a.txt': 'Dams hold water.' } })
 */
export declare function runBounty({ question, words, format, ...options }: TestBounty): Promise<TestOutcome>;
