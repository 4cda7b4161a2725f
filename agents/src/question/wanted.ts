import { conceptOf, concepts } from '../text/concepts.ts'
import { findNames } from '../text/names.ts'
import { words } from '../text/terms.ts'

/** The concepts that a question is after, each with its weight. */
export type Wanted = readonly { concept: string; weight: number; after?: string }[]

/** The words of asking, which a source has no reason to repeat. */
const asking = new Set(
  `analyse describe explain summarise summarize discuss outline overview review assess evaluate compare comparison versus
  vs tell give list please know known say said main major key important kind type way thing role offer suit suitable work
  happen affect effect impact cause reason stop prevent get use used need mean matter differ difference different good best
  really actually exactly currently today called name located part one make take come go like well regard term exist
  play help people quickly fast drive change influence determine involve relate factor consequence implication
  handle deal become remain seem expect likely possible often typically generally usually recent recently now far example`
    .split(/\s+/)
    .map(conceptOf),
)

export function isAskingWord(word: string): boolean {
  return asking.has(conceptOf(word.toLowerCase()))
}

export const topicWeight = 2

/** Names weigh most, since no other word can stand in for one. */
export function wantedBy(question: string): Wanted {
  const weights = new Map([...concepts(question)].map((concept) => [concept, asking.has(concept) ? 0.15 : 1]))
  for (const { text } of findNames(question)) {
    const parts = concepts(text)
    for (const concept of parts) if (weights.has(concept)) weights.set(concept, Math.max(1, 2.4 / parts.size))
  }
  return [...weights].map(([concept, weight]) => ({ concept, weight }))
}

/**
 * The same, where the first word of the `topic` counts double, and a word counts for little without the word before
 * it: "power" alone is not "nuclear power".
 */
export function wantedAsPhrases(question: string, topic: string): Wanted {
  const [main] = concepts(topic)
  const wanted = wantedBy(question)
  const weighty = new Set(keyConcepts(wanted))
  const runs = question.split(/[,;:()]/).map((run) => words(run).map(conceptOf))
  return wanted.map((each) => {
    if (each.concept === main) return { ...each, weight: topicWeight }
    const run = runs.find((all) => all.includes(each.concept)) ?? []
    const before = run[run.indexOf(each.concept) - 1]
    if (run[run.indexOf(each.concept) + 1] === main && main) return { ...each, weight: Math.min(each.weight, 0.5) }
    return before && weighty.has(before) ? { ...each, after: before } : each
  })
}

/** The concepts that say what a question is about. */
export function keyConcepts(wanted: Wanted): string[] {
  return wanted.filter(({ weight }) => weight >= 1).map(({ concept }) => concept)
}

/**
 * How much of what is wanted some texts have, from 0 to 1. Each text comes with the credit that a word earns by being
 * in it, and a word earns its best credit once.
 */
export function coverage(wanted: Wanted, ...texts: (readonly [text: string, credit: number])[]): number {
  const sets = texts.map(([text, credit]) => ({ has: concepts(text), credit }))
  const creditOf = (concept: string) =>
    sets.reduce((best, { has, credit }) => (credit > best && has.has(concept) ? credit : best), 0)
  let found = 0
  let total = 0
  for (const { concept, weight, after } of wanted) {
    found += weight * creditOf(concept) * (after && creditOf(after) === 0 ? 0.15 : 1)
    total += weight
  }
  return total > 0 ? found / total : 0
}
