import type { Address, Hex } from 'viem'
import type { Wallet } from '../crypto/wallet.ts'
import { type Clock, systemClock, within } from '../ports/clock.ts'
import type { Ledger } from '../ports/ledger.ts'
import { type Log, silentLog } from '../ports/log.ts'
import type { Mesh, Peer } from '../ports/mesh.ts'
import { engineOf, type Models } from '../ports/models.ts'
import type { BlobStore, Journal } from '../ports/storage.ts'
import { openDocket } from '../protocol/admission.ts'
import { type Card, signCard } from '../protocol/card.ts'
import type { Filed } from '../protocol/docket.ts'
import { lowerHex } from '../protocol/fields.ts'
import { isWhole, openEnvelope } from '../protocol/message.ts'
import { retiredStep } from '../steps/retired.ts'
import { joinSwarm } from './discovery.ts'
import { type Entry, readEntries, writeEntries } from './entries.ts'
import type { Host } from './host.ts'
import { Roster } from './roster.ts'
import { type Behaviour, Session } from './session.ts'
import { deliver, type Packet, PeerRefusedError, serve } from './wire.ts'

const maxSessions = 2000
const maxRemembered = 2000
const escrowCheckMs = 10_000

/** What every node is made of. The caller opens these, and closes them after the node has stopped. */
export type RuntimeOptions = {
  wallet: Wallet
  /** Where earnings go. The wallet itself by default. */
  payee?: Address
  mesh: Mesh
  ledger: Ledger
  journal: Journal
  store: BlobStore
  /** Nodes of the swarm to join. The first node has none. */
  bootstrap?: readonly Peer[]
  models?: Models
  /** What a librarian's channel charges for a search. Its card says so, for researchers to price into their bids. */
  searchPrice?: bigint
  clock?: Clock
  log?: Log
}

/** Holds a node's bounties, and is the edge at which packets are checked. */
export class Runtime {
  readonly host: Host
  readonly card: Card
  readonly sessions = new Map<Hex, Session>()
  readonly #bootstrap: readonly Peer[]
  readonly #behaviour: Behaviour
  readonly #life = new AbortController()
  readonly #opening = new Map<Hex, Promise<Session | undefined>>()
  readonly #over = new Set<Hex>()
  readonly #awaited = new Set<() => void>()

