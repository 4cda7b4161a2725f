// Whom a bounty on a network names. All of it happens before any money moves.
import {
  budgetFor,
  type Card,
  type Costs,
  describeCost,
  type Hiring,
  InputError,
  type Ledger,
  maxInvited,
  mayHire,
  type PaidRole,
  type Poster,
  plainLine,
  plural,
  type Reputation,
  type Token,
} from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import type { Pins } from '../config/network.ts'
import { formatMoney, shortId } from '../text/values.ts'

const maxAsked = 32
const librariansWanted = 4
const strangersShown = 5
const noRecord: Reputation = { good: 0, total: 0, ratings: 0, ratingSum: 0 }

/** `cost` is what it has quoted, once it has been asked. */
type Candidate = { card: Card; record: Reputation; cost?: bigint }
type Named = Candidate & { pinned: boolean }
type Cast = {
  planner: Named
  critics: Named[]
  librarians: Named[]
  researchers: number
  synthesizers: number
  /** What the terms are to say of who may be hired. */
  hiring: Hiring
  /** What the terms must cover: all whom they name, and the cheapest workers. */
  costs: Costs
}

type Casting = {
  poster: Poster
  ledger: Ledger
  token: Token
  budget: bigint
  panel: number
  pins: Pins
  hiring: Hiring
  /** If present, only these, and those whom the pins and `hiring` name, may take part. */
  trusted?: readonly Address[]
  /** The poster runs a librarian of its own, and needs none of the network's. */
  hasLibrarian: boolean
  /** An ask needs no synthesizer. */
  wantsReport: boolean
  signal: AbortSignal
}

class RoleMissingError extends InputError {
  override readonly name = 'Network.RoleMissingError'
}

class NotTrustedError extends InputError {
  override readonly name = 'Network.NotTrustedError'
  constructor(refusal: string, strangers: string[]) {
    const rule = 'Your documents are served only to agents that you have chosen to trust. You have not chosen these:'
    super([refusal, rule, ...strangers].join('\n'), {
      fix: 'Check an address with its operator, and then choose it, once: scholar-swarm trust ADDRESS...\nTo let anyone read these documents, add --trust-anyone, or set trustAnyone = true under [poster].',
    })
  }
}

/** The share delivered, then the ratings, each drawn towards the middle while there is little of it. */
function merit({ good, total, ratings, ratingSum }: Reputation): number {
  return ((good + 1) / (total + 2)) * ((ratingSum + 3) / (ratings + 1))
}

const ascending = (amounts: (bigint | undefined)[]) =>
  amounts.filter((amount) => amount !== undefined).sort((a, b) => Number(a - b))

const costsOf = (agents: Candidate[]) => ascending(agents.map(({ cost }) => cost))

/** The trusted agents that the terms name as workers. If they are too many, those on the network come first. */
function workersAmong(trusted: readonly Address[], poster: Poster): Address[] {
  const online = [...poster.nodes('researcher'), ...poster.nodes('synthesizer')].map(({ address }) => address)
  const inOrder = new Set([...online.filter((address) => trusted.includes(address)), ...trusted])
  // Sorted, because an ask's question hash covers them.
  return [...inOrder].slice(0, maxInvited).sort()
}

