import type { AnswerFormat, BountyEvent, Models, Result, Role } from './../../../../sdk/src/public.js';
export type TestBounty = {
    question: string;
    /** By name. Where none of them has the role, the critic and the librarian are the built-in ones, and the others plain. */
    roles?: Record<string, Role>;
    /** Files by name, which are read as `--docs` reads them. The name's ending decides the format. */
    documents?: Record<string, string | Uint8Array>;
    /** What every role finds in `context.models`. With none, the built-in critic judges as with `--engine lexical`. */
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
    /** What the nodes logged, such as the error that a role threw, and any bid that was too high to be sent. */
    warnings: string[];
};
/**
 * Runs one bounty through the real protocol, in memory and on a clock that skips every wait.
 *
 * @example
 * const { earned } = await runBounty({ question: 'dams', roles: { mine }, documents: { 'a.txt': 'Dams hold water.' } })
 */
export declare function runBounty(bounty: TestBounty): Promise<TestOutcome>;
