import { isPast, nounVerbs, plainVerbs } from './lexicon.ts'
import type { Term } from './terms.ts'

export const copula = /^(?:is|are|was|were|be|been|being|became|becomes?|remains?|remained)(?:n['’]t)?$/
export const auxiliary =
  /^(?:(?:is|are|was|were|has|have|had|do|does|did|could|would|should|must)(?:n['’]t)?|can|cannot|can['’]t|will|won['’]t|may|might)$/
export const determiner = /^(?:the|an?|its|their|his|her|this|these|each|every)$/
export const preposition =
  /^(?:of|in|on|at|to|for|from|by|with|into|near|over|under|through|during|against|between|as|about|than|after|before|since|until|within|among)$/

/** How surely the term at a place is a clause's verb: 2 for surely, 1 for perhaps and 0 for not. */
export function verbness(terms: readonly Term[], at: number): number {
  const [previous, term, next] = [terms[at - 1], terms[at], terms[at + 1]]
  if (!term || term.kind === 'name' || term.kind === 'date' || term.gap === '-' || next?.gap === '-') return 0
  if (auxiliary.test(term.lower)) return 2
  const before = term.gap ? '' : (previous?.lower ?? '')
  if (term.kind !== 'word' || term.lower === 'compared' || determiner.test(before) || preposition.test(before)) return 0
  if (/^(?:it|they|he|she)$/.test(before) && !/ly$/.test(term.lower)) return 2
  if (
    /['’]s$/.test(previous?.text ?? '') ||
    /(?:ing|ion|ment|[^v]er|or|ity|al|ive|ble|ly|ance|ence)s?$/.test(term.lower)
  ) {
    if (!/^(?:(?:dis)?cover|offer|supply|rely|apply)s?$/.test(term.lower)) return 0
  }
  const takesObject = next?.kind !== 'word' || next.gap !== ''
  if (isPast(term.lower)) return takesObject || previous?.kind === 'name' || /s$/.test(before) ? 2 : 1
  if (plainVerbs.has(term.key)) return 2
  if (next?.lower === 'of') return 0
  if (previous?.kind === 'name' && !term.gap && next && !next.gap && determiner.test(next.lower)) return 2
  if (!nounVerbs.has(term.key))
    return /[^su]s$/.test(term.lower) && next && !next.gap && (next.amount || determiner.test(next.lower)) ? 1 : 0
  return next && !next.gap && (next.amount || next.kind === 'degree' || determiner.test(next.lower)) ? 2 : 1
}

/** Where a clause's first verb is, or -1. */
export function findVerb(terms: readonly Term[], from = 0): number {
  const rated = terms.map((_, at) => (at < from ? 0 : verbness(terms, at)))
  return rated.includes(2) ? rated.indexOf(2) : rated.indexOf(1)
}

/** Whether a verb's subject is what it is done to, as in "was later built". */
export function isPassive(terms: readonly Term[], at: number): boolean {
  const hasCopula = terms.slice(Math.max(0, at - 3), at).some(({ lower }) => copula.test(lower))
  return (
    isPast(terms[at]?.lower ?? '') &&
    (hasCopula || (terms[at + 1]?.lower === 'by' && !terms[at + 2]?.amount) || terms[at]?.gap === ',')
  )
}

/** Whether a name only describes the word after it, as in "the French engineer". */
export function isAdjective(terms: readonly Term[], name: Term[]): boolean {
  const after = terms.findLastIndex((term) => name.includes(term)) + 1
  return (
    name.length === 1 &&
    terms[after]?.kind === 'word' &&
    !terms[after].gap &&
    verbness(terms, after) === 0 &&
    !/ly$/.test(terms[after].lower)
  )
}
