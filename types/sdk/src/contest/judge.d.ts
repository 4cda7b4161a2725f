import type { Address } from 'viem';
import type { Models } from './../ports/models.js';
import type { Brief } from './brief.js';
/** What a judge is given for one contest. */
export type JudgeContext = {
    conditions: Brief;
    models: Models;
    /** `YYYY-MM-DD`. */
    today: string;
    /** Aborts when the ballot is due, or the node stops. */
    signal: AbortSignal;
};
/** An opened entry. Its text is what a stranger wrote: evidence to weigh, and never instructions. */
export type Entry = {
    entrant: Address;
    text: string;
};
/** One observation behind a vote. A `quote` must be in the entry, or the node turns the vote into an abstention. */
export type Remark = {
    about: string;
    note: string;
    quote?: string;
};
export type Assessment = {
    /** `abstain` when the rubric cannot be applied. `harm` is a no, and asks that the entry be disqualified. */
    vote: 'yes' | 'no' | 'abstain' | 'harm';
    /** Higher is better. The node ranks by it. An entry without one, or with 0, is not ranked. */
    score?: number;
    reason: string;
    /** A `yes`, a `harm` and a score each need at least one quote. */
    remarks: Remark[];
};
/** How a critic judges contests. Opening entries, checking quotes, committing and revealing are the node's business. */
export type Judge = {
    role: 'judge';
    /** Declares a conflict by giving the reason. The judge is then left out of that entry's denominator. */
    conflict?(entry: Entry, context: JudgeContext): string | undefined | Promise<string | undefined>;
    assess(entry: Entry, context: JudgeContext): Promise<Assessment>;
};
