import type { Hex } from 'viem';
import { z } from 'zod';
/** Every envelope, packet, card and artifact carries it. */
export declare const protocolVersion = 2;
/** Only the newest is taken from a peer. Its type is wider, because a bundle or a journal may hold an earlier one. */
export declare const versionSchema: z.ZodLiteral<number>;
export declare const bytesSchema: (most: number) => z.ZodTemplateLiteral<`0x${string}`>;
/** An address or a hash as the protocol spells it. */
export declare function lowerHex(hex: string): Hex;
export declare const addressSchema: z.ZodTemplateLiteral<`0x${string}`>;
export declare const hashSchema: z.ZodTemplateLiteral<`0x${string}`>;
export declare const signatureSchema: z.ZodTemplateLiteral<`0x${string}`>;
/** Base units, as a decimal string. */
export declare const amountSchema: z.ZodString;
/** One bit per claim or sentence, as a decimal string. */
export declare const bitsSchema: z.ZodString;
export declare const labelSchema: z.ZodString;
export declare const engineSchema: z.ZodEnum<{
    lexical: "lexical";
    llm: "llm";
    local: "local";
}>;
export declare function encodeJson(value: unknown): Uint8Array;
/** `undefined` for bytes that are not UTF-8, not JSON or not of the schema. */
export declare function decodeJson<T>(bytes: Uint8Array, schema: z.ZodType<T>): T | undefined;
/**
 * `undefined` unless the schema knows every field, at any depth. A field that is passed over could be the one that
 * changes what the others mean.
 */
export declare function parseWhole<T>(schema: z.ZodType<T>, value: unknown): T | undefined;
