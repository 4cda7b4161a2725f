import type { Hex } from 'viem'
import { z } from 'zod'

/** Every envelope, packet, card and artifact carries it. */
export const protocolVersion = 2

/** Only the newest is taken from a peer. Its type is wider, because a bundle or a journal may hold an earlier one. */
export const versionSchema = z.literal<number>(protocolVersion)

// Each value has one spelling, so that equal things hash alike.
const hexWith = (digits: string, error: string) =>
  z.templateLiteral(['0x', z.string().regex(new RegExp(digits))], error)
const hexOf = (bytes: number) => hexWith(`[0-9a-f]{${bytes * 2}}`, `expected ${bytes} bytes in lower-case hex`)

export const bytesSchema = (most: number) =>
  hexWith(`(?:[0-9a-f]{2}){0,${most}}`, `expected up to ${most} bytes in lower-case hex`)

/** An address or a hash as the protocol spells it. */
export function lowerHex(hex: string): Hex {
  return `0x${hex.slice(2).toLowerCase()}`
}

export const addressSchema = hexOf(20)
export const hashSchema = hexOf(32)
export const signatureSchema = hexOf(65)

function decimalOf(bits: bigint) {
  return z
    .string()
    .refine((value) => /^(0|[1-9]\d{0,77})$/.test(value) && BigInt(value) < 1n << bits, 'expected a whole number')
}

/** Base units, as a decimal string. */
export const amountSchema = decimalOf(96n)
/** One bit per claim or sentence, as a decimal string. */
export const bitsSchema = decimalOf(256n)

export const labelSchema = z
  .string()
  .max(300)
  .refine((text) => text.isWellFormed())

export const engineSchema = z.enum(['llm', 'local', 'lexical'])

export function encodeJson(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value))
}

/** `undefined` for bytes that are not UTF-8, not JSON or not of the schema. */
export function decodeJson<T>(bytes: Uint8Array, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes))).data
  } catch {
    return undefined
  }
}

function keepsAll(given: unknown, parsed: unknown): boolean {
  if (typeof given !== 'object' || typeof parsed !== 'object' || !given || !parsed) return true
  return Object.entries(given).every(
    ([key, value]) => value === undefined || (Object.hasOwn(parsed, key) && keepsAll(value, Reflect.get(parsed, key))),
  )
}

/**
 * `undefined` unless the schema knows every field, at any depth. A field that is passed over could be the one that
 * changes what the others mean.
 */
export function parseWhole<T>(schema: z.ZodType<T>, value: unknown): T | undefined {
  const { data } = schema.safeParse(value)
  return keepsAll(value, data) ? data : undefined
}
