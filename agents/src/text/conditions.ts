// The conditions on which a sentence makes what it says depend.
import { lacking, wordsOf } from './words.ts'

const upToComma = String.raw`(?:[^,;.]|[,.](?=\d))+`
const conjunction =
  /(?<!\b(?:even|as|see|ask|asked|know|determine) )(?:only )?(?:if(?! any| not)|provided that|providing that|assuming|as long as|on condition that|in the event (?:of|that)|in cases? of)|^(?:should|had|were|where)(?= (?:the|an?|any|either|you|we|it|they) [^,]+,)/
/** "For orders above 500". */
const threshold =
  /(?:for|on) (?:\p{L}+ ){1,2}(?:of |with )?(?:above|over|under|below|(?:more|less|fewer) than)(?= \S?\d)/u
const supposition = new RegExp(String.raw`\b(?:${conjunction.source}) ${upToComma}`, 'giu')
const restriction = String.raw`(?:only (?:when|where|after|for|with|to|on)|${threshold.source}) ${upToComma}|(?:for|to|on) (?:[\p{L}-]+ ){1,3}only(?=[,;.]|$)`
const condition = new RegExp(String.raw`${supposition.source}|\b(?:${restriction})`, 'giu')

/** "Where the goods are late" is a condition only of a rule, and a value stands whatever it is "subject to". */
const circumstance = new RegExp(
  String.raw`(?<=\b(?:entitled|eligible|allowed|permitted|payable|may|can|must|shall)\b[^,;]* )(?:where|when|whenever) ${upToComma}|\bsubject to ${upToComma}`,
  'gu',
)

export const suppositionsIn = (sentence: string) =>
  [...sentence.matchAll(supposition)].map(({ 0: text, index }) => ({ start: index, end: index + text.length }))

/**
 * The condition that a sentence sets, if neither a question nor its answer has taken it up.
 *
 * @example openCondition('Taxis are paid only if it rains.', 'Are taxis paid?') // 'only if it rains'
 */
export function openCondition(sentence: string, question: string, answer = ''): string | undefined {
  const all = [...(sentence.match(condition) ?? []), ...((!answer && sentence.match(circumstance)) || [])]
  const open = all.find((each) => {
    const own = lacking(wordsOf(each), sentence.replace(each, ''), 'only')
    // "Staff" does not take up "for senior staff only", whereas a long clause may be put in other words.
    const isTakenUp = lacking(own, question).length < (each.endsWith(' only') ? 1 : own.length)
    return !isTakenUp && !(answer && each.includes(answer))
  })
  return open && open.charAt(0).toLowerCase() + open.slice(1)
}
