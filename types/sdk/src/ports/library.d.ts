import type { DomainRules, Hit, Notice, Passage, PassageRef } from './../evidence/source.js';
export type LibraryContext = {
    /** The bounty that is asking. What was served to a bounty must read the same until that bounty ends. */
    bounty: string;
    domains: DomainRules;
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
};
/** What a librarian serves. Hits are passages of the source's own text, never a search engine's snippets. */
export interface Library {
    /** `query` is plain words with no operators. Best hits come first. */
    search(query: string, options: SearchOptions & {
        limit: number;
    }, context: LibraryContext): Promise<Hit[]>;
    /** Passages that do not exist are left out. */
    read(refs: readonly PassageRef[], context: LibraryContext): Promise<Passage[]>;
    /** Frees what was kept for a bounty that has ended. */
    release?(bounty: string): void;
}
/** The bounty's librarians, as a role sees them: MCP tools over the mesh. */
export interface Tools {
    search(query: string, options?: SearchOptions): Promise<Hit[]>;
    /** At most 64 at a time. Passages that do not exist are left out. */
    read(refs: readonly PassageRef[]): Promise<Passage[]>;
}
/** Fetches a public page without a librarian. Throws when the page cannot or may not be read. */
export interface PageReader {
    read(url: string, options: {
        domains: DomainRules;
        signal: AbortSignal;
    }): Promise<Passage[]>;
}
