// The flags of `research` that say who is to work on a bounty.
import { setTimeout as sleep } from 'node:timers/promises'
import { type Hiring, InputError, type Poster, SwarmError } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { engineSchema } from '../modelsConfig.ts'
import { parseAddress, shortId } from '../values.ts'
import type { Pins } from './settings.ts'

const maxWorkers = 64
const handOverMs = 60_000

export type CastingFlags = {
  planner?: string
  critic?: string[]
  librarian?: string[]
  hire?: string[]
  minApproved?: number
  minShare?: number
  engine?: string
  attested?: Hiring['attested']
  detach?: boolean
  yes?: boolean
}

const networkOnly = ['planner', 'critic', 'librarian', 'hire', 'minApproved', 'minShare', 'attested', 'detach'] as const

export function refuseWithoutNetwork(flags: CastingFlags): void {
  const given = networkOnly.find((name) => flags[name] !== undefined)
  if (!given) return
  const flag = given.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)
  throw new InputError(`--${flag} is for posting on a network, and this home has not joined one.`, {
    fix: 'Leave it out, or run: scholar-swarm init --join INVITATION',
  })
}

const addressesIn = (flag: string, values?: string[]) =>
  values && [...new Set(values.flatMap((value) => value.split(',')).map((value) => parseAddress(flag, value)))]

export function pinsOf({ planner, critic, librarian }: CastingFlags): Pins {
  return {
    planner: planner === undefined ? undefined : parseAddress('--planner', planner),
    critics: addressesIn('--critic', critic),
    librarians: addressesIn('--librarian', librarian),
  }
}

export function hiringOf({ hire, minApproved, minShare, engine, attested }: CastingFlags): Hiring {
  const workers = addressesIn('--hire', hire)
  if (workers && workers.length > maxWorkers)
    throw new InputError(`--hire names more than ${maxWorkers} workers.`, { fix: 'Name fewer.' })
  if (minShare !== undefined && minShare > 100)
    throw new InputError(`--min-share ${minShare} is not a percentage.`, { fix: 'Choose from 0 to 100.' })
  const isDemanded = minApproved !== undefined || minShare !== undefined
  const reputation = isDemanded ? { good: minApproved ?? 0, shareBps: (minShare ?? 0) * 100 } : undefined
  return { workers, reputation, attested, engine: engineSchema.optional().parse(engine) }
}

/** Resolves once every agent that the bounty names holds its terms, and so can go on without the poster. */
export async function handOver(poster: Poster, bounty: Hex, signal: AbortSignal): Promise<void> {
  for (const endsAtMs = Date.now() + handOverMs; poster.uninformed(bounty).length > 0; ) {
    if (Date.now() > endsAtMs) {
      const silent = poster.uninformed(bounty).map(shortId).join(', ')
      throw new SwarmError(`Bounty ${shortId(bounty)} is in escrow, but its terms have not reached ${silent}.`, {
        fix: `To keep trying: scholar-swarm bounties follow ${shortId(bounty)}`,
      })
    }
    await sleep(50, undefined, { signal })
  }
}
