// What the researchers of one bounty tell each other: where they have searched and what is worth reading. No claims.
import type { Address, Hex } from 'viem'
import { z } from 'zod'
import { type PassageRef, passageRefSchema } from '../evidence/source.ts'
import { within } from '../ports/clock.ts'
import type { SearchOptions } from '../ports/library.ts'
import { packArtifact } from '../protocol/artifact.ts'
import type { Docket } from '../protocol/docket.ts'
import { hashSchema } from '../protocol/fields.ts'
import { isGenuineSearch, type SearchRecord, searchRecordSchema } from '../protocol/searchRecord.ts'
import type { Memory } from '../roles/roles.ts'
import type { Host } from './host.ts'
import type { Runtime } from './runtime.ts'
import { PeerRefusedError, send, serve } from './wire.ts'

/** Of each researcher. */
const most = { searches: 128, leads: 64 }
const searchesPerNote = 8
const noteMs = 10_000

export const note = {
  name: 'memory',
  request: z.object({
    bounty: hashSchema,
    searches: z.array(searchRecordSchema).min(1).max(searchesPerNote),
    leads: z.array(passageRefSchema).max(most.leads),
  }),
  reply: z.object({}),
}

type Search = Pick<SearchRecord, 'librarian' | 'query' | 'limit' | 'source' | 'sources' | 'only'>
type Share = { searches: SearchRecord[]; leads: PassageRef[] }
type Colleague = Share & { told: { searches: number; leads: number }; busy: boolean }

/** Is given this node's share of a bounty's memory whenever that grows, encrypted if the bounty is private. */
export type MemoryMirror = (bounty: Hex, bytes: Uint8Array) => void

const samePlace = (a: PassageRef, b: PassageRef) => a.source === b.source && a.index === b.index
const sameScope = (a: SearchOptions, b: SearchOptions) =>
  a.source === b.source && a.only === b.only && JSON.stringify(a.sources) === JSON.stringify(b.sources)

/** Nothing waits for it and it is not journalled: to lose any of it costs only a search. */
export class WorkingMemory {
  readonly #host: Host
  readonly #docket: Docket
  readonly #mirror: MemoryMirror | undefined
  readonly #own: Share = { searches: [], leads: [] }
  readonly #colleagues = new Map<Address, Colleague>()

  constructor(host: Host, docket: Docket, mirror?: MemoryMirror) {
    this.#host = host
    this.#docket = docket
    this.#mirror = mirror
  }

  readonly forRole: Memory = {
    sources: () => [...new Set(this.#searches().flatMap(({ hits }) => hits.map(({ source }) => source)))],
    leads: () => structuredClone([...this.#colleagues.values()].flatMap(({ leads }) => leads)),
    suggest: (passages) => {
      const { leads } = this.#own
      for (const lead of z.array(passageRefSchema).parse(passages))
        if (leads.length < most.leads && !leads.some((other) => samePlace(other, lead))) leads.push(lead)
      this.#spread()
    },
  }

  /** Where the same search has led before. One that found nothing may have met an outage, and is worth repeating. */
  recall({ librarian, query, limit, ...scope }: Search): SearchRecord['hits'] | undefined {
    const isSame = (other: SearchRecord) =>
      other.librarian === librarian && other.query === query && other.limit >= limit && sameScope(other, scope)
    return this.#searches()
      .find((other) => isSame(other) && other.hits.length > 0)
      ?.hits.slice(0, limit)
  }

  /** Takes a search of this node's own, and the researchers that the librarian knows to be hired. */
  remember(record: SearchRecord, hired: readonly Address[]): void {
    // Colleagues would refuse every note that held it.
    if (!isGenuineSearch(this.#docket, record)) return
    for (const address of hired) if (address !== this.#host.self.address) this.#colleague(address)
    if (this.#own.searches.length < most.searches) this.#own.searches.push(record)
    this.#spread()
  }

  /** Says whether the note is from a researcher that a librarian has served for this bounty. */
  hear({ searches, leads }: Share, peer: string): boolean {
    const reader = searches[0]?.reader
    if (!reader || this.#host.roster.get(reader)?.peer.id !== peer) return false
    if (!searches.every((record) => record.reader === reader && isGenuineSearch(this.#docket, record))) return false
    const colleague = this.#colleague(reader)
    const news = searches.filter(({ signature }) => !colleague.searches.some((known) => known.signature === signature))
    colleague.searches = [...colleague.searches, ...news].slice(0, most.searches)
    colleague.leads = leads
    // It may have been hired since this node last searched.
    void this.#tell(reader, colleague)
    return true
  }

  #searches(): SearchRecord[] {
    return [this.#own, ...this.#colleagues.values()].flatMap(({ searches }) => searches)
  }

  #colleague(address: Address): Colleague {
    const known = this.#colleagues.get(address)
    const colleague = known ?? { searches: [], leads: [], told: { searches: 0, leads: 0 }, busy: false }
    this.#colleagues.set(address, colleague)
    return colleague
  }

  #spread(): void {
    for (const [address, colleague] of this.#colleagues) void this.#tell(address, colleague)
    this.#mirror?.(this.#docket.bounty, packArtifact(this.#own, this.#docket.key).stored)
  }

  async #tell(address: Address, colleague: Colleague): Promise<void> {
    const { roster, mesh, clock, signal } = this.#host
    const { searches, leads } = this.#own
    const { told } = colleague
    const peer = roster.get(address)?.peer
    if (!peer || colleague.busy || searches.length === 0) return
    colleague.busy = true
    try {
      while (told.searches < searches.length || told.leads < leads.length) {
        // Every note has a search, because that is what shows its sender to be hired.
        const first = Math.min(told.searches, searches.length - 1)
        const news = { searches: searches.slice(first, first + searchesPerNote), leads: [...leads] }
        await within({ clock, signal, limitMs: noteMs }, (limited) =>
          send(mesh, peer, note, { bounty: this.#docket.bounty, ...news }, limited),
        )
        Object.assign(told, { searches: first + news.searches.length, leads: news.leads.length })
      }
    } catch {
      // It is told with the next news.
    } finally {
      colleague.busy = false
    }
  }
}

/** Has a researcher's node listen to its colleagues, and gives each bounty's memory. */
export function shareMemory({ host, sessions }: Runtime, mirror?: MemoryMirror): (docket: Docket) => WorkingMemory {
  const memories = new WeakMap<Docket, WorkingMemory>()
  function memoryOf(docket: Docket): WorkingMemory {
    const memory = memories.get(docket) ?? new WorkingMemory(host, docket, mirror)
    memories.set(docket, memory)
    return memory
  }
  serve(host.mesh, note, async (share, from) => {
    const session = sessions.get(share.bounty)
    if (session && !session.isOver && memoryOf(session.docket).hear(share, from)) return {}
    throw new PeerRefusedError('Only the researchers hired for an open bounty share its working memory.')
  })
  return memoryOf
}
