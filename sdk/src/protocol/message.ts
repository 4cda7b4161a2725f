import type { Hex } from 'viem'
import { z } from 'zod'
import { hashJson } from '../crypto/hash.ts'
import { matchesRef } from '../crypto/merkle.ts'
import { signerOf, type Wallet } from '../crypto/wallet.ts'
import { answerDigest, askId } from '../rules/ask.ts'
import type { AskTerms } from '../rules/askTypes.ts'
import {
  awardDigest,
  ballotDigest,
  bidDigest,
  bountyId,
  closeDigest,
  consentDigest,
  statementDigest,
} from '../rules/digests.ts'
import type { Network, Terms } from '../rules/types.ts'
import * as v1 from '../rules/v1.ts'
import { packArtifact } from './artifact.ts'
import type { Attestation } from './attestation.ts'
import { type Body, type BodyDraft, bodySchema, type MessageType } from './bodies.ts'
import { addressSchema, hashSchema, protocolVersion, signatureSchema, versionSchema } from './fields.ts'
import { fitReplies } from './replies.ts'

export const envelopeSchema = z.strictObject({
  version: versionSchema,
  bounty: hashSchema,
  from: addressSchema,
  body: bodySchema,
  signature: signatureSchema,
  /** The bytes that `body.artifact` names, in base64. They ride along, so that no store is on the critical path. */
  attachment: z.string().optional(),
})
export type Envelope = z.infer<typeof envelopeSchema>

/** An envelope whose signature has been checked. `id` is the digest that was signed. */
export type Message<Type extends MessageType = MessageType> = Omit<Envelope, 'body'> & {
  body: Body<Type>
  id: Hex
  details: Hex
}

/** Something that a node wants to say. */
export type Statement = { body: BodyDraft; content?: unknown; attestations?: readonly Attestation[]; annex?: unknown }

export function isType<Type extends MessageType>(message: Message, type: Type): message is Message & Message<Type> {
  return message.body.type === type
}

/** The terms as the contracts see them. `details` binds everything else that the message says. */
export function termsOf({ escrow, ...rest }: Body<'terms'>, version: number = protocolVersion): Terms {
  const terms = { ...escrow, budget: BigInt(escrow.budget), priceCap: BigInt(escrow.priceCap), details: hashJson(rest) }
  if (version === 1) return v1.upgradeTerms(terms)
  return { ...terms, plannerFloor: BigInt(escrow.plannerFloor), criticFloor: BigInt(escrow.criticFloor) }
}

export type Ask = { id: Hex; registry: Hex; terms: AskTerms }

/** `undefined` for the terms of a bounty that wants a report. */
export function askIn(chainId: number, bounty: Hex, { ask, escrow }: Omit<Body<'terms'>, 'artifact'>): Ask | undefined {
  if (!ask) return undefined
  const { registry, fee, callback, ...query } = ask
  const terms = {
    asker: escrow.poster,
    bounty,
    token: escrow.token,
    fee: BigInt(fee),
    deadline: escrow.deadline + escrow.graceSeconds,
    callback,
    query: { ...query, panel: escrow.critics },
  }
  return { id: askId({ chainId, registry }, terms), registry, terms }
}

/** A message has one signature. Where the contracts read a message, that is the signature they check. */
function identify(
  network: Network,
  { version, bounty, from, body }: Omit<Envelope, 'signature'>,
): { id: Hex; details: Hex } {
  const details = hashJson({ version, bounty, from, body })
  const digest = () => {
    switch (body.type) {
      case 'bid':
        return bidDigest(network, { ...body, bounty, worker: from, price: BigInt(body.price), details })
      case 'award':
        return awardDigest(network, { ...body, details })
      case 'ballot':
        return ballotDigest(network, { ...body, yes: BigInt(body.yes), no: BigInt(body.no), details })
      case 'close': {
        const close = { bounty, receipts: body.receipts, details }
        return version === 1 ? v1.closeDigest(network, close) : closeDigest(network, close)
      }
      case 'consent':
        return consentDigest(network, { close: body.close, details })
      case 'answer':
        return answerDigest({ chainId: network.chainId, registry: body.registry }, { ...body, details })
      default:
        return statementDigest(network, { bounty, details })
    }
  }
  return { id: digest(), details }
}

/** `bounty` may be left out for the terms, which define it. `key` encrypts the content. */
export function signMessage(
  { wallet, network, bounty, key }: { wallet: Wallet; network: Network; bounty?: Hex; key?: Hex },
  { body: draft, content, attestations = [], annex }: Statement,
): Message {
  // A prompt holds passages that nobody cited. They stay out of a private bundle, and away from mere bidders.
  const replies = fitReplies(attestations, [content, annex], key !== undefined || draft.type === 'auction')
  const packed = content === undefined ? undefined : packArtifact(content, key, replies, annex)
  const body = bodySchema.parse(packed ? { ...draft, artifact: packed.ref } : draft)
  const about = body.type === 'terms' ? bountyId(network, termsOf(body)) : hashSchema.parse(bounty)
  const said = { version: protocolVersion, bounty: about, from: wallet.address, body }
  const { id, details } = identify(network, said)
  const attachment = packed && Buffer.from(packed.stored).toString('base64')
  return { ...said, signature: wallet.sign(id), attachment, id, details }
}

/** `undefined` unless `from` signed this very body for this bounty, contract and chain. */
export function openEnvelope(network: Network, envelope: Envelope): Message | undefined {
  const { id, details } = identify(network, envelope)
  return signerOf(id, envelope.signature) === envelope.from ? { ...envelope, id, details } : undefined
}

export function toEnvelope({ version, bounty, from, body, signature, attachment }: Message): Envelope {
  return { version, bounty, from, body, signature, attachment }
}

export function attachedBytes(envelope: Envelope): Uint8Array | undefined {
  return envelope.attachment === undefined ? undefined : Buffer.from(envelope.attachment, 'base64')
}

/** Whether an envelope carries exactly the artifact that it names, or names none and carries none. */
export function isWhole(envelope: Envelope): boolean {
  const bytes = attachedBytes(envelope)
  if (!('artifact' in envelope.body)) return bytes === undefined
  return (
    bytes !== undefined &&
    Buffer.from(bytes).toString('base64') === envelope.attachment &&
    matchesRef(bytes, envelope.body.artifact)
  )
}
