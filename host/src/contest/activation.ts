import { keccak, type Token, type Wallet } from '@scholar-swarm/sdk'
import {
  type Conditions,
  conditionsOf,
  contestId,
  contestLimits,
  contestTermsProblem,
  freezeConditions,
  isoTime,
  secretOf,
  seedHash,
} from '@scholar-swarm/sdk/contest'
import { type Hex, size } from 'viem'
import { formatMoney, parseTokens } from '../text/values.ts'
import { ConditionsError, type Draft, isLength, secondsOf, thresholdBpsOf, wantsChat } from './draft.ts'
import type { Venue } from './venue.ts'

const refuse = (problem: string) => new ConditionsError('The draft', `\n  ${problem}`)

/** In base units, first place first. */
export function prizesOf({ prizes }: Draft, token: Omit<Token, 'address'>): bigint[] {
  const amounts = prizes.map((prize) => parseTokens('The prize', `${prize}`, token))
  if (amounts.some((amount, at) => amount === 0n || amount > (amounts[at - 1] ?? amount)))
    throw refuse('prizes: each must be more than zero, and no larger than the one before it')
  return amounts
}

export function windowOf({ window }: Draft, now: number): Conditions['window'] {
  const timeOf = (text: string, from: number) =>
    text === 'now' ? now : isLength(text) ? from + secondsOf(text) : Math.floor(Date.parse(text) / 1000)
  const opensAt = Math.max(now, timeOf(window.opens, now))
  const closesAt = timeOf(window.closes, opensAt)
  if (closesAt <= now) throw refuse(`window.closes: has passed. It is now ${isoTime(now)}`)
  if (closesAt <= opensAt) throw refuse('window.closes: must be later than window.opens')
  if (closesAt > now + contestLimits.windowSeconds) throw refuse('window.closes: must be within 365 days')
  return {
    opens: isoTime(opensAt),
    closes: isoTime(closesAt),
    stepSeconds: secondsOf(window.step),
    judgingSeconds: secondsOf(window.judging),
    correctionSeconds: secondsOf(window.corrections),
  }
}

/** The publisher's key makes the seed again when it is due, so there is no file to lose. */
export function seedOf(publisher: Wallet, { draft, window }: Pick<Conditions, 'draft' | 'window'>): Hex {
  return secretOf(publisher, ['seed', draft, window.opens, window.closes])
}

/** A draft that is active and still taking entries is not activated twice, so the call is safe to repeat. */
export async function activate(venue: Venue, draft: Draft, signal: AbortSignal) {
  const { token, reader } = venue
  const { wallet, ledger } = venue.signer('publisher')
  const publisher = wallet.address
  const draftHash = keccak(new TextEncoder().encode(JSON.stringify(draft)))
  for (const earlier of await reader.contests({ publisher }, { signal })) {
    if (conditionsOf(reader.network, earlier)?.draft !== draftHash) continue
    const { phase } = await reader.status(earlier.terms, { signal })
    if (phase === 'upcoming' || phase === 'entering') return { ...earlier, isNew: false }
  }

  const { title, problem, deliverable, rubric, mustNotWorsen, eligibility, decision } = draft
  const prizes = prizesOf(draft, token)
  const total = prizes.reduce((sum, prize) => sum + prize)
  windowOf(draft, await venue.now(signal))
  const panel = await venue.seat(draft.panel.judges, { publisher, wantsChat: wantsChat(draft) }, signal)
  const spending = `prizes of ${formatMoney(total, token)}, and gas`
  await venue.provide('publisher', { spending, tokens: total }, signal)

  // The time is read again, because consent can take any length of it.
  const window = windowOf(draft, await venue.now(signal))
  const invited = eligibility.entrants === 'anyone' ? [] : eligibility.entrants
  const { terms, note } = freezeConditions({
    ...{ version: 1, title, problem, deliverable, rubric, mustNotWorsen, window, publisher, panel },
    eligibility: {
      invited,
      maxEntries: eligibility.maxEntries ?? (invited.length || contestLimits.entries),
      minApproved: eligibility.minApproved,
      reason: eligibility.reason,
    },
    decision: {
      rule: decision.rule,
      quorum: decision.quorum,
      thresholdBps: thresholdBpsOf(draft),
      ranks: decision.ranks ?? Math.max(3, prizes.length),
      technicalScore: decision.technicalScore,
    },
    token: token.address,
    prizes: prizes.map(String),
    reviewer: draft.panel.reviewer === 'home' ? venue.signer('reviewer').wallet.address : draft.panel.reviewer,
    draft: draftHash,
    seedHash: seedHash(seedOf(wallet, { draft: draftHash, window })),
  })
  const fault = contestTermsProblem(terms)
  if (fault) throw refuse(fault)
  if (size(note) > contestLimits.noteBytes)
    throw refuse(
      `The conditions come to ${size(note)} bytes, and the chain takes ${contestLimits.noteBytes}. Shorten the texts.`,
    )
  await ledger.activate(terms, note, { signal })
  return { id: contestId(reader.network, terms), terms, isNew: true }
}
