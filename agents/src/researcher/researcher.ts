import type { Researcher, SourcedClaim } from '@scholar-swarm/sdk'
import { priceAt } from '../evidence/price.ts'
import { repeats } from '../evidence/repeats.ts'
import { toClaim } from '../evidence/statements.ts'
import { readQuestion } from '../question/reading.ts'
import { factClaims } from './factClaims.ts'
import { type StrategyName, strategies } from './strategies.ts'
import { topicClaims } from './topicClaims.ts'

const maxClaims = 32

/**
 * Searches by its strategy, and hands in the sentences that best serve the task.
 *
 * @example researcher({ strategy: 'depth' })
 */
export function researcher({ strategy }: { strategy: StrategyName }): Researcher {
  const { gather, share } = strategies[strategy]
  return {
    role: 'researcher',
    bid: (offer) => priceAt(share(offer), offer),
    async research({ task, known, rejections }, context) {
      const hits = await gather(task, context)
      const isFresh = (claim: SourcedClaim) =>
        !rejections.some(({ text }) => text.includes(claim.text)) && !known.some((other) => repeats(claim, other))
      // A few more than are paid for, in case the critics turn some down.
      const count = Math.min(maxClaims, task.claims + 2)
      const find = readQuestion(context.question).shape === 'fact' ? factClaims : topicClaims
      return (await find({ task, hits, isFresh, count }, context)).map(toClaim)
    },
  }
}
