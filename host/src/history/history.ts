// What has happened in a home, whichever command, gateway or program it happened through.

import { EventEmitter, once } from 'node:events'
import { join } from 'node:path'
import type { BountyEvent, Result } from '@scholar-swarm/sdk'
import type { ApiBounty, TimelineEntry } from '@scholar-swarm/sdk/api'
import { archivedResult } from '../home/archive.ts'
import { shortId } from '../text/values.ts'
import { followersIn } from './followers.ts'
import { moveGatewayRecords } from './gatewayRecords.ts'
import { type BountyRecord, openRecords } from './records.ts'

/** How often to look for what another command has written. */
export const pollMs = 250

type Options = {
  home: string
  /** Names the chain and its contracts. */
  scope: string
  durable: boolean
}

export const gatewaysFolder = (home: string, scope: string) => join(home, 'gateway', scope)

export type History = ReturnType<typeof openHistory>

export function openHistory(stack: AsyncDisposableStack, { home, scope, durable }: Options) {
  const folder = join(home, 'history', scope)
  const records = stack.use(openRecords(join(folder, 'records.sqlite'), { durable }))
  moveGatewayRecords(gatewaysFolder(home, scope), records)
  const followers = followersIn(stack, join(folder, 'followers'), records)
  /** Emits a record's key whenever this command adds to its timeline, and `ended` after the last entry. */
  const news = new EventEmitter().setMaxListeners(0)

  function close(
    known: BountyRecord,
    last: TimelineEntry['event'],
    change: (record: BountyRecord) => void,
    atMs?: number,
  ) {
    const record = records.update(known, (current) => {
      change(current)
      current.shown.waiting = undefined
      records.tell(current, last, atMs)
    })
    for (const name of [record.key, 'ended']) news.emit(name)
    return record
  }

  function end(
    known: BountyRecord,
    { status, question, settlement, agents, ask, unread, unconfirmed, stopped }: Result,
    atMs?: number,
  ): BountyRecord {
    const change = (record: BountyRecord) => {
      const { shown } = record
      if (ask) shown.ask = { warnings: [], ...shown.ask, format: ask.format, status: ask.status, cause: ask.cause }
      Object.assign(shown, {
        status,
        question,
        unread,
        unconfirmed,
        stopped,
        refund: settlement.refund,
        problem: undefined,
      })
      record.outcome = { agents, payouts: settlement.payouts }
    }
    return close(known, { type: 'ended', status, settlement }, change, atMs)
  }

  /** A bundle that cannot be read is reported to whoever asks for it, and must not spoil a list. */
  function readableResult(bounty: string): Result | undefined {
    try {
      return archivedResult(home, bounty)
    } catch {
      return undefined
    }
  }

  /** A poster finishes all the bounties in its journal, also those that nobody has asked it to follow. */
  function collected(record: BountyRecord): BountyRecord {
    if (record.outcome || !record.bounty || followers.isFollowed(record)) return record
    const result = readableResult(record.bounty)
    return result ? end(record, result) : record
  }

  function show(record: BountyRecord): ApiBounty {
    const { shown, gateway } = record
    if (shown.status !== 'running' || followers.isFollowed(record)) return shown
    const command = `scholar-swarm bounties follow ${shortId(shown.id)}`
    const problem = `No command is following it. To go on with it, ${gateway ? `start \`${gateway.replace(/-\d+$/, '')}\` again, or ` : ''}run: ${command}`
    return { ...shown, status: 'failed', unfinished: true, problem, waiting: undefined }
  }

  return {
    records,
    readableResult,
    end,
    /** A bounty that nobody follows is shown as failed, so that no caller waits for it. */
    show,
    onEnd: (listener: () => void) => void news.on('ended', listener),

    /** Newest first. */
    list: (): BountyRecord[] =>
      records
        .listed()
        .map(collected)
        .sort((a, b) => b.shown.postedAtMs - a.shown.postedAtMs || (a.key < b.key ? -1 : 1)),

    find(id: string): BountyRecord | undefined {
      const record = records.byId(id)
      return record && collected(record)
    },

    /** Adds a bounty that this command is about to post. */
    begin(record: BountyRecord): BountyRecord {
      const begun = { ...record, follower: followers.own() }
      records.save(begun)
      return begun
    },

    /** Makes this command a bounty's follower, unless it has one. */
    claim(known: BountyRecord): boolean {
      const follower = followers.own()
      return records.atomically(() => {
        const record = records.byKey(known.key) ?? known
        if (followers.isFollowed(record)) return false
        records.save({ ...record, follower })
        return true
      })
    },

    tell(record: BountyRecord, event: BountyEvent): void {
      records.tell(record, event)
      news.emit(record.key)
    },

    fail: (known: BountyRecord, reason: string): BountyRecord =>
      close(known, { type: 'failed', reason }, ({ shown }) =>
        Object.assign(shown, { status: 'failed', problem: reason }),
      ),

    /** The entries after `after`, and then each as it happens, until the bounty ends or loses its follower, or `until` aborts. */
    async *timeline(known: BountyRecord, after: number, until: AbortSignal): AsyncGenerator<TimelineEntry> {
      for (let last = after; !stack.disposed; ) {
        // The status is read first, so that an end that comes in between is not missed.
        const { status, unfinished, problem = '' } = show(collected(records.byKey(known.key) ?? known))
        const entries = records.timeline(known, last)
        yield* entries
        last = entries.at(-1)?.id ?? last
        if (entries.length > 0) continue
        if (unfinished) yield { id: last + 1, atMs: Date.now(), event: { type: 'failed', reason: problem } }
        if (status !== 'running' || until.aborted) return
        const look = new AbortController()
        using _timer = setTimeout(() => look.abort(), pollMs)
        await once(news, known.key, { signal: AbortSignal.any([until, look.signal]) }).catch(() => {})
      }
    },
  }
}
