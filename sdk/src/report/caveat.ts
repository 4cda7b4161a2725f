// What a reader must know before a report's body.
import type { Findings } from './result.ts'

const absences = {
  planner: 'The bounty was ended early, because its planner went away.',
  critics: 'The bounty was ended early, because its critics went away.',
}

export function isAllOpen({ question, report }: Findings): boolean {
  return !report.answer && report.notEstablished.includes(question)
}

export function caveatOf(result: Findings): string | undefined {
  return (
    [result.stopped && 'The poster stopped this bounty.', result.absent && absences[result.absent], limitOf(result)]
      .filter(Boolean)
      .join(' ') || undefined
  )
}

function limitOf(result: Findings): string | undefined {
  const { status, report, ask } = result
  if (status === 'unanswered' && result.unread) return 'The answer may be in what was not read.'
  if (status === 'unanswered' && result.unconfirmed) return 'One researcher found nothing. No second one confirmed it.'
  if (status === 'unanswered')
    return ask
      ? 'The sources may still hold the answer. Their own wording, or a stronger engine, may find it.'
      : 'No answer was found in the sources.'
  if (status === 'expired')
    return 'The research could not be completed, so this says nothing about what the sources hold.'
  const premise = report.falsePremise && 'The question rests on a false premise: the sources say otherwise.'
  if (status === 'answered' || ask) return premise
  return [premise, shortfallOf(result)].filter(Boolean).join(' ')
}

function shortfallOf(result: Findings): string {
  const { answer, sentences, notEstablished } = result.report
  if (answer && notEstablished.length > 0) return 'This answers only a part of the question.'
  if (!answer && sentences.length === 0) return 'Claims were verified, but none fits in the words allowed.'
  return `No ${isAllOpen(result) ? '' : 'full '}answer was established. This is what could be verified.`
}
