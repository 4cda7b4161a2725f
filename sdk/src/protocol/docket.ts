import type { Address, Hex } from 'viem'
import { hexToBytes } from 'viem'
import type { z } from 'zod'
import { keccak } from '../crypto/hash.ts'
import type { Network, Terms } from '../rules/types.ts'
import * as v1 from '../rules/v1.ts'
import { decrypt, readContent, splitAnnex } from './artifact.ts'
import type { Body, MessageType } from './bodies.ts'
import { decodeJson, protocolVersion } from './fields.ts'
import { type Ask, askIn, attachedBytes, isType, type Message, termsOf } from './message.ts'
import { digestOf } from './veil.ts'
import { Windows } from './windows.ts'

/** A message, and when this node first saw it. */
export type Filed<Type extends MessageType = MessageType> = Message<Type> & { seenAtMs: number }

/**
 * Everything that one node knows about one bounty: the messages that it has admitted, in the order it saw them. It only
 * grows, and every view of the bounty is computed from it. Whatever a filed message refers to was filed before it.
 */
export class Docket {
  readonly network: Network
  readonly bounty: Hex
  readonly terms: Terms
  /** The poster's message: the terms, with the parts that the contracts know only by hash. */
  readonly posting: Filed<'terms'>
  /** Present if the bounty does the research for an ask. */
  readonly ask: Ask | undefined
  readonly windows: Windows
  #key: Hex | undefined
  readonly #byId = new Map<Hex, Filed>()
  readonly #byType = new Map<MessageType, Filed[]>()
  readonly #bySignature = new Map<Hex, Filed>()
  readonly #plain = new Map<Hex, Uint8Array>()
  readonly #annexes = new Map<Hex, unknown>()
  readonly #views = new Map<string, unknown>()
  readonly #contents = new Map<Hex, { schema: z.ZodType; content: unknown }>()

  constructor(network: Network, posting: Filed<'terms'>) {
    this.network = posting.version === 1 ? v1.networkOf(network) : network
    this.bounty = posting.bounty
    this.terms = termsOf(posting.body, posting.version)
    this.posting = posting
    this.ask = askIn(network.chainId, posting.bounty, posting.body)
    const { workMs, lateMs } = posting.body.timing
    this.windows = new Windows({ openedAtMs: posting.seenAtMs, deadlineMs: this.deadlineMs, workMs, lateMs })
    this.file(posting)
  }

  get key(): Hex | undefined {
    return this.#key
  }

  /** The protocol version that the bounty was posted in. */
  get version(): number {
    return this.posting.version
  }

  /** An earlier release began it. Its contents are read by `formats/`, and nothing more is said in it. */
  get isRetired(): boolean {
    return this.version < protocolVersion
  }

  get panel(): number {
    return this.terms.critics.length
  }

  /** All that the poster escrows: for an ask, the panel's share too. */
  get budget(): bigint {
    return this.terms.budget + (this.ask?.terms.fee ?? 0n)
  }

  get deadlineMs(): number {
    return this.terms.deadline * 1000
  }

  /** After this, nothing more can be claimed and the remainder can be refunded. */
  get expiresAtMs(): number {
    return (this.terms.deadline + this.terms.graceSeconds + 1) * 1000
  }

  /** The nodes that the terms name. */
  get principals(): Address[] {
    return [this.terms.poster, this.terms.planner, ...this.terms.critics, ...this.posting.body.librarians]
  }

  mayHire(address: Address): boolean {
    return address !== this.terms.funder && !this.principals.includes(address)
  }

  /** Adds a message that `admit` has let through. */
  file(message: Filed): void {
    this.#views.clear()
    this.#byId.set(message.id, message)
    this.#bySignature.set(message.signature, message)
    const sameType = this.#byType.get(message.body.type)
    if (sameType) sameType.push(message)
    else this.#byType.set(message.body.type, [message])
  }

