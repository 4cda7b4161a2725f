// An artifact's digest is that of its skeleton, in which a salted hash stands for each field that could repeat a source.
// So a bundle can leave any of them out, and still prove the rest.
import { createHmac, createSecretKey, hash } from 'node:crypto'
import type { Hex } from 'viem'
import { z } from 'zod'
import { keccak } from '../crypto/hash.ts'
import { isWithheld, withheldMark } from '../evidence/withheld.ts'
import { type Excerpt, excerptSchema, hashExcerpt, saltFor, saltSchema } from './excerpt.ts'
import { encodeJson, hashSchema } from './fields.ts'

const texts = ['text', 'quote', 'sentence', 'reason', 'subject', 'message', 'aspect', 'question']
const lists = ['queries', 'sources', 'headings', 'open', 'gaps']
/** These are optional, so one that is left out reads as absent. */
const extras = ['figure', 'calculation', 'tally', 'custom', 'bearing', 'row', 'value']
const veiled = new Set([...texts, ...lists, ...extras, 'passage'])

/** One such field, or one item if it is a list. `holder` is the object that has it. */
type Field = { name: string; value: unknown; holder: object }

/** What to show of an artifact. */
export type Choice = { shows(field: Field): boolean; excerpt(whole: Excerpt): Excerpt | undefined }

const wrapperSchema = z.strictObject({
  version: z.int(),
  salt: z.string().optional(),
  content: z.unknown(),
  replies: z.unknown().optional(),
})
const openedSchema = z.strictObject({ salt: saltSchema, value: z.unknown() })

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

/** A copy in which `change` has replaced each field that has one of the names. */
function replace(value: unknown, names: (name: string) => boolean, change: (field: Field) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => replace(item, names, change))
  if (!isObject(value)) return value
  const changed = (name: string, inner: unknown) => {
    if (!names(name)) return replace(inner, names, change)
    const one = (each: unknown) => change({ name, value: each, holder: value })
    return Array.isArray(inner) ? inner.map(one).filter((each) => each !== undefined) : one(inner)
  }
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, changed(name, inner)]))
}

const inContent = (content: unknown, change: (field: Field) => unknown) =>
  replace(content, (name) => name === 'excerpts' || veiled.has(name), change)

const hashOpened = ({ salt, value }: z.infer<typeof openedSchema>): Hex =>
  `0x${hash('sha256', JSON.stringify([salt, value]))}`

const parse = (bytes: Uint8Array) =>
  wrapperSchema.parse(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)))

/** A model's reply and its prompt go by the hashes that their provider signed. */
function hashReply({ value }: Field): unknown {
  return typeof value === 'string' ? `0x${hash('sha256', Buffer.from(value, 'base64'))}` : value
}

/** An artifact as a bundle holds it. With no choice it is the skeleton. It throws for bytes that are no artifact. */
export function veil(plain: Uint8Array, key: Hex | undefined, choice?: Choice): Uint8Array {
  const { version, content, replies } = parse(plain)
  const salting = createSecretKey(`veil:${key}`, 'utf8')
  const shown = inContent(content, (field) => {
    const { name, value } = field
    if (name === 'excerpts') {
      const whole = excerptSchema.safeParse(value).data
      return whole ? (choice?.excerpt(whole) ?? hashExcerpt(whole)) : value
    }
    const salt = createHmac('sha256', salting).update(JSON.stringify(value)).digest('hex').slice(0, 32)
    return choice?.shows(field) ? { salt, value } : hashOpened({ salt, value })
  })
  const signed = replace(replies, (name) => name === 'reply' || name === 'request', hashReply)
  // This salt ties the digest to every byte, and does not give away the one that a private artifact has.
  return encodeJson({ version, salt: saltFor(keccak(plain), 'artifact'), content: shown, replies: signed })
}

/** `undefined` for bytes that are no artifact, or whose author has made a part of it look left out. */
export function digestOf(plain: Uint8Array, key: Hex | undefined): Hex | undefined {
  try {
    let pretends = false
    JSON.parse(new TextDecoder().decode(plain), (name, value) => {
      const isHashed = (name === 'reply' || name === 'request') && hashSchema.safeParse(value).success
      pretends ||= isHashed || (typeof value === 'string' && isWithheld(value))
      return value
    })
    return pretends ? undefined : keccak(veil(plain, key))
  } catch {
    return undefined
  }
}

function hashField({ name, value }: Field): unknown {
  if (typeof value === 'string') return hashSchema.parse(value)
  return name === 'excerpts' ? hashExcerpt(excerptSchema.parse(value)) : hashOpened(openedSchema.parse(value))
}

function readField({ name, value }: Field): unknown {
  if (typeof value !== 'string') return name === 'excerpts' ? value : openedSchema.parse(value).value
  if (name === 'excerpts' || extras.includes(name)) return undefined
  return name === 'passage' ? { source: withheldMark(value), index: 0 } : withheldMark(value)
}

/** Reads an artifact of a bundle: the digest that it proves, and its plain bytes with marks for what is left out. */
export function unveil(bytes: Uint8Array): { digest: Hex; plain: Uint8Array } | undefined {
  try {
    const wrapper = parse(bytes)
    const having = (change: (field: Field) => unknown) =>
      encodeJson({ ...wrapper, content: inContent(wrapper.content, change) })
    return { digest: keccak(having(hashField)), plain: having(readField) }
  } catch {
    return undefined
  }
}
