import type { AnswerFormat, Opinion } from './../answer/format.js';
import type { ClaimData } from './../evidence/custom.js';
import type { Notice, Passage, PassageRef, Source } from './../evidence/source.js';
import type { ApprovedClaim, Claim, Draft, Judgement, Sentence, SourcedClaim, Task } from './../evidence/work.js';
import type { Library, Tools } from './../ports/library.js';
import type { Models } from './../ports/models.js';
/**
 * What the researchers hired for a bounty share. `tools.search` draws on it by itself: a search that a colleague has
 * made is not made, or paid for, again. Colleagues are rivals, so a lead is only a hint.
 */
export type Memory = {
    /** The ids of the sources that anyone's searches have turned up. */
    sources(): string[];
    /** The passages that colleagues have suggested. To cite one, read it with `tools.read`. */
    leads(): PassageRef[];
    /** Offers colleagues passages that are worth reading, up to 64 in all. They go out once this node has searched. */
    suggest(passages: readonly PassageRef[]): void;
};
/** What a role is given for one piece of work on one bounty. */
export type Context = {
    question: string;
    /** The report's language, as a BCP 47 tag. */
    language: string;
    /** The most words that the report's body may have, as `countWords` counts them. */
    words: number;
    /** Present in an ask: the kind of answer that the panel is to give from the approved claims. */
    format?: AnswerFormat;
    /** `YYYY-MM-DD`. */
    today: string;
    tools: Tools;
    /** For researchers only. */
    memory?: Memory;
    models: Models;
    /** The terms require attested inference: work is refused unless the chat model was asked in making it. */
    attested?: boolean;
    /**
     * Says that this step is being done without the chat model, and why, in one short sentence that quotes no source.
     * The poster is told the fact, on the screen and in the report. The reason goes to this node's log.
     */
    withoutModel?(reason: string): void;
    /** Aborts when the work is due, is no longer wanted, or the node stops. */
    signal: AbortSignal;
};
/** What a worker knows when it bids. */
export type Offer = {
    /** How many approved claims earn the full price. For a report, how many claims there are to write from. */
    claims: number;
    /** What the node expects the work to cost it, with its margin, in the token's base units. Absent in `runBounty`. */
    cost?: bigint;
    /**
     * A price up to this can win. It is three times `cost`, or the most that the terms allow if that is less. A role that
     * passes is asked once more, with all that the terms allow.
     */
    priceCap: bigint;
    /** The awards that this node has yet to deliver plus the bids that it has open, over all bounties. */
    load: number;
    /** What one search costs, in base units, if the bounty's librarians charge for it. */
    searchPrice?: bigint;
    /** Absent in a private bounty. */
    task?: Task;
};
/** Names a price in base units, or passes with `undefined`. */
type Bidder = {
    bid(offer: Offer): bigint | undefined | Promise<bigint | undefined>;
};
/** A claim or sentence of the first attempt that was not approved. */
export type Rejection = {
    text: string;
    reason: string;
};
export type Planner = {
    role: 'planner';
    /** `room` is the most tasks that the whole bounty can pay for, follow-ups included. */
    plan(input: {
        room: number;
    }, context: Context): Promise<Task[]>;
    /** Called whenever every task so far has ended, while there is room and time. Returning none ends the research. */
    followUp?(input: {
        tasks: Task[];
        claims: ApprovedClaim[];
        room: number;
    }, context: Context): Promise<Task[]>;
};
export type Researcher = Bidder & {
    role: 'researcher';
    /**
     * `known` holds the claims that were approved before this task opened: a repeat of one is rejected. `rejections` is
     * empty on the first attempt. On the second, `kept` holds the claims of the first that were approved: they count only
     * if they are handed in again. Returning no claims is an honest "nothing found".
     */
    research(input: {
        task: Task;
        known: ApprovedClaim[];
        rejections: Rejection[];
        kept?: Claim[];
    }, context: Context): Promise<Claim[]>;
};
type Issue = {
    message: string;
    path?: readonly (PropertyKey | {
        key: PropertyKey;
    })[] | undefined;
};
type Validated<Data> = {
    value: Data;
    issues?: undefined;
} | {
    issues: readonly Issue[];
};
/** A Standard Schema: one made with the package's `z`, or with Valibot, ArkType and the like. */
export type DataSchema<Data> = {
    '~standard': {
        validate(value: unknown): Validated<Data> | Promise<Validated<Data>>;
    };
};
/** A kind of claim of a role's own. */
export type ClaimKind<Data extends Partial<ClaimData> = Partial<ClaimData>> = {
    /** Up to 40 lower-case letters, digits and hyphens. Reports print it. */
    name: string;
    /** What a claim is checked against: a `quote` in its passage, or all of a `source`, as an absence must be. */
    restsOn: 'quote' | 'source';
    /** A claim is rejected if this refuses its data, or drops or changes a field. */
    schema: DataSchema<Data>;
    /** The claim in words. One with other words is rejected, so that true data cannot carry a false sentence. */
    says(data: Data, source: Source): string;
    /** `passages` is the one that holds the quote, or all of the source in order, as the critic's node has just read it. */
    check(claim: {
        data: Data;
        source: Source;
        quote: string;
        passages: Passage[];
    }, context: Context): Judgement | Promise<Judgement>;
};
export type Critic = {
    role: 'critic';
    /** The custom kinds that it can check. It abstains on any other, and `review` is given none of them. */
    kinds?: readonly ClaimKind[];
    /** Declines to judge a bounty, by giving the reason. */
    recuse?(context: Context): string | undefined | Promise<string | undefined>;
    /**
     * One judgement per claim, in order. The node has already read each source itself and rejected the claims whose
     * quote is not there, so every `passage` here holds its quote.
     */
    review(input: {
        task: Task;
        claims: SourcedClaim[];
        known: ApprovedClaim[];
    }, context: Context): Promise<Judgement[]>;
    /** One judgement per sentence, in order. The node has already rejected those that cite an unapproved claim. */
    reviewReport(input: {
        sentences: {
            sentence: Sentence;
            claims: ApprovedClaim[];
        }[];
    }, context: Context): Promise<Judgement[]>;
    /** Answers an ask from the approved claims alone, or abstains. A critic without it abstains from every ask. */
    answer?(input: {
        format: AnswerFormat;
        claims: ApprovedClaim[];
    }, context: Context): Promise<Opinion>;
};
export type Synthesizer = Bidder & {
    role: 'synthesizer';
    /**
     * Sees approved claims only. If any sentence fails its check, this is called once more with the `rejections` and the
     * `previous` draft, and whatever fails then is dropped.
     */
    write(input: {
        tasks: Task[];
        claims: ApprovedClaim[];
        rejections: Rejection[];
        previous?: Draft;
    }, context: Context): Promise<Draft>;
};
export type Librarian = {
    role: 'librarian';
    library: Library;
    /** What the library had to leave out before a bounty began. That bounty's report lists it. */
    notices?(bounty: string): readonly Notice[];
};
/** Settles and refunds what others have left lying. It has nothing to decide. */
export type Keeper = {
    role: 'keeper';
};
export type Role = Planner | Researcher | Critic | Synthesizer | Librarian | Keeper;
export {};
