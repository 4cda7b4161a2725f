/**
 * Finds a quote in a text. It forgives case, white space, ligatures and the style of quotation marks and dashes.
 * It never forgives a changed, missing or partial word.
 *
 * @example findQuote('“the ﬁrst  dam”', 'It was "the first dam".') // { start: 7, end: 22 }
 */
export declare function findQuote(quote: string, text: string): {
    start: number;
    end: number;
} | undefined;
