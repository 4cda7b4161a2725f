import type { Line, Reading } from './reading.ts'

/** In characters. Half as much loses accuracy. More costs time, and gains none. */
const maxEvidenceLength = 900
const maxCoveringLines = 5

/** How much each word of a claim counts: figures and names most, and words that are all over the source least. */
function weightsOf(claim: Line, lines: readonly Line[]): Map<string, number> {
  const weights = new Map<string, number>()
  for (const { key, kind } of claim.tokens) {
    if (!claim.keys.has(key) || weights.has(key)) continue
    const found = lines.reduce((sum, line) => sum + Number(line.keys.has(key)), 0)
    weights.set(key, Math.log(1 + (lines.length + 1) / (found + 1)) * (kind === 'word' ? 1 : 1.3))
  }
  return weights
}

/**
 * The few lines of a source that bear most on a claim, best first. Each is chosen for the words of the claim that
 * those before it lack, so that a claim which joins several places gets them all. Room that is left goes to neighbours.
 */
export function shortlist(claim: Line, { lines: all }: Reading): Line[] {
  const lines = all.filter((line) => !line.planted)
  const weights = weightsOf(claim, lines)
  const chosen: Line[] = []
  let room = maxEvidenceLength
  const take = (line: Line | undefined) => {
    if (!line || chosen.includes(line) || (chosen.length > 0 && line.text.length > room)) return
    chosen.push(line)
    room -= line.text.length
  }

  while (chosen.length < maxCoveringLines) {
    let best: { line: Line; score: number } | undefined
    for (const line of lines) {
      if (chosen.includes(line) || (chosen.length > 0 && line.text.length > room)) continue
      let score = 0
      for (const [key, weight] of weights) if (line.keys.has(key)) score += weight
      score /= 1 + line.tokens.length / 200
      if (score > (best?.score ?? 0)) best = { line, score }
    }
    if (!best) break
    take(best.line)
    for (const key of best.line.keys) if (weights.has(key)) weights.set(key, (weights.get(key) ?? 0) / 4)
  }

  if (chosen.length === 0) take(lines[0])
  for (const line of chosen.slice(0, 2)) {
    take(lines[lines.indexOf(line) - 1])
    take(lines[lines.indexOf(line) + 1])
  }
  return chosen
}
