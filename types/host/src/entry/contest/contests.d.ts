import type { ContestResult, ContestSummary } from './../../../../sdk/src/contest/public.js';
export type ContestOptions = {
    /** `SCHOLAR_SWARM_HOME` by default. A home that has joined a network uses it; any other uses its embedded swarm. */
    home?: string;
    /** These three set up the embedded swarm's judges. `with` names files whose default export is a `Judge`. */
    engine?: 'llm' | 'local' | 'lexical';
    model?: string;
    with?: string[];
    /** Must be true before anything is sent on a network whose money is real. */
    spendRealMoney?: boolean;
};
/** Each method does what the `contest` command of its name does. Entries are numbered from 1, and `as` names an entrant key. */
export type Contests = {
    /** Takes the path of a file of conditions, or the same fields as an object. An `InputError` means that nothing was escrowed. */
    activate(conditions: string | object): Promise<ContestResult>;
    /** Takes the path of a file, or a text. */
    enter(id: string, entry: string | {
        title?: string;
        text: string;
    }, options?: {
        as?: string;
    }): Promise<{
        contest: string;
        entry: number;
        entrant: string;
    }>;
    /** Opens the entries once the window has closed, for a publisher that is to score them. */
    entries(id: string): Promise<{
        number: number;
        entrant: string;
        title?: string;
        text?: string;
    }[]>;
    /**
     * Has the entries judged and the prizes paid. With `wait: false`, it stops where the window or the corrections have
     * yet to end. `out` is a folder for the bundle.
     */
    follow(id: string, options?: {
        scores?: number[] | 'none';
        wait?: boolean;
        out?: string;
    }): Promise<ContestResult>;
    show(id: string, options?: {
        out?: string;
    }): Promise<ContestResult>;
    /** Oldest first. */
    list(): Promise<ContestSummary[]>;
    appeal(id: string, reason: string, options?: {
        entry?: number;
        as?: string;
    }): Promise<ContestResult>;
    disqualify(id: string, entry: number, reason: string): Promise<ContestResult>;
    reinstate(id: string, entry: number, reason: string): Promise<ContestResult>;
    /** Stops all that was started. A contest is on the chain, and can be followed again later. */
    close(): Promise<void>;
};
