// What a model's provider signed of one reply, and what that does and does not show.
import { createHash } from 'node:crypto'
import { type Address, hashMessage } from 'viem'
import { z } from 'zod'
import { signerOf } from '../crypto/wallet.ts'
import { addressSchema, hashSchema, labelSchema, signatureSchema } from './fields.ts'

/** A provider's entry in 0G Compute's catalog, as it stood at one block. */
const serviceRecordSchema = z.object({
  chainId: z.int().positive(),
  block: z.int().nonnegative(),
  provider: addressSchema,
  model: labelSchema,
  verifiability: labelSchema,
  additionalInfo: z.string().max(8192),
  teeSignerAddress: addressSchema,
  teeSignerAcknowledged: z.boolean(),
})
export type ServiceRecord = z.infer<typeof serviceRecordSchema>

export const attestationSchema = z.object({
  route: z.enum(['direct', 'router']),
  chatId: labelSchema.optional(),
  /** The bytes that were received, in base64. A bundle has their SHA-256 instead, as it has of the request. */
  reply: z.union([z.base64(), hashSchema]),
  /** The bytes that were sent. Left out of a private bounty, where they hold passages that nobody cited. */
  request: z.union([z.base64(), hashSchema]).optional(),
  /** Absent if the provider gave none. */
  signed: z.object({ text: z.string().max(1000), signature: signatureSchema }).optional(),
  service: serviceRecordSchema.optional(),
  /** The provider's hardware quote, for an outside verifier. Nothing here checks it. */
  quote: z.string().optional(),
})
export type Attestation = z.infer<typeof attestationSchema>

/** `signed` admits a model that the provider's enclave only relays to. */
export const attestedSchema = z.enum(['signed', 'enclave'])
export type Attested = z.infer<typeof attestedSchema>

/** The catalog on the chain. The record in an attestation is only its author's word. */
export interface ServiceCatalog {
  chainId(call: { signal: AbortSignal }): Promise<number>
  /** The provider's entry at a block, or now if none is named or the node keeps no history. Nothing if it is not listed. */
  recordOf(
    claimed: Pick<ServiceRecord, 'chainId' | 'provider'> & { block?: number },
    call: { signal: AbortSignal },
  ): Promise<ServiceRecord | undefined>
}

export type AttestationCheck = {
  /** `recorded` is the signer that the attestation's own copy of the catalog names, with no chain to confirm it. */
  signer: 'acknowledged' | 'recorded' | 'unknown' | 'unsigned'
  reply: 'matches' | 'differs' | 'unsigned'
  request: 'matches' | 'differs' | 'withheld' | 'unsigned'
  ran: 'enclave' | 'relayed' | 'unknown'
}

const infoSchema = z.object({
  TargetSeparated: z.boolean().optional(),
  TargetTeeAddress: z.string().optional(),
  ProviderType: z.string().optional(),
})

function infoOf({ additionalInfo }: ServiceRecord): z.infer<typeof infoSchema> {
  try {
    return infoSchema.parse(JSON.parse(additionalInfo))
  } catch {
    return {}
  }
}

/** Whether the catalog says that the model itself runs in an enclave. A `TeeML` label alone can sit on a relay. */
export function isListedAsEnclave(service: ServiceRecord): boolean {
  const { TargetSeparated, TargetTeeAddress, ProviderType } = infoOf(service)
  const isHosted = !TargetSeparated || Boolean(TargetTeeAddress)
  return service.verifiability === 'TeeML' && ProviderType !== 'centralized' && isHosted
}

function expectedSigner(service: ServiceRecord): Address | string {
  const { TargetSeparated, TargetTeeAddress, ProviderType } = infoOf(service)
  const hasOwnEnclave = TargetSeparated && TargetTeeAddress && ProviderType !== 'centralized'
  return hasOwnEnclave ? TargetTeeAddress.toLowerCase() : service.teeSignerAddress
}

function checkAgainst(
  { signed, reply, request }: Attestation,
  service: ServiceRecord | undefined,
  ifKnown: 'acknowledged' | 'recorded',
): AttestationCheck {
  const [, requestHash, replyHash, relay] =
    /^([\da-f]{64}):([\da-f]{64})(:centralized:.+)?$/.exec(signed?.text ?? '') ?? []
  // A signature over text of any other form says nothing that can be checked.
  if (!signed || !replyHash) return { signer: 'unsigned', reply: 'unsigned', request: 'unsigned', ran: 'unknown' }
  const hashOf = (kept: string) =>
    hashSchema.safeParse(kept).data?.slice(2) ?? createHash('sha256').update(kept, 'base64').digest('hex')
  const compare = (kept: string, hash?: string) => (hashOf(kept) === hash ? 'matches' : 'differs')
  const isKnown =
    service?.teeSignerAcknowledged && signerOf(hashMessage(signed.text), signed.signature) === expectedSigner(service)
  return {
    signer: isKnown ? ifKnown : 'unknown',
    reply: compare(reply, replyHash),
    request: request === undefined ? 'withheld' : compare(request, requestHash),
    ran: !isKnown ? 'unknown' : relay ? 'relayed' : isListedAsEnclave(service) ? 'enclave' : 'unknown',
  }
}

/**
 * Checks attestations against the chain's catalog, if there is one. An audit asks what it said `then`, since signers
 * rotate. A critic asks what it says `now`, or a worker could name a block at which a revoked key was still good.
 */
export function attestationChecker(catalog: ServiceCatalog | undefined, when: 'then' | 'now', signal: AbortSignal) {
  const records = new Map<string, Promise<ServiceRecord | undefined>>()
  return async (attestation: Attestation): Promise<AttestationCheck> => {
    const { service } = attestation
    if (!catalog || !service) return checkAgainst(attestation, service, 'recorded')
    const block = when === 'then' ? service.block : undefined
    const key = `${service.chainId}/${block}/${service.provider}`
    if (!records.has(key)) records.set(key, catalog.recordOf({ ...service, block }, { signal }))
    const record = await records.get(key)
    const check = checkAgainst(attestation, record, 'acknowledged')
    const mayHaveRotated = when === 'then' && record && record.block !== block
    return check.signer === 'unknown' && mayHaveRotated ? checkAgainst(attestation, service, 'recorded') : check
  }
}

/** Why some work's replies do not meet the terms. Its request may differ, because providers rewrite requests. */
export function attestationProblem(checks: readonly AttestationCheck[], required: Attested): string | undefined {
  const lack = (what: string) => `The terms require attested inference, and ${what}.`
  if (checks.length === 0) return lack('this work comes with no reply from a model')
  if (checks.some(({ signer }) => signer === 'unsigned' || signer === 'unknown'))
    return lack('a reply was not signed by a signer that 0G has acknowledged')
  if (checks.some(({ reply }) => reply !== 'matches')) return lack('a reply is not the one that was signed')
  if (required === 'enclave' && checks.some(({ ran }) => ran !== 'enclave'))
    return lack('a reply is from a model that did not run in an enclave')
  return undefined
}
