/**
 * Counts what stands between spaces. In scripts that are written without spaces, two characters count as a word: a
 * dictionary would be closer, but every node and auditor must arrive at the same number.
 */
export declare function countWords(text: string): number;
