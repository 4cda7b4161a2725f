// Takes a contest on from wherever it stands. All its state is on the chain, so this can be stopped and begun again.
import { setTimeout as sleep } from 'node:timers/promises'
import { InputError, messageOf } from '@scholar-swarm/sdk'
import { type Conditions, type ContestRecord, fetchDocuments, isJudged, refsOf } from '@scholar-swarm/sdk/contest'
import type { Address } from 'viem'
import { seedOf } from './activation.ts'
import type { Convened, Venue } from './venue.ts'

const remindMs = 15_000
const maxScore = 2 ** 32 - 1

export type Following = {
  /** The technical scores, in the order of entry. A publisher whose conditions promise them must give them, or none. */
  scores?: readonly number[] | 'none'
  /** If `false`, it stops where only time is waited for: in the window, and during the corrections. */
  wait?: boolean
  onPhase?(record: ContestRecord): void | Promise<void>
  signal: AbortSignal
}

function scoresFor({ id, entries }: ContestRecord, { decision }: Conditions, scores: Following['scores']) {
  if (scores === 'none' || (!scores && !decision.technicalScore)) return []
  if (!decision.technicalScore)
    throw new InputError('The conditions provide for no technical score.', { fix: 'Leave --scores out.' })
  if (
    scores?.length === entries.length &&
    scores.every((score) => Number.isInteger(score) && score >= 0 && score <= maxScore)
  )
    return scores
  throw new InputError(
    `The register needs a technical score, from 0 to ${maxScore}, for each of its ${entries.length} entries.`,
    {
      fix: `Read them with \`contest entries ${id.slice(0, 10)}\`. Then give --scores in the order of entry, as in 87,90,12, or --scores none.`,
    },
  )
}

export async function follow(
  venue: Venue,
  { record: first, conditions, warn }: { record: ContestRecord; conditions: Conditions; warn(message: string): void },
  { scores, wait = true, onPhase, signal }: Following,
): Promise<void> {
  const { id, terms } = first
  const { reader, pollMs } = venue
  const { wallet, ledger } = venue.signer('publisher')
  const isPublisher = wallet.address === terms.publisher
  let record = first
  let judges: Convened | undefined
  let unreached: readonly Address[] = terms.judges
  let remindedAtMs = 0
  let hasWarned = false

  /** The judges take these steps too, so a follower that cannot pay for one only has to wait. */
  async function offer(spending: string, send: () => Promise<void>): Promise<void> {
    try {
      await venue.provide('publisher', { spending }, signal)
      await send()
    } catch (error) {
      if (signal.aborted || !wait) throw error
      if (!hasWarned) warn(`${messageOf(error)} Waiting for someone else to send it.`)
      hasWarned = true
    }
  }

  async function freeze(): Promise<void> {
    if (isPublisher) {
      const filing = { scores: scoresFor(record, conditions, scores), seed: seedOf(wallet, conditions) }
      // Judging is timed from the freeze, so the judges are started first.
      judges ??= await venue.convene(record, signal)
      if (!judges) return
      await venue.provide('publisher', { spending: 'gas to freeze the register' }, signal)
      await ledger.freeze(terms, filing, { signal })
    } else if (!hasWarned && (await venue.now(signal)) >= record.endsAt) {
      await offer('gas to freeze the register', () => ledger.freeze(terms, undefined, { signal }))
    }
  }

  async function remindJudges(): Promise<void> {
    judges ??= await venue.convene(record, signal)
    judges?.lost?.throwIfAborted()
    if (!judges || unreached.length === 0 || Date.now() < remindedAtMs + remindMs) return
    remindedAtMs = Date.now()
    const replies = await judges.panel.notify(unreached, id, undefined, signal).catch(() => undefined)
    unreached = replies?.flatMap((reply) => ('problem' in reply ? reply.judge : [])) ?? unreached
  }

  /** Judges publish their reasons after the last commitment. This sees that they have, and then lets them go. */
  async function dismissJudges(): Promise<boolean> {
    const reasons = refsOf({ entries: [], ballots: record.ballots })
    const lacksReasons =
      judges ?? (await fetchDocuments(venue.storeOf(terms.judges), reasons, signal)).size < reasons.length
    if (lacksReasons) {
      judges ??= await venue.convene(record, signal)
      if (!judges) return false
      await judges.panel.notify(terms.judges, id, undefined, signal).catch(() => signal.throwIfAborted())
    }
    await judges?.[Symbol.asyncDispose]()
    judges = undefined
    return true
  }

  if (Array.isArray(scores) && (!isPublisher || record.register))
    warn(
      `The scores are not used: ${isPublisher ? 'the register is frozen already' : 'only the publisher can give them'}.`,
    )
  try {
    await onPhase?.(record)
    for (let areDismissed = false; ; ) {
      const { phase } = record
      const isSlow = ['upcoming', 'entering', 'corrections', 'appeals'].includes(phase)
      while (isJudged(record) && !areDismissed) {
        areDismissed = await dismissJudges()
        if (!areDismissed) await sleep(pollMs, undefined, { signal })
      }
      if (phase === 'settled' || (isSlow && !wait)) return
      if (phase === 'registering') await freeze()
      else if (phase === 'payable') await offer('gas to pay the prizes', () => ledger.settle(terms, { signal }))
      else if (!isSlow) await remindJudges()

      if ((await reader.status(terms, { signal })).phase === phase) {
        await sleep(pollMs * (isSlow ? 5 : 1), undefined, { signal })
        continue
      }
      record = (await reader.record(id, { signal })) ?? record
      hasWarned = false
      await onPhase?.(record)
    }
  } finally {
    await judges?.[Symbol.asyncDispose]()
  }
}
