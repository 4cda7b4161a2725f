import { isContent } from '../text/tokens.ts'
import { type Alignment, align } from './align.ts'
import type { Line } from './reading.ts'

/** A claim counts as a copy of a sentence when this share of its words stand there in the same order. */
const copyShare = 0.6

/** `close` marks a copy of some length in which only a few words differ. */
export type Original = { line: Line; alignment: Alignment; close: boolean }

/** The sentence among `evidence` that a claim was copied from, with the changes that were made, if it is a copy. */
export function findOriginal(claim: Line, evidence: readonly Line[]): Original | undefined {
  const size = claim.tokens.filter(isContent).length
  const [best] = evidence
    .map((line) => {
      const alignment = align(line.tokens, claim.tokens)
      return { line, alignment, shared: alignment.shared.filter(isContent).length }
    })
    .sort((a, b) => b.shared - a.shared || a.alignment.edits.length - b.alignment.edits.length)
  if (!best || best.shared < Math.max(1, Math.min(size - 1, size * copyShare))) return undefined
  return {
    line: best.line,
    alignment: best.alignment,
    close: best.shared >= Math.max(4, Math.min(size - 2, size * 0.8)),
  }
}
