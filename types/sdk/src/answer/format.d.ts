import { z } from 'zod';
/** In the order of `AnswerType` in Solidity. */
export declare const answerTypes: readonly ['bool', 'uint', 'choice', 'text'];
export type AnswerType = (typeof answerTypes)[number];
export declare const askLimits: {
    options: number;
    optionLength: number;
    unitLength: number;
    scale: number;
    textBytes: number;
};
export declare const answerFormatSchema: z.ZodDiscriminatedUnion<[z.ZodObject<{
    type: z.ZodLiteral<"bool">;
}, z.core.$strict>, z.ZodObject<{
    type: z.ZodLiteral<"uint">;
    unit: z.ZodOptional<z.ZodString>;
    scale: z.ZodInt;
    rounding: z.ZodEnum<{
        down: "down";
        nearest: "nearest";
        up: "up";
    }>;
}, z.core.$strict>, z.ZodObject<{
    type: z.ZodLiteral<"choice">;
    options: z.ZodArray<z.ZodString>;
}, z.core.$strict>, z.ZodObject<{
    type: z.ZodLiteral<"text">;
}, z.core.$strict>], "type">;
/** What kind of answer an ask wants. */
export type AnswerFormat = z.infer<typeof answerFormatSchema>;
declare const quantitySchema: z.ZodObject<{
    amount: z.ZodString;
    unit: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
/** A number in the unit that its source gives it in. Code converts, scales and rounds it. */
export type Quantity = z.infer<typeof quantitySchema>;
export declare const opinionSchema: z.ZodObject<{
    value: z.ZodOptional<z.ZodUnion<readonly [z.ZodBoolean, z.ZodObject<{
        amount: z.ZodString;
        unit: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>, z.ZodInt, z.ZodString]>>;
    claims: z.ZodArray<z.ZodString>;
    reason: z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>;
}, z.core.$strip>;
/** What one critic makes of an ask. */
export type Opinion = z.infer<typeof opinionSchema>;
export {};
