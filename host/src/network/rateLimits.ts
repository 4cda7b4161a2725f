// What `deploy` and `devnet` are told of the limits that a network puts on each key.
import { isDeepStrictEqual } from 'node:util'
import { type Deployment, RateLimits } from '@scholar-swarm/contracts'
import { InputError } from '@scholar-swarm/sdk'
import { parseSeconds } from '../text/values.ts'

export type RateLimitFlags = { entryLimit?: number; proposalLimit?: number; limitPeriod?: string }

export function rateLimitsOf({
  entryLimit = 0,
  proposalLimit = 0,
  limitPeriod,
}: RateLimitFlags): RateLimits | undefined {
  if (entryLimit + proposalLimit === 0) {
    if (limitPeriod === undefined) return undefined
    throw new InputError('--limit-period limits nothing by itself.', { fix: 'Add --entry-limit or --proposal-limit.' })
  }
  const periodSeconds = parseSeconds('--limit-period', limitPeriod ?? '1d')
  const { data } = RateLimits.safeParse({ entries: entryLimit, proposals: proposalLimit, periodSeconds })
  if (data) return data
  throw new InputError('The limits are out of range.', {
    fix: 'Give counts below 2^32, and a period of whole seconds from 1s up.',
  })
}

export function requireRateLimits({ rateLimits }: Deployment, asked: RateLimits | undefined, fix: string): void {
  if (asked && !isDeepStrictEqual(asked, rateLimits))
    throw new InputError('This network was deployed with other limits, and nobody can change them.', { fix })
}
