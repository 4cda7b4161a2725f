import { type AnswerFormat, type ApprovedClaim, askLimits, type Context, type Opinion } from '@scholar-swarm/sdk'
import { hasChatJudge } from '../critic/chatJudge.ts'
import { isEnglish } from '../critic/language.ts'
import { attempt } from '../critic/support.ts'
import { restoreCapitals } from '../planner/capitals.ts'
import { clip } from '../text/wording.ts'
import { judge } from './bool.ts'
import { answerByChat } from './chat.ts'
import { answerChoice } from './choice.ts'
import { factsOf } from './facts.ts'
import type { Inquiry, Outcome } from './inquiry.ts'
import { readQuestion } from './question.ts'
import { isReadable } from './readable.ts'
import { answerText } from './text.ts'
import { answerUint } from './uint.ts'

const maxCited = 16
const abstain = (reason: string): Opinion => ({ claims: [], reason })

async function byRules(text: string, format: AnswerFormat, inquiry: Inquiry): Promise<Outcome<Opinion['value']>> {
  if (format.type === 'choice') return answerChoice(text, format.options, inquiry)
  const question = readQuestion(text)
  if (format.type === 'uint') return answerUint(question, format, inquiry)
  if (format.type === 'text') return answerText(question, inquiry)
  return question.asks
    ? { facts: [], reason: 'The question cannot be answered with yes or no.' }
    : judge(question.fill(''), inquiry)
}

async function opine(format: AnswerFormat, claims: ApprovedClaim[], context: Context): Promise<Opinion> {
  if (claims.length === 0) return abstain('No claim was approved.')
  const { chat } = context.models
  const { result: chatted } = await attempt(context, async () =>
    chat && (await hasChatJudge(context)) ? answerByChat(chat, format, claims, context) : undefined,
  )
  if (chatted) return chatted
  if (!isReadable(context.question))
    return abstain('Only a chat model can answer a question that is long or not in English.')
  const facts = claims.filter(({ text }) => isEnglish(text)).flatMap(factsOf)
  const question = /\p{Lu}/u.test(context.question.slice(1))
    ? context.question
    : restoreCapitals(
        context.question,
        claims.map(({ passage }) => passage),
      )
  const { value, facts: grounds, reason } = await byRules(question, format, { facts, context })
  const cited = claims.filter((claim) => grounds.some((fact) => fact.claim === claim))
  return { ...(value !== undefined && { value }), claims: cited.map(({ id }) => id), reason }
}

/** Answers an ask from the approved claims alone: by a chat model that can judge, or else by rule. */
export async function answer(
  { format, claims }: { format: AnswerFormat; claims: ApprovedClaim[] },
  context: Context,
): Promise<Opinion> {
  const { value, claims: cited, reason } = await opine(format, claims, context)
  if (typeof value === 'string' && new TextEncoder().encode(value).length > askLimits.textBytes)
    return abstain('The answer is too long.')
  return { ...(value !== undefined && { value }), claims: cited.slice(0, maxCited), reason: clip(reason, 500) }
}
