import type { Address, Hex } from 'viem'
import { z } from 'zod'
import { type ContestRecord, decisionRules, contestLimits as limits, phases, rounds } from './types.ts'

const hex = <Type extends Hex>(pattern: RegExp) =>
  z.custom<Type>(
    (value) => typeof value === 'string' && pattern.test(value),
    'must be lower-case hex of the right size',
  )

const address = hex<Address>(/^0x[0-9a-f]{40}$/)
const hash = hex(/^0x[0-9a-f]{64}$/)
const note = hex(/^0x[0-9a-f]*$/).refine((text) => text.length % 2 === 0 && text.length <= 2 + 2 * limits.noteBytes)
const amount = z.codec(z.string().regex(/^\d{1,29}$/), z.bigint(), { decode: BigInt, encode: String })
const uint = (bits: number) =>
  z
    .int()
    .min(0)
    .max(2 ** bits - 1)
const list = <Item extends z.ZodType>(item: Item, most: number) => z.array(item).max(most)
/** A hostile ballot may name entries that do not exist: whatever the contract's 128 bits can hold. */
const entrySet = list(uint(7), 128)

const terms = z.object({
  publisher: address,
  token: address,
  prizes: list(amount, limits.prizes),
  opensAt: uint(40),
  closesAt: uint(40),
  stepSeconds: uint(32),
  judgingSeconds: uint(32),
  correctionSeconds: uint(32),
  judges: list(address, limits.judges),
  reviewer: address,
  rule: z.enum(decisionRules),
  ranks: uint(8),
  quorum: uint(8),
  thresholdBps: uint(16),
  maxEntries: uint(8),
  invited: list(address, limits.entries),
  minApproved: uint(32),
  seedHash: hash,
  conditions: hash,
})

const revealed = z.object({
  yes: entrySet,
  no: entrySet,
  harmful: entrySet,
  conflicts: entrySet,
  ranking: list(uint(8), limits.entries),
  salt: hash,
  note,
})

const correction = z.object({ entry: uint(8), note, time: uint(40) })

/** Parses a record from JSON, in which amounts are decimal strings. `z.encode` writes one. */
export const recordSchema: z.ZodType<ContestRecord, unknown> = z.object({
  id: hash,
  terms,
  note,
  phase: z.enum(phases),
  endsAt: uint(40),
  register: hash.optional(),
  entries: list(z.object({ entrant: address, note, time: uint(40) }), limits.entries),
  filing: z.object({ scores: list(uint(32), limits.entries), seed: hash.optional() }).optional(),
  ballots: list(
    z.object({ round: z.enum(rounds), judge: address, commitment: hash, revealed: revealed.optional() }),
    rounds.length * limits.judges,
  ),
  corrections: list(
    z.union([
      correction.extend({ type: z.literal('appeal'), entrant: address }),
      correction.extend({ type: z.enum(['disqualify', 'reinstate']) }),
    ]),
    limits.entries + limits.decisions,
  ),
  settlement: z
    .object({ payouts: list(z.object({ entry: uint(8), entrant: address, amount }), limits.entries), refund: amount })
    .optional(),
  transactions: list(z.object({ hash, gasUsed: amount }), 1_000),
})
