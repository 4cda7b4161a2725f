// Whether evidence entails a statement.
import type { Entailment } from '@scholar-swarm/sdk'
import { attempt } from '../../chat/attempt.ts'
import type { Statement } from '../../evidence/statements.ts'
import { hasEnded, isMispaired, isQualified } from '../../text/limits.ts'
import { asksOfProposal, asserted, isDismissal, tellsOfRefusal } from '../../text/mooted.ts'
import { withoutPeriods, yearOf } from '../../text/periods.ts'
import { lacking, type Word, wordsOf } from '../../text/words.ts'
import { type Evidence, pointsBack } from './evidence.ts'
import { type Inquiry, sentencesOf } from './inquiry.ts'
import { byWordOrder } from './wordOrder.ts'

/**
 * Whether some sentences have a word of a statement only where they assert nothing. An answer may lean on such a part,
 * as in "it applied for a grant and got $90", but not for itself, a figure, the last word or all of the question.
 */
export function isMooted(statement: string, sentences: readonly Statement[], question: string, answer = ''): boolean {
  const whole = sentences.map(({ text }) => text)
  const rest = whole.map((text) => asserted(text, question))
  if (whole[0]?.includes(answer) && !rest[0]?.includes(answer)) return true
  const words = wordsOf(withoutPeriods(statement))
  const isLost = (some: readonly Word[]) => lacking(some, ...rest).length > lacking(some, ...whole).length
  if (!answer) return isLost(words)
  const telling = [...words.filter(({ key }) => /^\d/.test(key)), ...words.slice(-1)]
  const asked = lacking(words, answer)
  return isLost(telling) || (isLost(asked) && lacking(asked, ...rest).length === asked.length && !/\d/.test(answer))
}

/** The next sentence, if it turns down what this one told of and the question is about what came of that. */
export function dismissalOf({ passage, quote }: Statement, { question }: Inquiry): Statement | undefined {
  const all = sentencesOf(passage)
  const next = all[all.findIndex((each) => each.quote === quote) + 1]
  return next && isDismissal(next.quote) && !asksOfProposal(question) ? next : undefined
}

/** Whether a question takes a year for past, of which a sentence could only look ahead to the end. */
function isForecast({ text, passage }: Statement, { question, periods, desk }: Inquiry): boolean {
  const written = yearOf(passage.source.publishedAt ?? desk.today)
  const isAhead = periods.some((period) => period.length === 4 && period >= written)
  const looksOn = /\b(?:is|are)\b/.test(text) && !/\b(?:was|were|had|\p{Ll}{2,}ed)\b/u.test(text)
  return isAhead && looksOn && /\b(?:was|were|did)\b/i.test(question) && !asksOfProposal(question)
}

/** Whether the names and dates of a statement come from both sides of a semicolon. */
function isSpliced(statement: string, sentence: string): boolean {
  const names = wordsOf(statement).filter((word) => word.isExact && lacking([word], sentence).length === 0)
  const clauses = sentence.replace(/\([^)]*;[^)]*\)/g, (aside) => aside.replaceAll(';', ',')).split('; ')
  return (
    clauses.every((clause) => lacking(names, clause).length > 0) &&
    !clauses.slice(1).some((clause) => pointsBack.test(clause))
  )
}

/** What evidence makes of a statement. What has ended, or is denied for some, bears out nothing. */
export async function weigh(
  statement: string,
  evidence: Evidence,
  inquiry: Inquiry,
  answer?: string,
): Promise<Entailment> {
  const { desk, isPresent, question } = inquiry
  const main = evidence.sentences[0]?.text ?? ''
  const isOnlyMooted =
    isMooted(statement, evidence.sentences, question, answer) ||
    evidence.sentences.slice(0, 1).some((each) => dismissalOf(each, inquiry) || isForecast(each, inquiry))
  const isLimited = (isPresent && hasEnded(main, desk.today)) || isQualified(statement, main)
  if (
    (isOnlyMooted && !tellsOfRefusal(main)) ||
    isLimited ||
    isMispaired(`${question} ${statement}`, main) ||
    isSpliced(statement, main)
  )
    return { supports: 0, contradicts: 0 }
  const pairs = [{ premise: evidence.premise, claim: statement }]
  const { result } = await attempt(desk, () => desk.models.checker?.check(pairs, desk))
  const verdict = result?.[0] ?? byWordOrder(statement, evidence)
  return isOnlyMooted ? { ...verdict, supports: 0 } : verdict
}
