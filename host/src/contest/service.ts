// What can be done with contests from one home. The commands, the gateway and the SDK all come through here.
import { type Bundle, InputError, SwarmError } from '@scholar-swarm/sdk'
import {
  buildResult,
  type ContestRecord,
  type ContestResult,
  type ContestSummary,
  conditionsOf,
  type Dossier,
  fetchDocuments,
  homeOf,
  isJudged,
  isoTime,
  makeContestBundle,
  maxReasonLength,
  openEntries,
  reasonNote,
  refsOf,
  type Submission,
  sealedEntries,
  sharesNeeded,
  verifyContest,
} from '@scholar-swarm/sdk/contest'
import pLimit from 'p-limit'
import type { Address, Hex } from 'viem'
import type { Consent } from '../chain/consent.ts'
import { loadConfig } from '../config/config.ts'
import { homeFolder } from '../home/folders.ts'
import { openMembership } from '../network/membership.ts'
import { activate } from './activation.ts'
import type { Draft } from './draft.ts'
import { type EmbeddedOptions, openEmbeddedVenue } from './embedded.ts'
import { enter } from './entering.ts'
import { type Following, follow } from './following.ts'
import { openNetworkVenue } from './network.ts'
import type { Venue } from './venue.ts'

const maxListed = 500

type Call = { signal: AbortSignal }
/** `as` names one of the home's entrants. */
type As = { as?: string }

class UnknownContestError extends InputError {
  override readonly name = 'Contest.UnknownContestError'
}

/** The contract's refusals that are about what was asked of it, and not about the chain. */
const badRequest =
  /^Chain\.(?:BadWindow|KeyReused|Not(?:Reviewer|Entrant|Invited|UnderAppeal)|WrongPhase|RateLimited|TooLittleReputation|Already(?:Entered|Appealed)|TooManyDecisions)$/

function asInputError(error: unknown): never {
  if (!(error instanceof SwarmError) || !badRequest.test(error.name)) throw error
  throw Object.assign(new InputError(error.message, error), { name: error.name })
}

/** A researcher enters with its own key, which has its record. Any other name is a key for entering alone. */
function entrantKey(name?: string): string {
  if (name === undefined) return 'entrant'
  if (!/^[a-z\d][a-z\d-]{0,49}$/.test(name))
    throw new InputError(`An entrant cannot be called "${name}".`, {
      fix: 'Give up to 50 small letters, digits and dashes.',
    })
  return /^researcher(-|$)/.test(name) ? name : `entrant-${name}`
}

export type Contests = ReturnType<typeof contestsAt>

