import type { ResultClaim, ResultSentence } from './result.ts'

export type Citation = {
  mark: number
  /** For an operand, its calculation's claim with the operand's own place. */
  claim: ResultClaim
  /** A calculation's working, in which each operand has a citation of its own. */
  working?: { text: string; operand?: Citation }[]
}
export type CitedSentence = ResultSentence & {
  citations: Citation[]
  /** Present for a row of a table. A paragraph is all rows, of the same columns, or has none. */
  cells?: { text: string; citations: Citation[] }[]
}
