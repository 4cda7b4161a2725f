import { z } from 'zod';
import { type ClaimData } from './../evidence/custom.js';
import type { Passage, Source } from './../evidence/source.js';
import type { Claim } from './../evidence/work.js';
import type { ClaimKind } from './roles.js';
export declare const kindSchema: z.ZodObject<{
    name: z.ZodString;
    restsOn: z.ZodEnum<{
        quote: "quote";
        source: "source";
    }>;
    schema: z.ZodCustom<unknown, unknown>;
    says: z.ZodCustom<unknown, unknown>;
    check: z.ZodCustom<unknown, unknown>;
}, z.core.$strip>;
export type DefinedKind<Data extends Partial<ClaimData>> = ClaimKind<Data> & {
    /** A claim for a researcher to hand in: `on` a source, or on a quote in its passage, as the kind rests. */
    claim(data: Data, on: Source | {
        quote: string;
        passage: Passage;
    }): Claim;
};
/**
 * Defines a kind of claim. A researcher makes claims with its `claim`, and a critic lists it among its `kinds`.
 *
 * @throws InputError for a definition that lacks a part, or whose name cannot be used.
 */
export declare function defineKind<Data extends Partial<ClaimData>>(kind: ClaimKind<Data>): DefinedKind<Data>;
