import type { SourcedClaim } from '@scholar-swarm/sdk'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'

/** How far the shorter of two texts is contained in the other, from 0 to 1, leaving some concepts aside. */
export function overlap(a: string, b: string, aside?: ReadonlySet<string>): number {
  const own = (text: string) => (aside ? concepts(text).difference(aside) : concepts(text))
  const [first, second] = [own(a), own(b)]
  return first.size < second.size ? shareIn(first, second) : shareIn(second, first)
}

const particulars = (text: string) => new Set(text.match(/\d[\d,.]*\d|\d|(?<= )\p{Lu}\p{L}+|\b(?:not|no|never)\b/gu))

/** Whether two texts say the same. Rows and sentences that differ in a figure, a name or a "not" do not. */
export function saysTheSame(a: string, b: string, leastOverlap = 0.8): boolean {
  if (overlap(a, b) < leastOverlap) return false
  const [first, second] = [particulars(a), particulars(b)]
  return first.isSubsetOf(second) || second.isSubsetOf(first)
}

/**
 * Whether a sentence goes over the ground of an earlier one in other words, and brings in nothing more of what was
 * `asked`. Short sentences and rows are too much alike to be judged so.
 */
export function paraphrases(later: string, earlier: string, asked: ReadonlySet<string>): boolean {
  const [first, second] = [concepts(earlier), concepts(later)]
  if (Math.min(first.size, second.size) < 7 || /: .+; .+: /.test(later)) return false
  const shared = (2 * first.intersection(second).size) / (first.size + second.size)
  return shared >= 0.48 && second.difference(first).isDisjointFrom(asked)
}

/** Whether one claim quotes words that the other quotes too. */
export function sharesQuote(a: SourcedClaim, b: SourcedClaim): boolean {
  if (a.passage.source.id !== b.passage.source.id || a.passage.index !== b.passage.index) return false
  const [first, second] = [a.passage.text.indexOf(a.quote), a.passage.text.indexOf(b.quote)]
  return first < second + b.quote.length && second < first + a.quote.length
}

/** Whether code has checked a claim's numbers. */
export const isExact = ({ figure, calculation, tally }: SourcedClaim) => Boolean(figure ?? calculation ?? tally)

export function repeats(a: SourcedClaim, b: SourcedClaim): boolean {
  // One row holds many figures.
  if (isExact(a) || isExact(b)) return a.text === b.text && a.passage.source.id === b.passage.source.id
  return sharesQuote(a, b) || saysTheSame(a.text, b.text)
}
