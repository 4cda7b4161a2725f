import { type ChatModel, type Context, findQuote, type Passage, type SourcedClaim } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { consult, phrase, upTo } from '../chat/consult.ts'
import { fence } from '../chat/evidence.ts'
import { above } from '../evidence/angles.ts'
import { isFaithful } from '../evidence/faithful.ts'
import { keyOf } from '../evidence/ranking.ts'
import { saysTheSame, sharesQuote } from '../evidence/repeats.ts'
import { type Statement, statementsOf } from '../evidence/statements.ts'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import type { Search } from './search.ts'

const maxPassages = 12
const maxClaimLength = 1200

const proposalSchema = z.object({ passage: z.number(), quote: phrase(20), claim: phrase(20) })
type Proposal = z.infer<typeof proposalSchema>

const system = `You are a researcher. From the numbered passages, take the facts that best answer the task, most important first.
For each give "passage" (its number), "quote" (one or two whole sentences, copied letter for letter from that passage) and "claim" (the fact, in one sentence of your own).
A claim must be understood alone: name its subject, and never start with "it" or "this". It may say nothing that its quote does not. Keep figures, units, dates and hedges as they are.
A fact that names the next link towards the answer counts. Where sources give different figures, take each. Leave out anecdotes and whatever only shares words with the task. If nothing bears on the task, return no claims.`

/** A proposal as a claim, if its quote is really there. Wording that strays from the quote gives way to the source's. */
function verify(
  { passage: number, quote, claim }: Proposal,
  passages: Passage[],
  context: Context,
): SourcedClaim | undefined {
  // Models miscount more often than they misquote.
  for (const passage of [...passages.slice(number - 1, number), ...passages]) {
    const span = findQuote(quote, passage.text)
    if (!span) continue
    const found = { text: claim.trim(), quote: passage.text.slice(span.start, span.end), passage }
    const fits =
      found.text.length <= maxClaimLength &&
      isFaithful(found.text, [`${above(passage)} ${found.quote}`], passage.text, context)
    return fits ? found : statementsOf(passage).find((statement) => !statement.adrift && sharesQuote(statement, found))
  }
  // A model may tidy a quote, as by spelling out its "she". The sentence that it meant is then taken as the source has it.
  const isMeant = ({ text, adrift }: Statement) =>
    !adrift && saysTheSame(text, quote) && shareIn(concepts(quote), concepts(text)) >= 0.8
  return passages.flatMap(statementsOf).find(isMeant)
}

/**
 * Claims in the chat model's words, from the passages behind `likely` and then the other hits. `undefined` when none of
 * its quotes is in them.
 */
export async function chatClaims(
  chat: ChatModel,
  { task, hits, isFresh, count }: Search,
  likely: SourcedClaim[],
  context: Context,
): Promise<SourcedClaim[] | undefined> {
  const all = [...likely.map(({ passage }) => passage), ...hits]
  const passages = [...new Map(all.map((passage) => [keyOf(passage), passage])).values()].slice(
    0,
    Math.max(maxPassages, count),
  )
  if (passages.length === 0) return []
  const evidence = passages.map((passage, at) => {
    const date = passage.source.publishedAt ? ` (${passage.source.publishedAt})` : ''
    return fence(`Passage ${at + 1}`, `${above(passage)}${date}\n${passage.text}`)
  })
  const request = `The report's question: ${context.question}\nYour task: ${task.question}\n\nGive at most ${count} claims.`
  const schema = z.object({ claims: upTo(count, proposalSchema) })
  const reply = await consult(chat, { system, evidence, request, schema, maxTokens: 100 + 130 * count }, context)
  if (!reply || reply.claims.length === 0) return reply && []
  const claims: SourcedClaim[] = []
  for (const proposal of reply.claims) {
    const claim = verify(proposal, passages, context)
    const isRepeat = (other: SourcedClaim) =>
      other.passage.source.id === claim?.passage.source.id && saysTheSame(other.text, claim.text)
    if (claim && isFresh(claim) && !claims.some(isRepeat)) claims.push(claim)
  }
  return claims.length > 0 ? claims.slice(0, count) : undefined
}
