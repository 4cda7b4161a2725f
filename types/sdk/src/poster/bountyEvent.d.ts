import type { Notice } from './../evidence/source.js';
type OfAward = {
    task: number;
    worker: string;
};
/** `to` is what the agents are to do, such as "review task 1". The wait ends by `untilMs`. */
export type Waiting = {
    agents: string[];
    to: string;
    untilMs: number;
};
/** What happens in a bounty, as its poster sees it. Task 0 is the writing of the report. Amounts are base units. */
export type BountyEvent = {
    type: 'posted';
    bounty: string;
    budget: string;
    planner: string;
    critics: string[];
} | {
    type: 'task';
    task: number;
    aspect: string;
    question: string;
    claims: number;
}
/** `bids` are best first. A bid's `score` is its price over its bidder's reliability. */
 | ({
    type: 'award';
    bids: {
        worker: string;
        price: string;
        good: number;
        total: number;
        score: string;
    }[];
} & OfAward) | ({
    type: 'void';
    reason: string;
} & OfAward)
/** `texts` are the claims or sentences, not yet checked. */
 | ({
    type: 'work';
    attempt: number;
    count: number;
    texts: string[];
} & OfAward) | ({
    type: 'verdict';
    attempt: number;
    approved: number;
    count: number;
    passed: {
        text: string;
        reason: string;
    }[];
    failed: {
        text: string;
        reason: string;
    }[];
} & OfAward) | ({
    type: 'rework';
} & OfAward) | ({
    type: 'forfeit';
    reason: string;
} & OfAward)
/** In an ask. `display` is null unless the critic voted. Show a Text answer with its `caution`. */
 | {
    type: 'answer';
    critic: string;
    display: string | null;
    reason: string;
    caution?: string;
} | {
    type: 'recusal';
    critic: string;
    reason: string;
}
/** The poster has stopped the bounty, so no more is awarded. */
 | {
    type: 'stopped';
}
/** They have given no sign of life for two minutes. Unless critics come back, the bounty ends early. */
 | {
    type: 'absent';
    role: 'planner' | 'critics';
}
/** A wait has lasted 15 s. */
 | ({
    type: 'waiting';
} & Waiting)
/** What all chat models have used so far. The cost is that of the calls whose prices are known. */
 | {
    type: 'usage';
    calls: number;
    inputTokens: number;
    outputTokens: number;
    costUsd?: number;
} | ({
    type: 'notice';
} & Notice);
export {};
