// Whom a bounty on a network names. All of it happens before any money moves.
import {
  type Card,
  type Hiring,
  InputError,
  type Ledger,
  mayHire,
  type PaidRole,
  type Poster,
  plainLine,
  plural,
  type Reputation,
} from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import type { Pins } from '../config/network.ts'
import { shortId } from '../text/values.ts'

const maxAsked = 32
const librariansWanted = 4
const noRecord: Reputation = { good: 0, total: 0, ratings: 0, ratingSum: 0 }

type Candidate = { card: Card; record: Reputation }
type Named = Candidate & { pinned: boolean }
type Cast = { planner: Named; critics: Named[]; librarians: Named[]; researchers: number; synthesizers: number }

type Casting = {
  poster: Poster
  ledger: Ledger
  token: Address
  panel: number
  pins: Pins
  hiring: Hiring
  /** The poster runs a librarian of its own, and needs none of the network's. */
  hasLibrarian: boolean
  /** An ask needs no synthesizer. */
  wantsReport: boolean
  signal: AbortSignal
}

class RoleMissingError extends InputError {
  override readonly name = 'Network.RoleMissingError'
}

/** The share delivered, then the ratings, each drawn towards the middle while there is little of it. */
function merit({ good, total, ratings, ratingSum }: Reputation): number {
  return ((good + 1) / (total + 2)) * ((ratingSum + 3) / (ratings + 1))
}

/** Chooses the planner, critics and librarians, and makes sure that there is someone to hire. */
export async function castBounty(casting: Casting): Promise<Cast> {
  const { poster, ledger, token, pins, hiring, signal } = casting
  const lacks: string[] = []
  const missingRoles: string[] = []

  async function candidates(role: PaidRole | 'librarian', keep: (card: Card) => boolean): Promise<Candidate[]> {
    const cards = poster.nodes(role).filter(keep)
    const addresses = cards.map(({ address }) => address)
    const records = role === 'librarian' || !cards[0] ? [] : await ledger.reputation(role, addresses, { signal })
    return cards
      .map((card, at) => ({ card, record: records[at] ?? noRecord }))
      .sort((a, b) => merit(b.record) - merit(a.record))
  }

  /** Those who answer and are willing. If they are too few, it notes what the others said. */
  async function willing(role: string, found: Candidate[], critics: Address[], needed: number, demand = '') {
    const asked = found.slice(0, maxAsked)
    const answers = await Promise.all(
      asked.map(({ card }) => poster.inquire(card, { critics, token }).catch(() => 'It does not answer.')),
    )
    signal.throwIfAborted()
    const ready = asked.filter((_, at) => answers[at] === undefined)
    if (ready.length >= needed) return ready
    const reasons = asked.flatMap(({ card }, at) =>
      answers[at] ? `\n    ${shortId(card.address)}: ${plainLine(answers[at])}` : [],
    )
    const count = ready.length === 0 ? `No ${role}` : `Only ${plural(ready.length, role)} of ${needed}`
    lacks.push(`${count}${demand} can be had.${reasons.slice(0, 5).join('')}`)
    missingRoles.push(role)
    return ready
  }

  async function name(role: 'planner' | 'critic' | 'librarian', pinned: Address[], count: number, critics: Address[]) {
    const own = await candidates(role, ({ address }) => pinned.includes(address))
    for (const address of pinned.filter((pin) => !own.some(({ card }) => card.address === pin)))
      lacks.push(`The ${role} that you pinned, ${address}, is not on the network in that role.`)
    const kept = await willing(role, own, critics, own.length, ' that you pinned')
    const room = role === 'librarian' && pinned.length > 0 ? 0 : count - pinned.length
    const others = room > 0 ? await candidates(role, ({ address }) => !pinned.includes(address)) : []
    const chosen = await willing(role, others, critics, role === 'librarian' ? Math.min(room, 1) : room)
    return [
      ...kept.map((candidate) => ({ ...candidate, pinned: true })),
      ...chosen.slice(0, room).map((candidate) => ({ ...candidate, pinned: false })),
    ]
  }

  async function hireable(role: 'researcher' | 'synthesizer', critics: Address[]): Promise<number> {
    const all = await candidates(role, () => true)
    const allowed = all.filter(
      ({ card, record }) => (hiring.engine ?? card.engine) === card.engine && mayHire(hiring, card.address, record),
    )
    const demand = allowed.length < all.length ? ' that meets your demands (--hire, --engine, --min-…)' : ''
    return (await willing(role, allowed, critics, 1, demand)).length
  }

  // The critics come first, because the others may care who they are.
  const critics = await name('critic', [...new Set(pins.critics)], casting.panel, [])
  const panel = critics.map(({ card }) => card.address)
  const [[planner], librarians, researchers, synthesizers] = await Promise.all([
    name('planner', pins.planner ? [pins.planner] : [], 1, panel),
    casting.hasLibrarian ? [] : name('librarian', [...new Set(pins.librarians)], librariansWanted, panel),
    hireable('researcher', panel),
    casting.wantsReport ? hireable('synthesizer', panel) : 0,
  ])
  if (planner && lacks.length === 0) return { planner, critics, librarians, researchers, synthesizers }
  const own = missingRoles.includes('librarian') ? ' --docs or --search brings a librarian of your own.' : ''
  const [missing = 'ROLE'] = missingRoles.sort()
  throw new RoleMissingError(
    `The swarm cannot take this bounty, so nothing has been escrowed.${lacks
      .sort()
      .map((lack) => `\n  ${lack}`)
      .join('')}`,
    {
      fix: `Ask for less${panel.length > 0 && panel.length < casting.panel ? ` (--critics ${panel.length})` : ''}, try later, or start what is missing: scholar-swarm node --role ${missing}${poster.nodes().some(({ role }) => role === missing) ? ' --name NAME' : ''}${own && `\n${own.trim()}`}`,
    },
  )
}

const deeds = {
  planner: 'bounties completed',
  researcher: 'claims approved',
  critic: 'ballots delivered',
  synthesizer: 'sentences passed',
}

export function describeRecord(role: PaidRole, { good, total, ratings, ratingSum }: Reputation): string {
  const rated = ratings > 0 ? `, rated ${(ratingSum / ratings).toFixed(1)} of 5 over ${plural(ratings, 'report')}` : ''
  return total === 0 ? 'no record yet' : `${good} of ${total} ${deeds[role]}${rated}`
}

export function describeCast({ planner, critics, librarians, researchers, synthesizers }: Cast): string[] {
  const line = (role: 'planner' | 'critic' | 'librarian', { card, record, pinned }: Named) => {
    const facts =
      role === 'librarian'
        ? card.searchPrice
          ? ['charges those that search']
          : []
        : [describeRecord(role, record), `${card.engine} engine`]
    return `  ${role.padEnd(9)}  ${card.address}  ${[...facts, ...(pinned ? ['pinned'] : [])].join(', ')}`.trimEnd()
  }
  return [
    'The bounty will name:',
    line('planner', planner),
    ...critics.map((critic) => line('critic', critic)),
    ...librarians.map((librarian) => line('librarian', librarian)),
    `${plural(researchers, 'researcher')}${synthesizers > 0 ? ` and ${plural(synthesizers, 'synthesizer')}` : ''} can bid.`,
  ]
}
