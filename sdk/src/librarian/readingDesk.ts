import type { Address } from 'viem'
import type { z } from 'zod'
import { messageOf, SwarmError } from '../errors.ts'
import { type RowQuery, rowQuerySchema } from '../evidence/figure.ts'
import {
  allowsUrl,
  type DomainRules,
  type Hit,
  type Passage,
  type PassageRef,
  type Source,
} from '../evidence/source.ts'
import { pause, within } from '../ports/clock.ts'
import type { Outline, RowsResult, SearchOptions, Tools } from '../ports/library.ts'
import { BudgetSpentError, type ToolChannel, ToolRefusalError } from '../ports/mesh.ts'
import { briskBackoff, retrying } from '../ports/retry.ts'
import type { Docket } from '../protocol/docket.ts'
import { maxPassagesPerSeal, type ServedSeal } from '../protocol/seal.ts'
import { maxQueryLength, maxScopeSources, placesOf } from '../protocol/searchRecord.ts'
import type { Host } from '../runtime/host.ts'
import type { WorkingMemory } from '../runtime/workingMemory.ts'
import { checkedTools } from './checkedTools.ts'
import {
  maxReadRefs,
  notHired,
  outlineTool,
  readTool,
  rowsTool,
  searchTool,
  sectionTool,
  sourcesTool,
} from './libraryTools.ts'
import { RowQueryError } from './rowFilter.ts'

const callMs = 90_000
/** For each librarian: about six seconds in all. */
const tries = 7
/** How long a job that insists goes on when no librarian answers. By then its node has noticed a poster that is away. */
const outageMs = 60_000
const roundPauseMs = 1000

