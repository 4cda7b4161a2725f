import { z } from 'zod';
/** `2019`, `2019-Q4`, `2019-H1`, `2019-07` or `2019-07-27`. A fiscal year goes by the name that its source gives it. */
export declare const periodSchema: z.ZodString;
export declare const amountSchema: z.ZodObject<{
    value: z.ZodString;
    unit: z.ZodOptional<z.ZodString>;
    scale: z.ZodOptional<z.ZodInt>;
}, z.core.$strip>;
export type Amount = z.infer<typeof amountSchema>;
declare const cellSchema: z.ZodObject<{
    value: z.ZodOptional<z.ZodString>;
    unit: z.ZodOptional<z.ZodOptional<z.ZodString>>;
    scale: z.ZodOptional<z.ZodOptional<z.ZodInt>>;
    column: z.ZodString;
    text: z.ZodString;
    period: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export type Cell = z.infer<typeof cellSchema>;
declare const rowSchema: z.ZodObject<{
    index: z.ZodInt;
    label: z.ZodString;
    section: z.ZodOptional<z.ZodString>;
    cells: z.ZodArray<z.ZodObject<{
        value: z.ZodOptional<z.ZodString>;
        unit: z.ZodOptional<z.ZodOptional<z.ZodString>>;
        scale: z.ZodOptional<z.ZodOptional<z.ZodInt>>;
        column: z.ZodString;
        text: z.ZodString;
        period: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type Row = z.infer<typeof rowSchema>;
/** In a table of records the label is made of cells. Elsewhere it is a measure, and stands apart from them. */
export declare const isRecord: ({ label, cells: [first] }: Row) => boolean;
export declare const tablePartSchema: z.ZodObject<{
    index: z.ZodInt;
    caption: z.ZodOptional<z.ZodString>;
    rowCount: z.ZodInt;
    rows: z.ZodArray<z.ZodObject<{
        index: z.ZodInt;
        label: z.ZodString;
        section: z.ZodOptional<z.ZodString>;
        cells: z.ZodArray<z.ZodObject<{
            value: z.ZodOptional<z.ZodString>;
            unit: z.ZodOptional<z.ZodOptional<z.ZodString>>;
            scale: z.ZodOptional<z.ZodOptional<z.ZodInt>>;
            column: z.ZodString;
            text: z.ZodString;
            period: z.ZodOptional<z.ZodString>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
/** The rows of a table that one passage holds. */
export type TablePart = z.infer<typeof tablePartSchema>;
export {};
