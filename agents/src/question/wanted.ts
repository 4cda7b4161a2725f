import { conceptOf, concepts } from '../text/concepts.ts'
import { findNames } from '../text/names.ts'

/** The concepts that a question is after, each with its weight. */
export type Wanted = ReadonlyMap<string, number>

/** The words of asking, which a source has no reason to repeat. */
const asking = new Set(
  `analyse describe explain summarise summarize discuss outline overview review assess evaluate compare comparison versus
  vs tell give list please know known say said main major key important kind type way thing role offer suit suitable work
  happen affect effect impact cause reason stop prevent get use used need mean matter differ difference different good best
  really actually exactly currently today called name located part one make take come go like well regard term exist`
    .split(/\s+/)
    .map(conceptOf),
)

export function isAskingWord(word: string): boolean {
  return asking.has(conceptOf(word.toLowerCase()))
}

/** Names weigh most, since no other word can stand in for one. */
export function wantedBy(question: string): Wanted {
  const wanted = new Map([...concepts(question)].map((concept) => [concept, asking.has(concept) ? 0.15 : 1]))
  for (const { text } of findNames(question)) {
    const parts = concepts(text)
    for (const concept of parts) if (wanted.has(concept)) wanted.set(concept, Math.max(1, 2.4 / parts.size))
  }
  return wanted
}

/**
 * How much of what is wanted some texts have, from 0 to 1. Each text comes with the credit that a word earns by being
 * in it, and a word earns its best credit once.
 */
export function coverage(wanted: Wanted, ...texts: (readonly [text: string, credit: number])[]): number {
  const sets = texts.map(([text, credit]) => ({ has: concepts(text), credit }))
  let found = 0
  let total = 0
  for (const [concept, weight] of wanted) {
    let best = 0
    for (const { has, credit } of sets) if (credit > best && has.has(concept)) best = credit
    found += weight * best
    total += weight
  }
  return total > 0 ? found / total : 0
}
