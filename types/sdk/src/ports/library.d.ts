import type { RowQuery } from './../evidence/figure.js';
import type { DomainRules, Hit, Notice, Passage, PassageRef, Source } from './../evidence/source.js';
import type { Amount } from './../evidence/table.js';
export type LibraryContext = {
    /** The bounty that is asking. What was served to a bounty must read the same until that bounty ends. */
    bounty: string;
    domains: DomainRules;
    /** Present if the bounty settles a bet: the only pages that may be served, or if there are none, only those on `domains`. */
    links?: readonly string[];
    /** The report's language, as a BCP 47 tag. */
    language: string;
    signal: AbortSignal;
    /** Tells the poster about a source or service that had to be left out. Repeats are dropped. */
    notify(notice: Notice): void;
};
export type SearchOptions = {
    /** The most hits to return: 10 by default, and at most 100. */
    limit?: number;
    /** Search only within the source that has this id. */
    source?: string;
    /** Search only within these sources, at most 32. */
    sources?: readonly string[];
    /** Search only the rows of tables, or only what is not. */
    only?: 'tables' | 'prose';
};
/** A run of a source's passages: `count` of them, from the index `first`. */
type Run = {
    first: number;
    count: number;
    page?: number;
};
/** What a source holds, in order. At most 2,000 sections and 2,000 tables are listed. */
export type Outline = {
    source: Source;
    sections: (Run & {
        heading: string;
    })[];
    tables: (Run & {
        index: number;
        caption?: string;
        heading?: string;
        columns: string[];
        rowCount: number;
    })[];
};
export type RowsResult = {
    /** What was asked for. Absent for `take: 'rows'`, and where no row has a number to take. */
    result?: Amount;
    /** How many rows passed the filter, and how many there are. A table's own totals are not among them. */
    matched: number;
    total: number;
    /** Of the whole table, so that two readers know that they counted the same one. */
    hash: `0x${string}`;
    /** The first passages, up to 16, that hold a matching row; for an extreme, those that hold it; with no match, the first. */
    passages: Passage[];
    /** The `index` of each matching row in those passages. */
    rows: number[];
    /** A passage of each other table, up to 64, that has most of its columns and so may hold more of its records. */
    alike?: PassageRef[];
};
/** What a librarian serves. Hits are passages of the source's own text, never a search engine's snippets. */
export interface Library {
    /** `query` is plain words with no operators. Best hits come first. */
    search(query: string, options: SearchOptions & {
        limit: number;
    }, context: LibraryContext): Promise<Hit[]>;
    /** Passages that do not exist are left out. */
    read(refs: readonly PassageRef[], context: LibraryContext): Promise<Passage[]>;
    /** See `Tools`. Without these, a role is given what `read` can show, or nothing. */
    sources?(question: string, context: LibraryContext): Promise<Source[]>;
    outline?(source: string, context: LibraryContext): Promise<Outline | undefined>;
    section?(ref: PassageRef, context: LibraryContext): Promise<Passage[]>;
    rows?(query: RowQuery, context: LibraryContext): Promise<RowsResult | undefined>;
    /** Frees what was kept for a bounty that has ended. */
    release?(bounty: string): void;
}
/** The bounty's librarians, as a role sees them: MCP tools over the mesh. */
export interface Tools {
    search(query: string, options?: SearchOptions): Promise<Hit[]>;
    /** At most 64 at a time. Passages that do not exist are left out. */
    read(refs: readonly PassageRef[]): Promise<Passage[]>;
    /**
     * The sources that a question names, by subject, file name or title, or by year among files that are otherwise alike.
     * Those that fit its period best come first. At most 32, and none if it names none. An empty question lists the first 32.
     */
    sources(question: string): Promise<Source[]>;
    outline(source: string): Promise<Outline | undefined>;
    /** The whole table that a passage belongs to, or else its whole section: at most the 64 passages around it, in order. */
    section(ref: PassageRef): Promise<Passage[]>;
    /**
     * Filters, counts or sums over all of a table's rows. `undefined` when there is no such table.
     *
     * @throws InputError for a column that the table lacks, which names those that it has, or for one that mixes units.
     */
    rows(query: RowQuery): Promise<RowsResult | undefined>;
}
/** Fetches a public page without a librarian. Throws when the page cannot or may not be read. */
export interface PageReader {
    read(url: string, options: {
        domains: DomainRules;
        signal: AbortSignal;
    }): Promise<Passage[]>;
}
export {};
