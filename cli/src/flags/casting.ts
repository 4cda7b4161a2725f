import type { Pins } from '@scholar-swarm/host'
import { engineSchema, parseAddress } from '@scholar-swarm/host'
import { type Hiring, InputError } from '@scholar-swarm/sdk'

const maxWorkers = 64

export type CastingFlags = {
  planner?: string
  critic?: string[]
  librarian?: string[]
  hire?: string[]
  trustAnyone?: boolean
  minApproved?: number
  minShare?: number
  engine?: string
  attested?: Hiring['attested']
  detach?: boolean
  yes?: boolean
}

const networkOnly = [
  'planner',
  'critic',
  'librarian',
  'hire',
  'trustAnyone',
  'minApproved',
  'minShare',
  'attested',
  'detach',
] as const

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

export function pinsOf({ planner, critic, librarian, trustAnyone }: CastingFlags): Pins {
  return {
    planner: planner === undefined ? undefined : parseAddress('--planner', planner),
    critics: addressesIn('--critic', critic),
    librarians: addressesIn('--librarian', librarian),
    trustAnyone,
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