export class LibrarianDownError extends SwarmError {
  override readonly name = 'Librarian.DownError'
  constructor(cause: unknown) {
    super(`No librarian answered: ${messageOf(cause)}`, {
      fix: 'Check that the librarian is running, and can be reached.',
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
  readonly served = new Map<string, { passage: Passage; seal: ServedSeal }>()
  readonly #host: Host
  readonly #channel: ToolChannel
  readonly #docket: Docket
  readonly #signal: AbortSignal
  readonly #memory: WorkingMemory | undefined
  readonly #domains: DomainRules
  /** How much longer the job may wait for librarians. Calls that overlap are counted once. */
  #patienceMs: number
  #countedUntilMs = 0
  readonly #outageMs: number
  #downSinceMs: number | undefined

  constructor(
    host: Host,
    channel: ToolChannel,
    docket: Docket,
    {
      signal,
      domains,
      dueAtMs,
      memory,
      insists,
    }: { signal: AbortSignal; domains: DomainRules; dueAtMs: number; memory?: WorkingMemory; insists?: boolean },
  ) {
    this.#memory = memory
    this.#domains = domains
    // A slow librarian must not use up the job's time, or the worker would be marked for it.
    this.#patienceMs = (dueAtMs - host.clock.nowMs()) / 2
    this.#outageMs = insists ? Math.min(outageMs, this.#patienceMs) : 0
    this.#host = host
    this.#channel = channel
    this.#docket = docket
    this.#signal = signal
  }

  // Arrow functions, so that a role can take them out of `tools`.
  search = async (query: string, { limit = 10, source, sources, only }: SearchOptions = {}): Promise<Hit[]> => {
    const input = {
      query: query.slice(0, maxQueryLength),
      limit: Math.max(1, Math.min(Math.floor(limit), maxPassagesPerSeal)),
      source,
      sources: sources && [...sources],
      only,
    }
    const lists = await this.#fromAll((librarian) => this.#searchAt(librarian, input))
    // Scores of different librarians cannot be compared, so their hits take turns.
    const merged = lists.flatMap((hits) => hits.map((hit, place) => ({ hit, place }))).sort((a, b) => a.place - b.place)
    return distinct(merged.map(({ hit }) => hit)).slice(0, input.limit)
  }

  read = async (refs: readonly PassageRef[]): Promise<Passage[]> => {
    return refs.length === 0
      ? []
      : distinct((await this.#fromAll((librarian) => this.readFrom(librarian, refs, tries))).flat())
  }

  sources = async (question: string): Promise<Source[]> => {
    const input = { question: question.slice(0, maxQueryLength) }
    const replies = await this.#fromAll((librarian) => this.#ask(librarian, sourcesTool, input, tries))
    const found = replies.flatMap(({ sources }) => sources).filter((source) => this.#admits(source))
    return found.filter(({ id }, at) => found.findIndex((other) => other.id === id) === at).slice(0, maxScopeSources)
  }

  outline = async (source: string): Promise<Outline | undefined> => {
    const replies = await this.#fromAll((librarian) => this.#ask(librarian, outlineTool, { source }, tries))
    return replies.find(({ outline }) => outline && this.#admits(outline.source))?.outline
  }

  section = async ({ source, index }: PassageRef): Promise<Passage[]> => {
    const input = { passage: { source, index } }
    const replies = await this.#fromAll((librarian) => this.#call(librarian, sectionTool, input, tries))
    return replies.find(({ passages }) => passages.length > 0)?.passages ?? []
  }

  rows = async (query: RowQuery): Promise<RowsResult | undefined> => {
    const input = { query: rowQuerySchema.parse(query) }
    const replies = await this.#fromAll((librarian) => this.#call(librarian, rowsTool, input, tries))
    for (const { found, refusal, passages } of replies) {
      if (refusal) throw new RowQueryError(refusal.message, refusal)
      if (found && passages.length > 0) return { ...found, passages }
    }
    return undefined
  }

  /** What a role is given. */
  get tools(): Tools {
    return checkedTools(this)
  }

  async readFrom(librarian: Address, refs: readonly PassageRef[], attempts: number): Promise<Passage[]> {
    return (await this.#call(librarian, readTool, { passages: refs }, attempts)).passages
  }

  /** A search that has been made before is only read back, which is free and puts this reader's name on the seal. */
  async #searchAt(librarian: Address, input: Omit<z.infer<typeof searchTool.input>, 'bounty'>): Promise<Hit[]> {
    const places = this.#memory?.recall({ librarian, ...input })
    if (places && places.length <= maxReadRefs) {
      const refs = places.map(({ source, index }) => ({ source, index }))
      const read = new Map((await this.readFrom(librarian, refs, tries)).map((each) => [keyOf(refOf(each)), each]))
      const hits = places.flatMap((place) => {
        const passage = read.get(keyOf(place))
        return passage ? [{ ...passage, score: place.score }] : []
      })
      if (hits.length === places.length) return hits
    }
    try {
      const { passages, sharing } = await this.#call(librarian, searchTool, input, tries)
      const search = { librarian, reader: this.#host.self.address, ...input, hits: placesOf(passages) }
      if (sharing) this.#memory?.remember({ ...search, signature: sharing.signature }, sharing.hired)
      return passages
    } catch (error) {
      // A planner is named without being asked what it would pay, so one that buys no searches plans without them.
      const isUnpaid = error instanceof ToolRefusalError && this.#docket.terms.planner === this.#host.self.address
      if (!isUnpaid && !(error instanceof BudgetSpentError)) throw error
      this.#host.log.warn({ bounty: this.#docket.bounty, cause: error.message, err: error }, 'left a search out')
      return []
    }
  }

  async #fromAll<Reply>(ask: (librarian: Address) => Promise<Reply>): Promise<Reply[]> {
    const { clock } = this.#host
    for (;;) {
      const startedAtMs = clock.nowMs()
      const replies = await Promise.allSettled(this.#docket.posting.body.librarians.map(ask))
      const lists = replies.flatMap((reply) => (reply.status === 'fulfilled' ? [reply.value] : []))
      this.#signal.throwIfAborted()
      this.#downSinceMs = lists.length > 0 ? undefined : (this.#downSinceMs ?? startedAtMs)
      if (this.#downSinceMs === undefined) return lists
      const errors = replies.flatMap((reply) => (reply.status === 'rejected' ? [reply.reason] : []))
      const mayPass = errors.some((error) => !(error instanceof SwarmError) || error.message === notHired)
      const isLate = this.#patienceMs <= 0 || clock.nowMs() >= this.#downSinceMs + this.#outageMs
      if (!mayPass || isLate) throw new LibrarianDownError(errors[0])
      await pause(clock, roundPauseMs, this.#signal)
    }
  }

  async #waitFor(call: (signal: AbortSignal) => Promise<unknown>): Promise<unknown> {
    const { clock } = this.#host
    const startedAtMs = clock.nowMs()
    try {
      return await within({ clock, signal: this.#signal, limitMs: Math.min(callMs, this.#patienceMs) }, call)
    } finally {
      this.#patienceMs -= clock.nowMs() - Math.max(startedAtMs, this.#countedUntilMs)
      this.#countedUntilMs = clock.nowMs()
    }
  }

  #admits({ kind, uri }: Source): boolean {
    return kind !== 'web' || allowsUrl(this.#domains, uri)
  }

  /** Asks for passages, and keeps them. */
  async #call<Reply extends { passages: Passage[]; seal: ServedSeal }>(
    librarian: Address,
    tool: { name: string; output: z.ZodType<Reply> },
    input: Record<string, unknown>,
    attempts: number,
  ): Promise<Reply> {
    const output = await this.#ask(librarian, tool, input, attempts)
    const passages = output.passages.filter(({ source }) => this.#admits(source))
    for (const passage of passages) {
      const key = keyOf(refOf(passage))
      // The first reading stands, and a role cannot change it by changing what it was handed.
      if (!this.served.has(key)) this.served.set(key, { passage: copyOf(passage), seal: output.seal })
    }
    return { ...output, passages }
  }

  #ask<Reply>(
    librarian: Address,
    tool: { name: string; output: z.ZodType<Reply> },
    input: Record<string, unknown>,
    attempts: number,
  ): Promise<Reply> {
    const { roster, clock } = this.#host
    const attempt = async () => {
      const peer = roster.get(librarian)?.peer
      if (!peer) throw new Error('Its card has not been seen.')
      const reply = await this.#waitFor((signal) =>
        this.#channel.call(peer, tool.name, { ...input, bounty: this.#docket.bounty }, { signal }),
      )
      return tool.output.parse(reply)
    }
    return retrying(attempt, {
      ...briskBackoff,
      clock,
      signal: this.#signal,
      tries: attempts,
      // A `SwarmError` is the librarian's own answer, which asking again would not change.
      pauseAfter: (error, { pauseMs }) => (error instanceof SwarmError || this.#patienceMs <= 0 ? undefined : pauseMs),
    })
  }
}

/** The passage alone, without a hit's score. */
function copyOf({ source, index, text, heading, page, table, quoted, ocr }: Passage): Passage {
  return structuredClone({ source, index, text, heading, page, table, quoted, ocr })
}

function distinct<P extends Passage>(passages: P[]): P[] {
  const seen = new Set<string>()
  return passages.filter((passage) => !seen.has(keyOf(refOf(passage))) && seen.add(keyOf(refOf(passage))))
}
