import type { AnswerFormat, AskPreview, AskResult, BountyEvent, Notice, Result } from './../../../sdk/src/public.js';
/** The flags of `research` that describe the swarm and its sources. */
export type SwarmOptions = {
    /** `SCHOLAR_SWARM_HOME` by default. A home that has joined a network posts there; any other starts a swarm of its own. */
    home?: string;
    docs?: string[];
    /** One of the home's libraries, in place of files under `docs`. Each bounty gets it as it then stands. */
    library?: string;
    search?: string[];
    allowDomains?: string[];
    blockDomains?: string[];
    allowHosts?: string[];
    /** Files whose default export is a role that is to take part. */
    with?: string[];
    critics?: number;
    engine?: 'llm' | 'local' | 'lexical';
    model?: string;
    /** Must be true before a network whose money is real is posted on. */
    spendRealMoney?: boolean;
};
export type PostOptions = {
    /** The id of a bounty to follow up on. A swarm that was opened with no `docs`, `library` or `search` uses that bounty's sources. */
    after?: string;
    /** Whole tokens, such as '2.5': '50' by default. */
    budget?: string;
    /** Such as '90s' or '7d': '2h' by default. */
    deadline?: string;
    words?: number;
    language?: string;
    /** The most tokens that chat models may read and write. Agents then go on without them. */
    maxTokens?: number;
    /** The same, in US dollars. */
    maxCostUsd?: number;
};
export type AskOptions = Omit<PostOptions, 'words'> & {
    format: AnswerFormat;
    /** The size of the panel: 3 by default, and for text 1. */
    critics?: number;
    /** How many equal answers settle: a majority by default. */
    threshold?: number;
    /** How long the answer may be reused: '1d' by default. */
    validFor?: string;
    /** A contract to tell of the outcome. */
    callback?: string;
    /** Asks and pays even though an earlier answer is still valid. */
    fresh?: boolean;
};
/** What the home no longer holds of a bounty, and what cannot be removed from here. */
export type Forgotten = {
    bounty: string;
    removed: string[];
    stays: string[];
};
export type AskCall = {
    ask: string;
    options: AskOptions;
    dryRun: boolean;
};
export type Request = {
    open: SwarmOptions;
} | {
    question: string;
    options: PostOptions;
} | AskCall | {
    stop: string;
} | {
    forget: string;
};
export type Failure = {
    type: 'failed';
    name: string;
    message: string;
    fix: string;
    badInput: boolean;
};
/** Call 0 opens the swarm. */
export type Call = {
    id: number;
} & Request;
export type Reply = {
    id: number;
} & ({
    type: 'opened';
    unread: Notice[];
} | {
    type: 'ready';
    bounty: string;
} | {
    type: 'event';
    event: BountyEvent;
} | {
    type: 'finished';
    result: Result;
    folder: string;
} | {
    type: 'previewed';
    preview: AskPreview;
} | {
    type: 'answered';
    answer: AskResult;
} | {
    type: 'stopped';
} | {
    type: 'forgotten';
    forgotten: Forgotten;
} | Failure);
