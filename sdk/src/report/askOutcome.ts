import type { Hex } from 'viem'
import type { AnswerFormat } from '../answer/format.ts'
import { abstention, decodeValue } from '../answer/value.ts'
import type { AskSettlement } from '../ports/askLedger.ts'
import { answersOf } from '../protocol/ask.ts'
import { groundsSchema } from '../protocol/contents.ts'
import type { Docket, Filed } from '../protocol/docket.ts'
import type { Ask } from '../protocol/message.ts'
import { isValidValue, questionHash } from '../rules/ask.ts'
import type { AgreedAnswer, AskStatus, Query } from '../rules/askTypes.ts'
import { textCaution } from './outline.ts'
import type { AskOutcome, PanelAnswer } from './result.ts'

const timeOf = (seconds: number) => new Date(seconds * 1000).toISOString()

/** What the registry alone says of an ask. */
export function outcomeOnChain(
  { id, query, format }: { id: Hex; query: Query; format: AnswerFormat },
  status: AskStatus,
  agreed?: AgreedAnswer,
): AskOutcome {
  return {
    status,
    ...(agreed ? decodeValue(format, agreed.value) : { answer: null, display: null }),
    encoded: agreed?.value ?? null,
    agreed: agreed?.agreed ?? 0,
    panel: query.panel.length,
    threshold: query.threshold,
    models: null,
    questionHash: questionHash(query),
    ask: id,
    format,
    ...(agreed && {
      evidence: agreed.evidence,
      answeredAt: timeOf(agreed.answeredAt),
      validUntil: timeOf(agreed.validUntil),
    }),
    ...(format.type === 'text' && { caution: textCaution }),
    answers: [],
  }
}

export function panelAnswer(docket: Docket, ask: Ask, format: AnswerFormat, message: Filed<'answer'>): PanelAnswer {
  const { value, engine, models } = message.body
  const grounds = docket.content(message, groundsSchema)
  const abstained = grounds?.failed ? 'failed' : 'abstained'
  const vote = value === abstention ? abstained : isValidValue(ask.terms.query, value) ? 'answered' : 'invalid'
  return {
    critic: message.from,
    vote,
    ...(vote === 'answered' ? decodeValue(format, value) : { answer: null, display: null }),
    claims: grounds?.claims ?? [],
    reason: grounds?.reason ?? '',
    engine,
    models,
  }
}

/** The chain says whether an answer stands. The docket says who gave it, and why. */
export function askOutcome(docket: Docket, ask: Ask, format: AnswerFormat, settlement: AskSettlement): AskOutcome {
  const { query } = ask.terms
  const messages = answersOf(docket)
  const answers = messages.map((message) => panelAnswer(docket, ask, format, message))
  const voters = answers.filter(({ vote }) => vote === 'answered')
  const camps = Map.groupBy(
    messages.filter((_, at) => answers[at]?.vote === 'answered'),
    ({ body }) => body.value + body.evidence,
  )
  // Votes that were never handed in settle nothing, but they were cast.
  const isSplit = settlement.status === 'split' || voters.length > 0
  const status = settlement.answer ? 'attested' : isSplit ? 'split' : 'unanswered'
  const outcome = outcomeOnChain({ id: ask.id, query, format }, status, settlement.answer)
  return {
    ...outcome,
    agreed: settlement.answer?.agreed ?? Math.max(0, ...[...camps.values()].map(({ length }) => length)),
    models: new Set(voters.map(({ engine, models }) => [engine, ...models].join())).size,
    answers,
  }
}
