import { z } from 'zod';
import { type PassageRef } from './source.js';
export declare const figureSchema: z.ZodObject<{
    value: z.ZodString;
    unit: z.ZodOptional<z.ZodString>;
    scale: z.ZodOptional<z.ZodInt>;
    measure: z.ZodString;
    subject: z.ZodOptional<z.ZodString>;
    period: z.ZodOptional<z.ZodString>;
    cell: z.ZodOptional<z.ZodObject<{
        row: z.ZodInt;
        place: z.ZodInt;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type Figure = z.infer<typeof figureSchema>;
export type Operand<Cited = PassageRef> = {
    name: string;
    figure: Figure;
    quote: string;
    passage: Cited;
};
export declare const calculationSchema: z.ZodObject<{
    expression: z.ZodString;
    operands: z.ZodArray<z.ZodObject<{
        name: z.ZodString;
        figure: z.ZodObject<{
            value: z.ZodString;
            unit: z.ZodOptional<z.ZodString>;
            scale: z.ZodOptional<z.ZodInt>;
            measure: z.ZodString;
            subject: z.ZodOptional<z.ZodString>;
            period: z.ZodOptional<z.ZodString>;
            cell: z.ZodOptional<z.ZodObject<{
                row: z.ZodInt;
                place: z.ZodInt;
            }, z.core.$strip>>;
        }, z.core.$strip>;
        quote: z.ZodString;
        passage: z.ZodObject<{
            source: z.ZodString;
            index: z.ZodInt;
        }, z.core.$strip>;
    }, z.core.$strip>>;
    result: z.ZodOptional<z.ZodObject<{
        value: z.ZodString;
        unit: z.ZodOptional<z.ZodString>;
        scale: z.ZodOptional<z.ZodInt>;
    }, z.core.$strip>>;
}, z.core.$strip>;
export type Calculation<Cited = PassageRef> = Omit<z.infer<typeof calculationSchema>, 'operands'> & {
    operands: Operand<Cited>[];
};
export declare const rowQuerySchema: z.ZodObject<{
    source: z.ZodString;
    table: z.ZodInt;
    where: z.ZodArray<z.ZodObject<{
        column: z.ZodString;
        is: z.ZodEnum<{
            "!=": "!=";
            "<": "<";
            "<=": "<=";
            "=": "=";
            ">": ">";
            ">=": ">=";
            contains: "contains";
        }>;
        value: z.ZodString;
    }, z.core.$strip>>;
    take: z.ZodEnum<{
        average: "average";
        count: "count";
        max: "max";
        min: "min";
        rows: "rows";
        sum: "sum";
    }>;
    column: z.ZodOptional<z.ZodString>;
}, z.core.$strip>;
export type RowQuery = z.infer<typeof rowQuerySchema>;
export declare const tallySchema: z.ZodObject<{
    query: z.ZodObject<{
        source: z.ZodString;
        table: z.ZodInt;
        where: z.ZodArray<z.ZodObject<{
            column: z.ZodString;
            is: z.ZodEnum<{
                "!=": "!=";
                "<": "<";
                "<=": "<=";
                "=": "=";
                ">": ">";
                ">=": ">=";
                contains: "contains";
            }>;
            value: z.ZodString;
        }, z.core.$strip>>;
        take: z.ZodEnum<{
            average: "average";
            count: "count";
            max: "max";
            min: "min";
            rows: "rows";
            sum: "sum";
        }>;
        column: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>;
    result: z.ZodObject<{
        value: z.ZodString;
        unit: z.ZodOptional<z.ZodString>;
        scale: z.ZodOptional<z.ZodInt>;
    }, z.core.$strip>;
    hash: z.ZodTemplateLiteral<`0x${string}`>;
}, z.core.$strip>;
export type Tally = z.infer<typeof tallySchema>;
