// What a contest's notes on the chain say, and the documents in the store that they name. The contract reads none of it.
import { bytesToHex, type Hex, hexToBytes } from 'viem'
import { z } from 'zod'
import { hashJson, keccak } from '../crypto/hash.ts'
import type { BlobRef } from '../crypto/merkle.ts'
import { signerOf, type Wallet } from '../crypto/wallet.ts'
import { maxArtifactBytes } from '../protocol/bodies.ts'
import { decodeJson, encodeJson, engineSchema, hashSchema, labelSchema, signatureSchema } from '../protocol/fields.ts'
import { type Conditions, conditionsSchema, type Panelist } from './conditions.ts'
import { homeOf, packBallot } from './rules/hashes.ts'
import {
  type ActivatedContest,
  type CastBallot,
  type ContestBallot,
  type ContestNetwork,
  type ContestTerms,
  contestLimits,
  type Round,
} from './rules/types.ts'
import { sealingKeyOf } from './sealing.ts'

export const maxReasonLength = 2000

const count = z.int().nonnegative()
const noteOf = (content: object): Hex => bytesToHex(encodeJson({ version: 1, ...content }))
const versioned = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ version: z.literal(1), ...shape })

const keyDigest = (sealingKey: Hex) => hashJson({ type: 'contest sealing key', sealingKey })

export async function panelistOf(judge: Wallet): Promise<Panelist> {
  const sealingKey = await sealingKeyOf(judge)
  return { address: judge.address, sealingKey, signature: judge.sign(keyDigest(sealingKey)) }
}

export function isGenuinePanelist({ address, sealingKey, signature }: Panelist): boolean {
  return signerOf(keyDigest(sealingKey), signature) === address
}

/** The note that publishes the conditions, and the terms that the contract enforces of them. */
export function freezeConditions(
  conditions: Conditions,
  note = noteOf(conditions),
): { terms: ContestTerms; note: Hex } {
  const { publisher, token, reviewer, seedHash, eligibility, decision } = conditions
  const { opens, closes, ...lengths } = conditions.window
  const { invited, maxEntries, minApproved } = eligibility
  const { rule, ranks, quorum, thresholdBps } = decision
  const terms = {
    ...{ publisher, token, reviewer, seedHash, invited, maxEntries, minApproved, rule, ranks, quorum, thresholdBps },
    ...lengths,
    prizes: conditions.prizes.map(BigInt),
    opensAt: Date.parse(opens) / 1000,
    closesAt: Date.parse(closes) / 1000,
    judges: conditions.panel.map(({ address }) => address),
    conditions: keccak(hexToBytes(note)),
  }
  return { terms, note }
}

/** `undefined` unless the published conditions say exactly what the contract enforces, and name genuine keys. */
export function conditionsOf(network: ContestNetwork, { id, note }: ActivatedContest): Conditions | undefined {
  const conditions = decodeJson(hexToBytes(note), conditionsSchema)
  try {
    const agrees = conditions && homeOf(network, { id, terms: freezeConditions(conditions, note).terms })
    return agrees && conditions.panel.every(isGenuinePanelist) ? conditions : undefined
  } catch {
    // A number in the conditions is too large for the terms.
    return undefined
  }
}

const refSchema = versioned({
  root: hashSchema,
  length: z.int().min(1).max(maxArtifactBytes),
  signature: signatureSchema.optional(),
})

export const entryNote = ({ root, length }: BlobRef) => noteOf({ root, length })

/** The document that the note of an entry or a ballot names: the sealed entry, or the judge's reasons. */
export function refIn(note: Hex): BlobRef | undefined {
  const ref = decodeJson(hexToBytes(note), refSchema)
  return ref && { root: ref.root, length: ref.length }
}

/** The salt feeds the draw, so it is signed with the votes. */
type Salted = ContestBallot & { salt: Hex }

function ballotDigest(contest: Hex, round: Round, ballot: Salted, { root, length }: BlobRef): Hex {
  const votes = Object.values(packBallot(ballot)).map(String)
  return hashJson({ type: 'contest ballot', contest, round, votes, salt: ballot.salt, root, length })
}

/** The chain knows who sent a ballot. The signature shows it to an auditor who has no chain. */
export function ballotNote(judge: Wallet, contest: Hex, round: Round, ballot: Salted, reasons: BlobRef): Hex {
  const signature = judge.sign(ballotDigest(contest, round, ballot, reasons))
  return noteOf({ root: reasons.root, length: reasons.length, signature })
}

export function isSigned(contest: Hex, { round, judge, revealed }: CastBallot): boolean {
  const note = revealed && decodeJson(hexToBytes(revealed.note), refSchema)
  if (!revealed || !note?.signature) return false
  return signerOf(ballotDigest(contest, round, revealed, note), note.signature) === judge
}

const reasonSchema = versioned({ reason: z.string().min(1).max(maxReasonLength) })

/** The note of an appeal, a reviewer's decision or the register. */
export const reasonNote = (reason: string) => noteOf({ reason })
export const reasonIn = (note: Hex) => decodeJson(hexToBytes(note), reasonSchema)?.reason

export const maxRemarks = 24
export const maxQuoteLength = 1000

const opinionSchema = z.object({
  entry: count,
  /** Opens the entry, for whoever reads the report. */
  key: hashSchema.optional(),
  /** The judge could not judge it. Its ranking then lists it with the conflicts, and so does not count for it. */
  abstains: z.boolean().optional(),
  reason: z.string().max(maxReasonLength),
  remarks: z
    .array(
      z.object({
        about: z.string().max(maxReasonLength),
        note: z.string().max(maxReasonLength),
        /** A quote is given by its place in the entry's text, so no judge can publish words that are not there. */
        span: z.tuple([count, count]).optional(),
      }),
    )
    .max(maxRemarks),
})
export type Opinion = z.infer<typeof opinionSchema>

/** A judge's reasons. Its ballot's commitment covers them. */
export const reasonsSchema = versioned({
  engine: engineSchema,
  models: z.array(labelSchema).max(8),
  opinions: z.array(opinionSchema).max(contestLimits.entries),
})
export type Reasons = z.infer<typeof reasonsSchema>
