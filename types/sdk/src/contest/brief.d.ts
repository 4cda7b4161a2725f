import { z } from 'zod';
/** Text that a person wrote. The message suits a field that was left out or left empty. */
export declare function prose(length: number, what: string): z.ZodString;
export declare function whole(least: number, most: number, what: string): z.ZodInt;
declare const criterionSchema: z.ZodObject<{
    kind: z.ZodEnum<{
        covers: "covers";
        quality: "quality";
        states: "states";
    }>;
    text: z.ZodString;
    weight: z.ZodDefault<z.ZodInt>;
    required: z.ZodDefault<z.ZodBoolean>;
}, z.core.$strict>;
export type Criterion = z.infer<typeof criterionSchema>;
export declare const briefShape: {
    title: z.ZodString;
    problem: z.ZodString;
    deliverable: z.ZodObject<{
        description: z.ZodString;
        maxWords: z.ZodInt;
    }, z.core.$strict>;
    rubric: z.ZodObject<{
        passPercent: z.ZodInt;
        criteria: z.ZodArray<z.ZodObject<{
            kind: z.ZodEnum<{
                covers: "covers";
                quality: "quality";
                states: "states";
            }>;
            text: z.ZodString;
            weight: z.ZodDefault<z.ZodInt>;
            required: z.ZodDefault<z.ZodBoolean>;
        }, z.core.$strict>>;
    }, z.core.$strict>;
    mustNotWorsen: z.ZodArray<z.ZodObject<{
        what: z.ZodString;
        breach: z.ZodString;
    }, z.core.$strict>>;
};
export type Brief = z.infer<z.ZodObject<typeof briefShape>>;
export {};
