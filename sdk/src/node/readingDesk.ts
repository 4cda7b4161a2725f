import type { Address } from 'viem'
import type { z } from 'zod'
import { messageOf, SwarmError } from '../errors.ts'
import type { Hit, Passage, PassageRef } from '../evidence/source.ts'
import { backoffMs, pause, within } from '../ports/clock.ts'
import type { SearchOptions, Tools } from '../ports/library.ts'
import type { ToolChannel } from '../ports/mesh.ts'
import type { Docket } from '../protocol/docket.ts'
import { maxPassagesPerSeal, type Seal } from '../protocol/seal.ts'
import type { Host } from './host.ts'
import { maxQueryLength, maxReadRefs, readTool, searchTool } from './libraryTools.ts'

const callMs = 90_000
/** Enough to ride out a librarian's restart: about six seconds in all. */
const tries = 7

export class LibrarianDownError extends SwarmError {
  override readonly name = 'Librarian.DownError'
  constructor(cause: unknown) {
    super(`No librarian answered: ${messageOf(cause)}`, {
      fix: 'The librarian must stay online until the bounty ends.',
      cause,
    })
  }
}

export function refOf({ source, index }: Passage): PassageRef {
  return { source: source.id, index }
}

export function keyOf({ source, index }: PassageRef): string {
  return `${index}/${source}`
}

/** One job's access to the bounty's librarians. It keeps what they served, with their seals. */
export class ReadingDesk implements Tools {
  readonly served = new Map<string, { passage: Passage; seal: Seal }>()
  readonly #host: Host
  readonly #channel: ToolChannel
  readonly #docket: Docket
  readonly #signal: AbortSignal

  constructor(host: Host, channel: ToolChannel, docket: Docket, signal: AbortSignal) {
    this.#host = host
    this.#channel = channel
    this.#docket = docket
    this.#signal = signal
  }

  // Arrow functions, so that a role can take them out of `tools`.
  search = async (query: string, { limit = 10, source }: SearchOptions = {}): Promise<Hit[]> => {
    const input = {
      query: query.slice(0, maxQueryLength),
      limit: Math.max(1, Math.min(Math.floor(limit), maxPassagesPerSeal)),
      source,
    }
    const lists = await this.#fromAll((librarian) => this.#call(librarian, searchTool, input, tries))
    // Scores of different librarians cannot be compared, so their hits take turns.
    const merged = lists.flatMap((hits) => hits.map((hit, place) => ({ hit, place }))).sort((a, b) => a.place - b.place)
    return distinct(merged.map(({ hit }) => hit)).slice(0, input.limit)
  }

  read = async (refs: readonly PassageRef[]): Promise<Passage[]> => {
    if (refs.length > maxReadRefs) throw new RangeError(`At most ${maxReadRefs} passages can be read at a time.`)
    return refs.length === 0
      ? []
      : distinct((await this.#fromAll((librarian) => this.readFrom(librarian, refs, tries))).flat())
  }

  readFrom(librarian: Address, refs: readonly PassageRef[], attempts: number): Promise<Passage[]> {
    return this.#call(librarian, readTool, { passages: refs }, attempts)
  }

  async #fromAll<P>(ask: (librarian: Address) => Promise<P[]>): Promise<P[][]> {
    const replies = await Promise.allSettled(this.#docket.posting.body.librarians.map(ask))
    const lists = replies.flatMap((reply) => (reply.status === 'fulfilled' ? [reply.value] : []))
    this.#signal.throwIfAborted()
    if (lists.length === 0) throw new LibrarianDownError(replies.find((reply) => reply.status === 'rejected')?.reason)
    return lists
  }

  async #call<P extends Passage>(
    librarian: Address,
    tool: { name: string; output: z.ZodType<{ passages: P[]; seal: Seal }> },
    input: Record<string, unknown>,
    attempts: number,
  ): Promise<P[]> {
    const { roster, clock } = this.#host
    for (let attempt = 1; ; attempt++) {
      try {
        const peer = roster.get(librarian)?.peer
        if (!peer) throw new Error('Its card has not been seen.')
        const reply = await within({ clock, signal: this.#signal, limitMs: callMs }, (signal) =>
          this.#channel.call(peer, tool.name, { ...input, bounty: this.#docket.bounty }, { signal }),
        )
        const { passages, seal } = tool.output.parse(reply)
        for (const { source, index, text, heading, page } of passages) {
          const key = keyOf({ source: source.id, index })
          // The first reading stands, and a role cannot change it by changing what it was handed.
          if (!this.served.has(key))
            this.served.set(key, { passage: { source: { ...source }, index, text, heading, page }, seal })
        }
        return passages
      } catch (error) {
        // A `SwarmError` is the librarian's own answer, which asking again would not change.
        if (attempt >= attempts || error instanceof SwarmError || this.#signal.aborted) throw error
        await pause(clock, backoffMs(attempt), this.#signal)
      }
    }
  }
}

function distinct<P extends Passage>(passages: P[]): P[] {
  const seen = new Set<string>()
  return passages.filter((passage) => !seen.has(keyOf(refOf(passage))) && seen.add(keyOf(refOf(passage))))
}
