import { type Context, maxClaimsPerFinding, type Researcher, type SourcedClaim } from '@scholar-swarm/sdk'
import { isReadable } from '../answer/readable.ts'
import { disagree } from '../evidence/disagreement.ts'
import { priceAt } from '../evidence/price.ts'
import { repeats, saysTheSame } from '../evidence/repeats.ts'
import { isWhole, statementsOf, toClaim } from '../evidence/statements.ts'
import { readQuestion } from '../question/reading.ts'
import { chatClaims } from './chatClaims.ts'
import { factClaims } from './factClaims.ts'
import type { Search } from './search.ts'
import { type StrategyName, strategies } from './strategies.ts'
import { topicClaims } from './topicClaims.ts'

const maxWitnesses = 4

/** What other sources say for or against the chosen claims, so that the report can count and contrast them. */
function witnesses(chosen: SourcedClaim[], { hits, isFresh }: Search): SourcedClaim[] {
  const others = hits.slice(0, 30).flatMap(statementsOf).filter(isWhole)
  const found: SourcedClaim[] = []
  for (const claim of chosen) {
    for (const other of others) {
      if (found.length === maxWitnesses || other.passage.source.id === claim.passage.source.id) continue
      const speaksOfIt = saysTheSame(claim.text, other.text) || disagree(claim, other)
      const isTaken = () =>
        [...chosen, ...found].some((each) => each.passage.source.id === other.passage.source.id && repeats(each, other))
      if (speaksOfIt && isFresh(other) && !isTaken()) found.push(other)
    }
  }
  return found
}

async function quoteClaims(search: Search, context: Context): Promise<SourcedClaim[]> {
  const { format } = context
  if (format && isReadable(search.task.question))
    return (await import('./askClaims.ts')).askClaims(search, format, context)
  const choose = readQuestion(context.question).shape === 'fact' ? factClaims : topicClaims
  const chosen = await choose(search, context)
  return [...chosen, ...witnesses(chosen, search)]
}

/**
 * Searches by its strategy, and hands in the claims that best serve the task, best first.
 *
 * @example researcher({ strategy: 'depth' })
 */
export function researcher({ strategy }: { strategy: StrategyName }): Researcher {
  const { gather, share } = strategies[strategy]
  return {
    role: 'researcher',
    bid: (offer) => priceAt(share(offer), offer),
    async research({ task, known, rejections }, context) {
      const isFresh = (claim: SourcedClaim) =>
        !rejections.some(({ text }) => text.includes(claim.text)) && !known.some((other) => repeats(claim, other))
      async function find(within: Context) {
        // A few more than are paid for, in case the critics turn some down.
        const search = { task, hits: await gather(task, within), isFresh, count: task.claims + 2 }
        return { search, quoted: await quoteClaims(search, within) }
      }
      const { chat } = context.models
      // On a topic, a chat model chooses among a dozen passages itself. Ranking them first takes longer than it does.
      const isTopic = !context.format && readQuestion(context.question).shape !== 'fact'
      const unranked = chat && isTopic && rejections.length === 0
      const { search, quoted } = await find(unranked ? { ...context, models: {} } : context)
      // Once the critics have turned a model's wording down, the sources' own is the safer.
      const consults = chat && (rejections.length === 0 || quoted.length === 0 || context.attested)
      const worded = consults ? await chatClaims(chat, search, quoted, context) : undefined
      const chosen = worded ?? (unranked && context.models.ranker ? (await find(context)).quoted : quoted)
      return chosen.slice(0, maxClaimsPerFinding).map(toClaim)
    },
  }
}