/** Entries are numbered from 1 here. An `id` may be cut short, as long as it names one contest. */
export function contestsAt(venue: Venue, warn: (message: string) => void) {
  const { reader, token, playMoney } = venue
  // One at a time, so that each check of funds sees the escrow before it.
  const inTurn = pLimit(1)
  const tokenAt = (address: Address, signal: AbortSignal) =>
    address === token.address ? token : venue.tokenAt(address, signal)

  async function find(id: string, signal: AbortSignal) {
    const prefix: Hex = `0x${id.trim().toLowerCase().replace(/^0x/, '')}`
    const ids = /^0x[\da-f]{64}$/.test(prefix)
      ? [prefix]
      : (await reader.contests({}, { signal })).flatMap((contest) =>
          prefix !== '0x' && contest.id.startsWith(prefix) ? contest.id : [],
        )
    if (ids.length > 1)
      throw new InputError(`${ids.length} contests begin with ${prefix}.`, { fix: 'Give more of the id.' })
    const record = ids[0] && (await reader.record(ids[0], { signal }))
    if (!record)
      throw new UnknownContestError(`There is no contest "${id.slice(0, 70)}".`, {
        fix: 'See `scholar-swarm contest list`.',
      })
    const conditions = conditionsOf(reader.network, record)
    if (conditions) return { record, conditions }
    throw new UnknownContestError(
      'The published conditions of that contest are not those that its contract enforces.',
      {
        fix: 'Do not enter it. If a later release activated it, upgrade Scholar Swarm.',
      },
    )
  }

  async function dossierOf(id: string, signal: AbortSignal): Promise<Dossier> {
    const { record, conditions } = await find(id, signal)
    const documents = await fetchDocuments(
      venue.storeOf(record.terms.judges),
      isJudged(record) ? refsOf(record) : [],
      signal,
    )
    const network = homeOf(reader.network, record) ?? reader.network
    return { network, record, conditions, documents, token: await tokenAt(conditions.token, signal) }
  }

  const result = async (id: string, { signal }: Call): Promise<ContestResult> =>
    buildResult(await dossierOf(id, signal))
  const bundle = async (id: string, { signal }: Call): Promise<{ result: ContestResult; bundle: Bundle }> =>
    makeContestBundle(venue.signer('publisher').wallet, await dossierOf(id, signal))

  function correctionOf({ entries }: ContestRecord, number: number, reason: string) {
    if (!entries[number - 1])
      throw new InputError(`The contest has no entry ${number}.`, { fix: 'See `contest show`.' })
    const text = reason.trim().toWellFormed()
    if (text.length === 0 || text.length > maxReasonLength)
      throw new InputError(`A reason must have from 1 to ${maxReasonLength} characters.`, {
        fix: 'Give one. It will be published.',
      })
    return { entry: number - 1, note: reasonNote(text) }
  }

  return {
    token,
    playMoney,
    result,
    /** Signed with this home's publisher key. */
    bundle,

    /** What `verify` would find in that bundle. */
    audit: async (id: string, call: Call) =>
      verifyContest((await bundle(id, call)).bundle, async (_, contest, address) => ({
        record: await reader.record(contest, call),
        token: await tokenAt(address, call.signal),
      })),

    /** The home's keys, for conditions that are to name them. */
    addresses: ({ as }: As = {}) => ({
      publisher: venue.signer('publisher').wallet.address,
      reviewer: venue.signer('reviewer').wallet.address,
      entrant: venue.signer(entrantKey(as)).wallet.address,
    }),

    /** The latest on the chain, whoever published them, oldest first. */
    async list({ publisher, signal }: Call & { publisher?: Address }): Promise<ContestSummary[]> {
      const all = (await reader.contests({ publisher }, { signal })).slice(-maxListed)
      const summaries = await pLimit(8).map(all, async (contest) => {
        const conditions = conditionsOf(reader.network, contest)
        // Anyone can offer prizes in a token that they made up.
        if (conditions?.token !== token.address) return []
        const { phase, endsAt } = await reader.status(contest.terms, { signal })
        const { title, prizes, window } = conditions
        const phaseEndsAt = endsAt > 0 ? isoTime(endsAt) : undefined
        return {
          contest: contest.id,
          title,
          publisher: conditions.publisher,
          phase,
          phaseEndsAt,
          prizes,
          token,
          closes: window.closes,
        }
      })
      return summaries.flat()
    },

    /** `isNew` is false if this very draft is taking entries already. */
    async activate(draft: Draft, call: Call): Promise<{ result: ContestResult; isNew: boolean }> {
      const { id, terms, isNew } = await inTurn(activate, venue, draft, call.signal).catch(asInputError)
      const problems = await venue.notify({ id, terms }, undefined, call.signal).catch((error) => [error.message])
      if (problems.length > 0)
        warn(`Some judges have yet to hear of it. Each entry tells them again.\n${problems.join('\n')}`)
      return { result: await result(id, call), isNew }
    },

    async enter(id: string, submission: Submission, { as, signal }: As & Call) {
      const name = entrantKey(as)
      return enter(venue, submission, { ...(await find(id, signal)), name, signal }).catch(asInputError)
    },

    /** Opens the entries with the judges' shares, for a publisher that scores them or a reviewer that hears an appeal. */
    async entries(id: string, { signal }: Call) {
      const { record } = await find(id, signal)
      const { phase, terms, entries } = record
      if (phase === 'upcoming' || phase === 'entering')
        throw new InputError('The entries are sealed until the window closes.', {
          fix: `Try again at ${isoTime(terms.closesAt)}.`,
        })
      if (phase === 'settled') {
        // The judges have let go of their shares, and the report has the entries.
        const published = (await result(record.id, { signal })).entries
        return published.map(({ number, entrant, content }) => ({
          number,
          entrant,
          title: content?.title,
          text: content?.text,
        }))
      }
      const shares = await venue.shares(record, signal)
      if (shares.filter(Boolean).length < sharesNeeded(terms.judges.length))
        throw new SwarmError('Too few judges are online to open the entries.', { fix: 'Try again later.' })
      const opened = await openEntries(record, await sealedEntries(venue.storeOf(terms.judges), record, signal), shares)
      return entries.map(({ entrant }, at) => ({ number: at + 1, entrant, ...opened[at]?.submission }))
    },

    /** Freezes the register, has the entries judged and pays the prizes, each when it is due. */
    async follow(id: string, following: Following) {
      const found = await find(id, following.signal)
      await follow(venue, { ...found, warn }, following)
      return bundle(found.record.id, following)
    },

    /** About the entrant's own entry, unless another is named. */
    async appeal(id: string, { entry, reason, as, signal }: { entry?: number; reason: string } & As & Call) {
      const { record } = await find(id, signal)
      const name = entrantKey(as)
      const { wallet, ledger } = venue.signer(name)
      const own = record.entries.findIndex(({ entrant }) => entrant === wallet.address) + 1
      if (own === 0)
        throw new InputError(`${wallet.address} has no entry in this contest.`, {
          fix: 'Give the --as that the entry was made with.',
        })
      const correction = correctionOf(record, entry ?? own, reason)
      await venue.provide(name, { spending: 'gas to appeal' }, signal)
      await ledger.appeal(record.terms, correction.entry, correction.note, { signal }).catch(asInputError)
      return result(record.id, { signal })
    },

    /** The reviewer's only power. To reinstate an entry that stands, or disqualify one that does not, turns an appeal down. */
    async decide(
      id: string,
      { type, entry, reason, signal }: { type: 'disqualify' | 'reinstate'; entry: number; reason: string } & Call,
    ) {
      const { record } = await find(id, signal)
      const { wallet, ledger } = venue.signer('reviewer')
      if (wallet.address !== record.terms.reviewer)
        throw new InputError(`The contest's reviewer is ${record.terms.reviewer}, which is not this home's.`, {
          fix: "Run this in the reviewer's home.",
        })
      const correction = correctionOf(record, entry, reason)
      await venue.provide('reviewer', { spending: 'gas to publish the decision' }, signal)
      await ledger.decide(record.terms, { type, ...correction }, { signal }).catch(asInputError)
      return result(record.id, { signal })
    },
  }
}

/** The contests of this home's network, or else of its embedded swarm. All that it starts is put on `stack`. */
export async function openContests(
  stack: AsyncDisposableStack,
  options: EmbeddedOptions & Call & { consent?: Consent },
): Promise<Contests> {
  const config = await loadConfig()
  const venue = config.network
    ? await openNetworkVenue(stack, { ...options, member: await openMembership(config) })
    : await openEmbeddedVenue(stack, { ...options, home: homeFolder(), config })
  return contestsAt(venue, options.screen.warn)
}
