// Whether evidence entails a statement.
import type { Entailment } from '@scholar-swarm/sdk'
import { attempt } from '../../chat/attempt.ts'
import { hasEnded, isMispaired, isQualified } from '../../text/limits.ts'
import { withoutPeriods } from '../../text/periods.ts'
import { lacking, wordsOf } from '../../text/words.ts'
import { type Evidence, pointsBack } from './evidence.ts'
import type { Inquiry } from './inquiry.ts'
import { byWordOrder } from './wordOrder.ts'

/** What is only planned, proposed or alleged is not yet so. */
const tentative =
  /\b(?:would|plan(?:s|ned)? to|is planned|propos(?:e[ds]?|ing)|(?:expect|anticipate?)(?:s|ed|ing)?|forecast\w*|project(?:ed|ions?)|claim(?:s|ed) that|alleged(?:ly)?|rumou?red)\b/i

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
export async function weigh(statement: string, evidence: Evidence, inquiry: Inquiry): Promise<Entailment> {
  const { desk, isPresent, question } = inquiry
  const main = evidence.sentences[0]?.text ?? ''
  const hedge =
    tentative.test(question) || /\b(?:will|plan|claim|estimat|target)/i.test(question) ? null : tentative.exec(main)
  const isOnlyMooted = hedge && lacking(wordsOf(withoutPeriods(statement)).slice(-1), main.slice(0, hedge.index))[0]
  const isLimited = (isPresent && hasEnded(main, desk.today)) || isQualified(statement, main)
  if (isOnlyMooted || isLimited || isMispaired(`${question} ${statement}`, main) || isSpliced(statement, main))
    return { supports: 0, contradicts: 0 }
  const pairs = [{ premise: evidence.premise, claim: statement }]
  const { result } = await attempt(desk, () => desk.models.checker?.check(pairs, desk))
  return result?.[0] ?? byWordOrder(statement, evidence)
}
