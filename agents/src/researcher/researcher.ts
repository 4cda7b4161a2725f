import { type Context, maxClaimsPerFinding, type Researcher, type SourcedClaim } from '@scholar-swarm/sdk'
import { disagree } from '../evidence/disagreement.ts'
import { priceAt } from '../evidence/price.ts'
import { isExact, repeats, saysTheSame } from '../evidence/repeats.ts'
import { isWhole, statementsOf, toClaim } from '../evidence/statements.ts'
import { answerFact } from '../extractive/answer.ts'
import { wantsFact } from '../question/facts.ts'
import { chatClaims } from './chatClaims.ts'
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
  const chosen = await topicClaims(search, context)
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
      const { chat } = context.models
      if (wantsFact(task, context.question)) {
        const { answer, near } = await answerFact(
          task.question,
          context,
          task.question === context.question ? context.format : undefined,
        )
        const found = [...(answer?.claims ?? []), ...(answer?.witnesses ?? []), ...near].filter(isFresh)
        const consults = chat && (context.attested || !answer?.claims.some(isExact))
        const search = consults && { task, hits: await gather(task, context), isFresh, count: task.claims + 3 }
        const worded = search ? await chatClaims(chat, search, found, context) : undefined
        return (worded ?? found).slice(0, maxClaimsPerFinding).map(toClaim)
      }
      async function find(within: Context) {
        // A few more than are paid for, in case the critics turn some down.
        const search = { task, hits: await gather(task, within), isFresh, count: task.claims + 2 }
        return { search, quoted: await quoteClaims(search, within) }
      }
      // On a topic, a chat model chooses among a dozen passages itself. Ranking them first takes longer than it does.
      const unranked = chat && rejections.length === 0
      const { search, quoted } = await find(unranked ? { ...context, models: {} } : context)
      // Once the critics have turned a model's wording down, the sources' own is the safer.
      const consults = chat && (rejections.length === 0 || quoted.length === 0 || context.attested)
      const worded = consults ? await chatClaims(chat, search, quoted, context) : undefined
      const chosen = worded ?? (unranked && context.models.ranker ? (await find(context)).quoted : quoted)
      return chosen.slice(0, maxClaimsPerFinding).map(toClaim)
    },
  }
}
