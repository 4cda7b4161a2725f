import { bestFirst } from '../evidence/ranking.ts'
import type { Line, Reading } from './reading.ts'
import { isContent } from './tokens.ts'

/** In characters. Half as much loses accuracy. More costs time, and gains none. */
const maxEvidenceLength = 900
const maxCoveringLines = 5

/**
 * The few lines of a source that bear most on a claim, best first. Each is chosen for the words of the claim that
 * those before it lack, so that a claim which joins several places gets them all. Room that is left goes to neighbours.
 */
export function shortlist(claim: Line, { lines: all }: Reading): Line[] {
  const lines = all.filter((line) => !line.planted)
  // Figures and names count most, and words that are all over the source least.
  const weights = new Map<string, number>()
  for (const { key, kind } of claim.tokens.filter(isContent).reverse()) {
    const rarity = Math.log(1 + (lines.length + 1) / (lines.filter(({ keys }) => keys.has(key)).length + 1))
    weights.set(key, rarity * (kind === 'word' ? 1 : 1.3))
  }
  const scoreOf = ({ keys, tokens }: Line) =>
    [...weights].reduce((sum, [key, weight]) => sum + (keys.has(key) ? weight : 0), 0) / (1 + tokens.length / 200)
  const chosen: Line[] = []
  const fits = (line: Line) =>
    !chosen.includes(line) &&
    (!chosen[0] || [line, ...chosen].map(({ text }) => text).join('').length <= maxEvidenceLength)
  const take = (line: Line | undefined) => line && fits(line) && chosen.push(line)
  while (chosen.length < maxCoveringLines) {
    const [best] = bestFirst(
      lines.map((line) => ({ line, score: scoreOf(line) })).filter(({ line, score }) => score > 0 && fits(line)),
    )
    if (!best) break
    take(best.line)
    for (const [key, weight] of weights) if (best.line.keys.has(key)) weights.set(key, weight / 4)
  }
  if (chosen.length === 0) take(lines[0])
  for (const line of chosen.slice(0, 2)) for (const step of [-1, 1]) take(lines[lines.indexOf(line) + step])
  return chosen
}