  /** Whether this is the key of a private bounty, and new. */
  lacksKey(key: Hex): boolean {
    return !this.#key && keccak(hexToBytes(key)) === this.posting.body.keyHash
  }

  /** Takes the key of a private bounty, and says whether it was new and right. */
  unlock(key: Hex): boolean {
    if (!this.lacksKey(key)) return false
    this.#key = key
    return true
  }

  /** Forgets the key, and all that it has opened. */
  lock(): void {
    this.#key = undefined
    for (const opened of [this.#plain, this.#annexes, this.#views, this.#contents]) opened.clear()
  }

  /** Takes an artifact's plain bytes from a bundle, which holds no key. */
  reveal(digest: Hex, plain: Uint8Array): void {
    this.#plain.set(digest, plain)
  }

  /** Remembers what is computed from the messages' bodies alone, until the next one is filed. */
  view<T>(name: string, compute: () => T): T {
    if (!this.#views.has(name)) this.#views.set(name, compute())
    // Each name belongs to one computation.
    return this.#views.get(name) as T
  }

  messages(): Filed[] {
    return [...this.#byId.values()]
  }

  find(id: Hex): Filed | undefined {
    return this.#byId.get(id)
  }

  /** Lets the edge skip a message that it has already checked. */
  hasSignature(signature: Hex): boolean {
    return this.#bySignature.has(signature)
  }

  all<Type extends MessageType>(type: Type, where?: (body: Body<Type>, from: Address) => boolean): Filed<Type>[] {
    const found: Filed<Type>[] = []
    for (const message of this.#byType.get(type) ?? []) {
      if (isType(message, type) && (!where || where(message.body, message.from))) found.push(message)
    }
    return found
  }

  first<Type extends MessageType>(
    type: Type,
    where?: (body: Body<Type>, from: Address) => boolean,
  ): Filed<Type> | undefined {
    return this.all(type, where)[0]
  }

  /** Follows a reference of a filed message. */
  get<Type extends MessageType>(type: Type, id: Hex): Filed<Type> {
    const message = this.#byId.get(id)
    if (!message || !isType(message, type)) throw new Error(`The docket has no ${type} ${id}.`)
    return message
  }

  /** Whether this node can read the bounty's artifacts. */
  get readable(): boolean {
    return this.#key !== undefined || this.posting.body.keyHash === undefined
  }

  #unpack(message: Message): ReturnType<typeof splitAnnex> | undefined {
    const stored = this.readable ? attachedBytes(message) : undefined
    const whole = stored && this.#key ? decrypt(stored, this.#key) : stored
    return whole && splitAnnex(whole)
  }

  /** What came beside a message's artifact, if anything well-formed did. A docket read from a bundle has none. */
  annex<T>(message: Message, schema: z.ZodType<T>): T | undefined {
    if (this.readable && !this.#annexes.has(message.id)) {
      const bytes = this.#unpack(message)?.annex
      this.#annexes.set(message.id, bytes && decodeJson(bytes, schema))
    }
    // Only findings have one, and one schema reads it.
    return this.#annexes.get(message.id) as T | undefined
  }

  plainBytes(message: Message): Uint8Array | undefined {
    if (!('artifact' in message.body)) return undefined
    const { digest } = message.body.artifact
    const plain = this.#plain.has(digest) ? undefined : this.#unpack(message)?.plain
    if (plain && (this.isRetired ? keccak(plain) : digestOf(plain, this.#key)) === digest)
      this.#plain.set(digest, plain)
    return this.#plain.get(digest)
  }

  /** What a message's artifact holds, or `undefined` if it is locked or malformed. */
  content<T>(message: Message, schema: z.ZodType<T>): T | undefined {
    const known = this.#contents.get(message.id)
    // It was this schema that parsed it.
    if (known?.schema === schema) return known.content as T | undefined
    const plain = this.plainBytes(message)
    const content = plain && readContent(plain, schema)
    if (plain) this.#contents.set(message.id, { schema, content })
    return content
  }
}
