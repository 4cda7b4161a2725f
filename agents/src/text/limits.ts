// The ways in which a sentence with all the right words does not say that something is so.
import { findAmounts } from '@scholar-swarm/sdk'
import { findPeriods } from './periods.ts'
import { undated } from './quantities.ts'
import { lacking, wordsOf } from './words.ts'

const ending =
  /\b(?:until|till|(?:from|between) [^.;]{0,20}?\d{4} (?:to|and|until)|\d{4} ?[–-])(?: \w+){0,2},? ?((?:19|20)\d\d)\b/i

/** Whether a sentence tells of a state that is over: "was open from 1990 to 2015", "used to be in Paris". */
export function hasEnded(sentence: string, today: string): boolean {
  const plain = sentence.replace(/\([^)]*\)/g, '')
  if (/\b(?:is|are|has|have|remains?)\b/.test(plain)) return false
  const isOver = /\b(?:was|were|had)\b/.test(plain) && (ending.exec(plain)?.[1] ?? today) < today.slice(0, 4)
  return isOver || /\b(?:formerly|previously|used to be)\b|\bwas the .*est\b.* in \d{4}/i.test(plain)
}

/** Whether a sentence both affirms and denies what a statement ends on: "safe for adults, but not safe for children". */
export function isQualified(statement: string, sentence: string): boolean {
  const predicate = wordsOf(statement).slice(-1)
  const clauses = sentence.split(/;|,? \b(?:but|although|though|whereas|while|yet)\b/i)
  const isDenial = (clause: string) => /\b(?:not|never|cannot)\b(?! only)|n['’]t\b/i.test(clause)
  const has = (clause: string) => lacking(predicate, clause).length === 0
  const isElliptic = clauses.some((clause) => /^ not (?:for|in|at|on|with|when|if)\b/i.test(clause))
  const affirms = (clause: string) =>
    has(clause) && !isDenial(clause) && !(isElliptic && wordsOf(clause).at(-1)?.key === predicate[0]?.key)
  return clauses.some(affirms) && (isElliptic || clauses.some((clause) => isDenial(clause) && has(clause)))
}

const list = /[^,;]+(?:, [^,;]+)*?,? and [^,;]+/g

/** Whether a statement takes a figure that its sentence, with "respectively", gives to one thing of a list, for another or for all. */
export function isMispaired(statement: string, sentence: string): boolean {
  if (!/\brespectively\b/.test(sentence)) return false
  const amounts = undated(findAmounts(sentence), sentence)
  const isJoined = (at: number) => /^(?:,|,? and) $/.test(sentence.slice(amounts[at - 1]?.end, amounts[at]?.start))
  const last = amounts.findIndex((_, at) => at > 0 && isJoined(at) && !isJoined(at + 1))
  const first = amounts.findLastIndex((_, at) => at < last && (at === 0 || !isJoined(at)))
  const figures = amounts.slice(first, last + 1)
  const stated = findAmounts(statement).map(({ value }) => value)
  const [given, another] = figures.filter(({ value }) => stated.includes(value))
  if (!given || another) return false
  const rest = `${sentence.slice(0, figures[0]?.start)};${sentence.slice(figures.at(-1)?.end)}`
  return [...rest.matchAll(list)].some(([written]) => {
    const items = written.split(/,? and |, /).slice(-figures.length)
    // The first and last of a list run on into their sentence, so only their inner words tell them.
    const marks = items.map((item, at) => (at === 0 ? wordsOf(item).slice(-1) : wordsOf(item).slice(0, 1)))
    const named = marks.flatMap((mark, at) => (mark.length > 0 && lacking(mark, statement).length === 0 ? at : []))
    if (items.length !== figures.length) return false
    if (named.length > 0) return named.length === 1 && named[0] !== figures.indexOf(given)
    const own = wordsOf(items[figures.indexOf(given)] ?? '').slice(-1)
    return findPeriods(sentence).length < figures.length && lacking(own, statement).length > 0
  })
}