/** Chooses the planner, critics and librarians, and makes sure that there is someone to hire. */
export async function castBounty(casting: Casting): Promise<Cast> {
  const { poster, ledger, token, pins, trusted, signal } = casting
  const hiring = { ...casting.hiring, workers: casting.hiring.workers ?? (trusted && workersAmong(trusted, poster)) }
  const strangers: string[] = []
  const lacks: string[] = []
  const missingRoles: (PaidRole | 'librarian')[] = []
  /** For each role that a larger budget would fill, the least that would. */
  const budgets: bigint[] = []
  const purchase = { panel: casting.panel, isAsk: !casting.wantsReport, token }
  let searchPrice = 0n

  async function candidates(role: PaidRole | 'librarian', keep: (card: Card) => boolean): Promise<Candidate[]> {
    const cards = poster.nodes(role).filter(keep)
    const addresses = cards.map(({ address }) => address)
    const records = role === 'librarian' || !cards[0] ? [] : await ledger.reputation(role, addresses, { signal })
    return cards
      .map((card, at) => ({ card, record: records[at] ?? noRecord }))
      .sort((a, b) => merit(b.record) - merit(a.record))
  }

  /** Those who answer and are willing. If they are too few, it notes what the others said. */
  async function willing(
    role: PaidRole | 'librarian',
    found: Candidate[],
    critics: Address[],
    needed: number,
    demand = '',
  ) {
    const inquiry = { critics, token: token.address, searchPrice }
    const answers = await Promise.all(
      found.slice(0, maxAsked).map(async (candidate): Promise<Candidate & { declines?: string; budget?: bigint }> => {
        const silent = { declines: 'It does not answer.', cost: 0n }
        const { declines, cost = 0n } = await poster.inquire(candidate.card, inquiry).catch(() => silent)
        if (declines !== undefined || role === 'librarian') return { ...candidate, declines }
        const budget = budgetFor(role, cost, purchase)
        if (budget <= casting.budget) return { ...candidate, cost }
        return { ...candidate, budget, declines: `It needs ${describeCost(role, cost, purchase)}.` }
      }),
    )
    signal.throwIfAborted()
    const ready = answers.filter(({ declines }) => declines === undefined)
    if (ready.length >= needed) return ready
    const reasons = answers.flatMap(({ card, declines }) =>
      declines ? `\n    ${shortId(card.address)}: ${plainLine(declines)}` : [],
    )
    const enough = ascending(answers.map(({ budget }) => budget))[needed - ready.length - 1]
    if (enough) budgets.push(enough)
    const count = ready.length === 0 ? `No ${role}` : `Only ${plural(ready.length, role)} of ${needed}`
    lacks.push(`${count}${demand} can be had.${reasons.slice(0, 5).join('')}`)
    missingRoles.push(role)
    return ready
  }

  /** As `willing`, among those who may read the documents. If they are too few, it notes who else could be chosen. */
  async function trustedAndWilling(
    role: PaidRole,
    found: Candidate[],
    critics: Address[],
    needed: number,
    demand = '',
  ) {
    const others = trusted ? found.filter(({ card }) => !trusted.includes(card.address)) : []
    const known = found.filter((candidate) => !others.includes(candidate))
    const ready = await willing(role, known, critics, needed, others.length > 0 ? ' that you trust' : demand)
    if (ready.length < needed)
      strangers.push(...others.slice(0, Math.max(needed, strangersShown)).map((each) => describeAgent(role, each)))
    return ready
  }

  async function name(role: 'planner' | 'critic' | 'librarian', pinned: Address[], count: number, critics: Address[]) {
    const own = await candidates(role, ({ address }) => pinned.includes(address))
    for (const address of pinned.filter((pin) => !own.some(({ card }) => card.address === pin)))
      lacks.push(`The ${role} that you pinned, ${address}, is not on the network in that role.`)
    const kept = await willing(role, own, critics, own.length, ' that you pinned')
    const room = role === 'librarian' && pinned.length > 0 ? 0 : count - pinned.length
    const others = room > 0 ? await candidates(role, ({ address }) => !pinned.includes(address)) : []
    const chosen = await (role === 'librarian'
      ? willing(role, others, critics, Math.min(room, 1))
      : trustedAndWilling(role, others, critics, room))
    return [
      ...kept.map((candidate) => ({ ...candidate, pinned: true })),
      ...chosen.slice(0, room).map((candidate) => ({ ...candidate, pinned: false })),
    ]
  }

  async function hireable(role: 'researcher' | 'synthesizer', critics: Address[]): Promise<Candidate[]> {
    const all = await candidates(role, () => true)
    const demands = casting.hiring
    const allowed = all.filter(
      ({ card, record }) => (demands.engine ?? card.engine) === card.engine && mayHire(demands, card.address, record),
    )
    const demand = allowed.length < all.length ? ' that meets your demands (--hire, --engine, --min-…)' : ''
    return (demands.workers ? willing : trustedAndWilling)(role, allowed, critics, 1, demand)
  }

  // The critics come first, because the others may care who they are.
  const critics = await name('critic', [...new Set(pins.critics)], casting.panel, [])
  const panel = critics.map(({ card }) => card.address)
  const librarians = casting.hasLibrarian
    ? []
    : await name('librarian', [...new Set(pins.librarians)], librariansWanted, panel)
  for (const { card } of librarians) searchPrice += BigInt(card.searchPrice ?? 0)
  const [[planner], researchers, synthesizers] = await Promise.all([
    name('planner', pins.planner ? [pins.planner] : [], 1, panel),
    hireable('researcher', panel),
    casting.wantsReport ? hireable('synthesizer', panel) : [],
  ])
  if (planner && lacks.length === 0) {
    const costs = {
      planner: planner.cost,
      critic: costsOf(critics).at(-1),
      researcher: costsOf(researchers)[0],
      synthesizer: costsOf(synthesizers)[0],
    }
    const workers = { researchers: researchers.length, synthesizers: synthesizers.length }
    return { planner, critics, librarians, ...workers, hiring, costs }
  }
  const refusal = ['The swarm cannot take this bounty, so nothing has been escrowed.', ...lacks.sort()].join('\n  ')
  const enough = budgets.length === lacks.length ? ascending(budgets).at(-1) : undefined
  if (enough)
    throw new RoleMissingError(refusal, { fix: `Raise the budget to at least ${formatMoney(enough, token)}.` })
  if (strangers.length > 0) throw new NotTrustedError(refusal, strangers.sort())
  const isOnline = (role: PaidRole | 'librarian') => poster.nodes(role).length > 0
  const fewer = panel.length > 0 && panel.length < casting.panel ? ` (--critics ${panel.length})` : ''
  // Asking for less helps only with agents that are there.
  const lead = missingRoles.every(isOnline) ? `Ask for less${fewer}, try later,` : 'Try later,'
  const starts = [...new Set(missingRoles)]
    .sort()
    .map((role) => `  scholar-swarm node --role ${role}${isOnline(role) ? ' --name NAME' : ''}`)
  const own = missingRoles.includes('librarian') ? ['--docs or --search brings a librarian of your own.'] : []
  const fix =
    starts.length > 0 ? [`${lead} or start what is missing:`, ...starts, ...own] : ['Check its address, or try later.']
  throw new RoleMissingError(refusal, { fix: fix.join('\n') })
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

function describeAgent(
  role: PaidRole | 'librarian',
  { card, record, pinned }: Candidate & { pinned?: boolean },
): string {
  const charges = card.searchPrice ? ['charges those that search'] : []
  const facts = role === 'librarian' ? charges : [describeRecord(role, record), `${card.engine} engine`]
  return `  ${role.padEnd(11)}  ${card.address}  ${[...facts, ...(pinned ? ['pinned'] : [])].join(', ')}`.trimEnd()
}

export function describeCast({ planner, critics, librarians, researchers, synthesizers }: Cast): string[] {
  return [
    'The bounty will name:',
    describeAgent('planner', planner),
    ...critics.map((critic) => describeAgent('critic', critic)),
    ...librarians.map((librarian) => describeAgent('librarian', librarian)),
    `${plural(researchers, 'researcher')}${synthesizers > 0 ? ` and ${plural(synthesizers, 'synthesizer')}` : ''} can bid.`,
  ]
}
