import { z } from 'zod';
import { type Passage } from './source.js';
export declare const maxClaimsPerFinding = 32;
export declare const maxSentencesPerReport = 256;
export declare const taskSchema: z.ZodObject<{
    aspect: z.ZodString;
    question: z.ZodString;
    queries: z.ZodArray<z.ZodString>;
    claims: z.ZodInt;
}, z.core.$strip>;
export type Task = z.infer<typeof taskSchema>;
export declare const claimSchema: z.ZodObject<{
    text: z.ZodString;
    quote: z.ZodString;
    passage: z.ZodObject<{
        source: z.ZodString;
        index: z.ZodInt;
    }, z.core.$strip>;
}, z.core.$strip>;
export type Claim = z.infer<typeof claimSchema>;
/** A claim with the passage that holds its quote. */
export type SourcedClaim = {
    text: string;
    quote: string;
    passage: Passage;
};
/** A claim that a majority of critics approved. Sentences cite it by `id`. */
export type ApprovedClaim = SourcedClaim & {
    id: string;
    task: Task;
};
export declare const judgementSchema: z.ZodObject<{
    vote: z.ZodEnum<{
        abstain: "abstain";
        no: "no";
        yes: "yes";
    }>;
    reason: z.ZodString;
}, z.core.$strip>;
/** One critic's vote on one claim or sentence. */
export type Judgement = z.infer<typeof judgementSchema>;
declare const sentenceSchema: z.ZodObject<{
    text: z.ZodString;
    claims: z.ZodArray<z.ZodString>;
    aspect: z.ZodOptional<z.ZodString>;
    inference: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strip>;
export type Sentence = z.infer<typeof sentenceSchema>;
export declare const draftSchema: z.ZodObject<{
    answered: z.ZodBoolean;
    sentences: z.ZodArray<z.ZodObject<{
        text: z.ZodString;
        claims: z.ZodArray<z.ZodString>;
        aspect: z.ZodOptional<z.ZodString>;
        inference: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strip>>;
    disagreements: z.ZodArray<z.ZodTuple<[z.ZodString, z.ZodString], null>>;
}, z.core.$strip>;
/** What a synthesizer hands in. Code makes the report from the sentences that pass. */
export type Draft = z.infer<typeof draftSchema>;
export {};
