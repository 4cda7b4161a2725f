// Follows the gateway's bounties to their ends, and answers questions about them.
import { once } from 'node:events'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { archivedResult, archiveFolder, homeFolder } from '@scholar-swarm/host'
import type { BountyRecord, Records, Sources, Swarm } from '@scholar-swarm/host/service'
import { type BountyEvent, messageOf, type PostedBounty, type Result } from '@scholar-swarm/sdk'
import type { TimelineEntry } from '@scholar-swarm/sdk/api'
import type { Payments } from './payments.ts'
import { Refusal } from './refusal.ts'

type Context = { swarm: Swarm; records: Records; payments: Payments; warn(message: string): void; signal: AbortSignal }

export type Tracker = ReturnType<typeof trackerOf>

export function trackerOf({ swarm, records, payments, warn, signal }: Context) {
  const home = homeFolder()
  /** Bundles that cannot be read, or that were paid in another token. */
  const passedOver = new Set<string>()

  function end(record: BountyRecord, { status, settlement, agents, ask }: Result, atMs?: number): void {
    if (ask) record.shown.ask = { warnings: [], ...record.shown.ask, format: ask.format, status: ask.status }
    Object.assign(record.shown, { status, refund: settlement.refund, problem: undefined })
    record.outcome = { agents, payouts: settlement.payouts }
    records.tell(record, { type: 'ended', status, settlement }, atMs)
    records.save(record)
    void payments.repay()
  }

  function fail(record: BountyRecord, reason: string): void {
    Object.assign(record.shown, { status: 'failed', problem: reason })
    records.tell(record, { type: 'failed', reason })
    records.save(record)
    void payments.repay()
  }

  const listener = (record: BountyRecord) => (event: BountyEvent) => {
    if (!signal.aborted) records.tell(record, event)
  }

  /** A bounty that is cut short by the gateway stopping stays `running`, and is picked up at the next start. */
  function track(record: BountyRecord, { finished }: PostedBounty, sources?: Sources): void {
    finished
      .then(
        ({ result }) => signal.aborted || end(record, result),
        (error) => signal.aborted || fail(record, messageOf(error)),
      )
      .finally(() => sources?.close())
      .catch((error) => warn(messageOf(error)))
  }

  function adopt(id: string, known: BountyRecord | undefined): void {
    const result = archivedResult(home, id)
    if (!result) return
    const { question, settlement, agents } = result
    if (settlement.token.address !== swarm.token.address) return void passedOver.add(id)
    const postedAtMs = Math.floor(statSync(join(archiveFolder(home, id), 'manifest.json')).mtimeMs)
    const critics = agents.filter(({ role }) => role === 'critic').length
    const facts = { id, question, postedAtMs, critics, budget: settlement.budget, documents: [], search: [] }
    const shown = { ...facts, status: result.status, names: Object.fromEntries(swarm.names) }
    end(known ?? { key: id, shown, capped: false }, result, postedAtMs)
  }

  /** Takes in the reports that the home's other commands have collected. */
  function readArchive(): void {
    const folder = dirname(archiveFolder(home, 'any'))
    const byId = new Map(records.all().map((record) => [record.shown.id, record]))
    for (const id of existsSync(folder) ? readdirSync(folder) : []) {
      const known = byId.get(id)
      if (passedOver.has(id) || (known && known.shown.status !== 'failed')) continue
      try {
        adopt(id, known)
      } catch (error) {
        passedOver.add(id)
        warn(`The bundle of ${id} cannot be read: ${messageOf(error)}`)
      }
    }
  }

  /** Newest first. */
  function list(): BountyRecord[] {
    readArchive()
    const listed = records.all().filter(({ shown }) => shown.id !== '')
    return listed.sort((a, b) => b.shown.postedAtMs - a.shown.postedAtMs || (a.key < b.key ? -1 : 1))
  }

  function find(id: string): BountyRecord {
    const matches = ({ shown }: BountyRecord) => shown.id !== '' && shown.id === id.toLowerCase()
    const record = records.all().find(matches) ?? list().find(matches)
    if (record) return record
    throw new Refusal('NotFound', 'This node has no such bounty.', 'Check the id against the list of bounties.')
  }

  return {
    fail,
    listener,
    track,
    list,
    find,

    resume(record: BountyRecord, sources?: Sources): void {
      const posted = record.bounty && swarm.poster.follow(record.bounty, { onEvent: listener(record) })
      if (posted) {
        track(record, posted, sources)
        return
      }
      void sources?.close()
      const result = record.bounty && archivedResult(home, record.bounty)
      if (result) end(record, result)
      else if (record.shown.id === '') records.remove(record)
      else
        fail(
          record,
          'The gateway stopped, and could not pick the bounty up. `scholar-swarm bounties` shows what is in escrow.',
        )
    },

    result(id: string): Result {
      const { shown } = find(id)
      const result = archivedResult(home, shown.id)
      if (result) return result
      const fix = shown.problem ?? 'Follow its events until it ends.'
      throw new Refusal('NotFinished', 'This bounty has no report yet.', fix)
    },

    /** The entries after `after`, and then each as it happens, until the bounty ends or `until` aborts. */
    async *follow(record: BountyRecord, after: number, until: AbortSignal): AsyncGenerator<TimelineEntry> {
      const stop = AbortSignal.any([until, signal])
      for (let last = after; !signal.aborted; ) {
        const entries = records.timeline(record, last)
        yield* entries
        last = entries.at(-1)?.id ?? last
        if (entries.length > 0) continue
        if (record.shown.status !== 'running' || stop.aborted) return
        await once(records.news, record.key, { signal: stop }).catch(() => {})
      }
    },
  }
}