  constructor(role: Card['role'], options: RuntimeOptions, behave: (runtime: Runtime) => Behaviour) {
    const { wallet, mesh, ledger, journal, store, models = {}, clock = systemClock, log = silentLog } = options
    const engine = engineOf(models)
    const ids = Object.values(models).flatMap((model) => model?.id.slice(0, 300) ?? [])
    const payee = lowerHex(options.payee ?? wallet.address)
    const self = { address: wallet.address, payee, engine, models: ids }
    const roster = new Roster(ledger.network, () => this.#partners())
    this.host = { wallet, self, mesh, ledger, journal, store, roster, clock, log, signal: this.#life.signal }
    const searchPrice = options.searchPrice?.toString()
    this.card = signCard(wallet, ledger.network, {
      role,
      peer: mesh.self(),
      engine,
      searchPrice,
      issuedAtMs: clock.nowMs(),
    })
    this.#bootstrap = options.bootstrap ?? []
    this.#behaviour = behave(this)
  }

  /** Resumes the bounties in the journal, and joins the swarm. */
  async start(): Promise<void> {
    const { journal, mesh, roster } = this.host
    for (const bounty of journal.bounties()) this.#begin(readEntries(journal, bounty))
    serve(mesh, deliver, async (packet, from) => ({ missing: await this.#receive(packet, from) }))
    roster.onCard(({ address }) => {
      for (const session of this.sessions.values()) session.heardFrom(address)
    })
    await joinSwarm(this.host, this.card, this.#bootstrap).catch((error) => {
      this.stop()
      throw error
    })
    for (const session of this.sessions.values()) session.advance()
  }

  /** Safe to repeat. Unfinished bounties stay in the journal. */
  stop(): void {
    this.#life.abort()
    for (const session of this.sessions.values()) session.stop()
  }

  get load(): number {
    return [...this.sessions.values()].reduce((sum, { load }) => sum + load, 0)
  }

  /** Starts a bounty from its terms. The caller takes the first step. */
  open(posting: Filed, key?: Hex): Session {
    const entries: Entry[] = [{ type: 'message', message: posting }, ...(key ? [{ type: 'key', key } as const] : [])]
    const session = this.#begin(entries)
    writeEntries(this.host.journal, posting.bounty, entries)
    return session
  }

  /** A bounty's session, as soon as its terms have arrived. */
  whenOpen(bounty: Hex, signal: AbortSignal): Promise<Session | undefined> {
    return new Promise((resolve) => {
      const test = () => {
        if (!signal.aborted && !this.sessions.has(bounty) && !this.#over.has(bounty)) return
        this.#awaited.delete(test)
        resolve(this.sessions.get(bounty))
      }
      this.#awaited.add(test)
      signal.addEventListener('abort', test, { once: true })
      test()
    })
  }

  #begin(entries: readonly Entry[]): Session {
    const [first] = entries
    const docket = first?.type === 'message' ? openDocket(this.host.ledger.network, first.message) : 'they are missing'
    if (typeof docket === 'string') throw new Error(`The terms of a bounty cannot be used: ${docket}`)
    const { clock, log } = this.host
    if (docket.isRetired)
      log.info({ bounty: docket.bounty }, 'an earlier release began this bounty; handing in what it earned')
    const step = docket.isRetired ? retiredStep(clock.nowMs()) : this.#behaviour.step
    const session = new Session(this.host, { ...this.#behaviour, step }, docket)
    session.restore(entries)
    this.sessions.set(docket.bounty, session)
    void session.ended.then(() => {
      this.sessions.delete(docket.bounty)
      this.#rememberOver(docket.bounty)
    })
    for (const test of this.#awaited) test()
    return session
  }

  /** This node, and all who take part in its bounties. */
  #partners(): Set<Address> {
    const parties = [...this.sessions.values()].flatMap(({ docket, cards }) => [...docket.principals, ...cards.keys()])
    return new Set([this.host.self.address, ...parties])
  }

  #rememberOver(bounty: Hex): void {
    this.#over.add(bounty)
    const [oldest] = this.#over
    if (oldest && this.#over.size > maxRemembered) this.#over.delete(oldest)
  }

  async #receive(packet: Packet, peer: string): Promise<Hex[]> {
    const { bounty } = packet
    this.#life.signal.throwIfAborted()
    if (this.#over.has(bounty)) return []
    if (!this.sessions.has(bounty) && !this.#opening.has(bounty)) {
      this.#opening.set(
        bounty,
        this.#take(packet).finally(() => this.#opening.delete(bounty)),
      )
    }
    const session = this.sessions.get(bounty) ?? (await this.#opening.get(bounty))
    this.#life.signal.throwIfAborted()
    if (!session) return []
    for (const card of packet.cards) this.host.roster.add(card)
    const { planner, critics } = session.docket.terms
    const sender = [planner, ...critics].find((address) => this.host.roster.get(address)?.peer.id === peer)
    const missing = session.receive(packet, sender)
    if (session.docket.messages().length === 1) session.advance()
    return missing
  }

  /** Takes on a bounty that another node tells of, once the chain shows that it is funded. */
  async #take({ bounty, envelopes }: Packet): Promise<Session | undefined> {
    const { ledger, clock, signal } = this.host
    const envelope = envelopes.find(({ body }) => body.type === 'terms')
    // The sender has delivered the terms before, so this node has finished with the bounty and forgotten it.
    if (!envelope || this.card.role === 'poster') return undefined
    const message = envelope.bounty === bounty && isWhole(envelope) ? openEnvelope(ledger.network, envelope) : undefined
    const posting = message && { ...message, seenAtMs: clock.nowMs() }
    const docket = posting ? openDocket(ledger.network, posting) : 'the poster did not sign them for this network'
    if (!posting || typeof docket === 'string') throw new PeerRefusedError(`The terms are refused: ${docket}.`)
    if (!this.#behaviour.takesPart(docket)) throw new PeerRefusedError('This node takes no part in the bounty.')

    const { state } = await within({ clock, signal, limitMs: escrowCheckMs }, (limited) =>
      ledger.escrow(bounty, { signal: limited }),
    )
    if (state === 'unknown') throw new PeerRefusedError('The chain does not show the bounty as funded.')
    // A librarian promises nothing by message, but is relied on all the same.
    const makesRoom = () => this.card.role !== 'librarian' && [...this.sessions.values()].some((idle) => idle.abandon())
    if (state === 'open' && this.sessions.size >= maxSessions && !makesRoom()) {
      throw new PeerRefusedError(`This node is following ${maxSessions} bounties already.`)
    }
    if (state === 'open') return this.open(posting)
    this.#rememberOver(bounty)
    return undefined
  }
}
