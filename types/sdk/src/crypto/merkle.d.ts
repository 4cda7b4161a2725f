import { type Hex } from 'viem';
/** Names stored bytes. The root alone would not: trailing zeros do not change it. */
export type BlobRef = {
    root: Hex;
    length: number;
};
/** The name of some bytes in every store: their 0G Merkle root and their length. */
export declare function blobRef(bytes: Uint8Array): BlobRef;
export declare function matchesRef(bytes: Uint8Array, ref: BlobRef): boolean;
