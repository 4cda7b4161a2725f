import type { Library } from './../ports/library.js';
import type { BlobStore, Journal } from './../ports/storage.js';
/** `describe` and `test` from Vitest or `node:test`. */
export type Runner = {
    describe(name: string, body: () => void): unknown;
    test(name: string, body: () => Promise<void>): unknown;
};
export declare function describeBlobStore({ describe, test }: Runner, name: string, open: () => Promise<BlobStore>): void;
export declare function describeJournal({ describe, test }: Runner, name: string, open: () => Promise<Journal>): void;
/** `query` must find something in the library. */
export declare function describeLibrary({ describe, test }: Runner, name: string, open: () => Promise<Library>, query: string): void;
