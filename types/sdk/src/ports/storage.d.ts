import type { Hex } from 'viem';
import type { BlobRef } from './../crypto/merkle.js';
type Call = {
    signal: AbortSignal;
};
/** Keeps bytes under their Merkle root and length. */
export interface BlobStore {
    put(bytes: Uint8Array, call: Call): Promise<BlobRef>;
    /** `undefined` when the store does not have them. Throws rather than return bytes that do not match. */
    get(ref: BlobRef, call: Call): Promise<Uint8Array | undefined>;
}
/** A node's memory across restarts: lines of text per bounty. `append` is all or nothing, and returns once it is saved. */
export interface Journal {
    append(bounty: Hex, lines: readonly string[]): void;
    read(bounty: Hex): string[];
    bounties(): Hex[];
    drop(bounty: Hex): void;
    /** Says, once, that lines were lost before it was opened. The node then asks its peers for them. */
    takeDamage?(): string | undefined;
}
export {};
