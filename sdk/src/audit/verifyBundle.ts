import { z } from 'zod'
import { keccak } from '../crypto/hash.ts'
import { matchesRef } from '../crypto/merkle.ts'
import { signerOf } from '../crypto/wallet.ts'
import type { ServiceCatalog } from '../evidence/attestation.ts'
import type { Ledger } from '../ports/ledger.ts'
import { admit, openDocket } from '../protocol/admission.ts'
import { isGenuineCard } from '../protocol/card.ts'
import { briefSchema } from '../protocol/contents.ts'
import { decodeJson } from '../protocol/fields.ts'
import { openEnvelope } from '../protocol/message.ts'
import { type BountyRecord, buildResult } from '../report/buildResult.ts'
import { plural } from '../report/outline.ts'
import type { Network } from '../rules/types.ts'
import { checkAsk, checkAskAgainstChain } from './ask.ts'
import {
  artifactPath,
  type Bundle,
  bundleVersion,
  jsonFile,
  type Manifest,
  manifestDigest,
  manifestPath,
  manifestSchema,
  recordPath,
  recordSchema,
  renderFiles,
} from './bundle.ts'
import { type Audit, checkAgainstChain, checkAwards, checkPayouts, checkQuotes } from './checks.ts'
import { checkInference } from './inference.ts'

export type VerifyOptions = {
  /** Gives the chain that a bundle was settled on, if it is in reach. */
  ledgerFor?(network: Network): Promise<Ledger | undefined>
  /** Gives 0G Compute's catalog, if it is in reach. It is asked only for a bundle that keeps signed replies. */
  catalog?(): Promise<ServiceCatalog | undefined>
  signal?: AbortSignal
}

export const sameBytes = (a: Uint8Array, b: Uint8Array | undefined) => b !== undefined && Buffer.compare(a, b) === 0

/** Audits a bundle. It trusts nothing in it that is not signed, and needs no network. */
export async function verifyBundle(
  bundle: Bundle,
  { ledgerFor, catalog, signal = new AbortController().signal }: VerifyOptions = {},
): Promise<Audit> {
  const audit: Audit = { faults: [], checked: [], unchecked: [] }
  const manifest = checkManifest(bundle, audit)
  const record = manifest && audit.faults.length === 0 ? readRecord(bundle, manifest, audit) : undefined
  if (!manifest || !record) {
    audit.unchecked.push('Everything else, because the evidence is not as it was signed.')
    return audit
  }
  audit.bounty = manifest.bounty
  audit.poster = manifest.poster
  checkAwards(record, audit)
  checkQuotes(record, audit)
  checkPayouts(record, audit)
  await checkInference(record, catalog, audit, signal)

  const expected = renderFiles(record, buildResult(record))
  const differing = [...expected].filter(
    ([path, bytes]) => !manifest.files[path] || !sameBytes(bytes, bundle.get(path)),
  )
  for (const [file] of differing) audit.faults.push({ file, problem: 'It does not say what the signed evidence says.' })
  if (differing.length === 0) audit.checked.push(`${[...expected.keys()].join(', ')} say what was signed.`)

  const ledger = await ledgerFor?.(manifest.network)
  await checkAgainstChain(record, ledger, audit, signal)
  checkAsk(record, await checkAskAgainstChain(record, ledger, audit, signal), audit)
  audit.unchecked.push(
    'Bids that the planner did not record, and whether it recorded each reputation truly.',
    'Whether the sources themselves are right, and whether the critics judged well.',
  )
  return audit
}

function checkManifest(bundle: Bundle, audit: Audit): Manifest | undefined {
  const fault = (file: string, problem: string) => void audit.faults.push({ file, problem })
  const bytes = bundle.get(manifestPath)
  if (!bytes) return fault(manifestPath, 'It is missing.')
  const manifest = decodeJson(bytes, manifestSchema)
  if (!manifest) {
    const version = decodeJson(bytes, z.object({ version: z.int() }))?.version ?? bundleVersion
    return fault(
      manifestPath,
      version === bundleVersion
        ? 'It is not a manifest.'
        : `It is in format ${version}, and this release reads format ${bundleVersion}.`,
    )
  }
  if (
    !sameBytes(jsonFile(manifest), bytes) ||
    signerOf(manifestDigest(manifest), manifest.signature) !== manifest.poster
  ) {
    return fault(manifestPath, 'It is not as the poster signed it.')
  }
  checkFiles(bundle, manifest.files, 'the poster', audit)
  return manifest
}

/** Holds a bundle's files to the hashes that `signer` signed. */
export function checkFiles(bundle: Bundle, files: Manifest['files'], signer: string, audit: Audit): void {
  for (const [file, hash] of Object.entries(files)) {
    const bytes = bundle.get(file)
    if (!bytes) audit.faults.push({ file, problem: 'It is missing.' })
    else if (keccak(bytes) !== hash)
      audit.faults.push({ file, problem: `It has changed since ${signer} signed the manifest.` })
  }
  const extra = [...bundle.keys()].filter((path) => path !== manifestPath && !Object.hasOwn(files, path))
  if (extra.length > 0) audit.unchecked.push(`Files that the manifest does not list: ${extra.join(', ')}.`)
  if (audit.faults.length === 0)
    audit.checked.push(`${plural(Object.keys(files).length, 'file')} match the manifest that ${signer} signed.`)
}

/** Files each message again, by the rules that a node files it by. */
function readRecord(bundle: Bundle, manifest: Manifest, audit: Audit): BountyRecord | undefined {
  const fault = (problem: string, file = recordPath) => void audit.faults.push({ file, problem })
  const { network } = manifest
  const signedFile = (path: string) => (manifest.files[path] ? bundle.get(path) : undefined)
  const stored = decodeJson(signedFile(recordPath) ?? new Uint8Array(), recordSchema)
  if (!stored) return fault('It is missing or malformed.')

  const messages = stored.messages.flatMap((envelope, at) => {
    const message = openEnvelope(network, envelope)
    if (!message) fault(`Message ${at + 1} (${envelope.body.type}) was not signed by ${envelope.from}.`)
    return message ? [{ ...message, seenAtMs: 0 }] : []
  })
  const [posting, ...rest] = messages
  const docket = posting ? openDocket(network, posting) : 'there are no terms'
  if (typeof docket === 'string') return fault(`The terms are not valid: ${docket}.`)
  if (docket.bounty !== manifest.bounty || docket.terms.poster !== manifest.poster)
    return fault("It is not signed by this bounty's poster.", manifestPath)

  for (const message of rest) {
    const admission = admit(docket, message)
    if (admission.type === 'admit' || admission.type === 'surplus') docket.file(message)
    else
      fault(
        `A ${message.body.type} from ${message.from} cannot stand: ${admission.type === 'refuse' ? admission.reason : 'what it refers to is missing'}.`,
      )
  }
  for (const { body } of messages) {
    if (!('artifact' in body)) continue
    const path = artifactPath(body.artifact.digest)
    const plain = signedFile(path)
    const isPublic = docket.posting.body.keyHash === undefined
    if (!plain) audit.unchecked.push(`The artifact of a ${body.type}, which the bundle does not hold.`)
    else if (keccak(plain) !== body.artifact.digest) fault('It is not the artifact that its author signed.', path)
    else docket.reveal(plain)
    if (plain && isPublic && !matchesRef(plain, body.artifact)) {
      audit.unchecked.push(`The stored copy of a ${body.type}, whose author signed another Merkle root for it.`)
    }
  }
  for (const card of stored.cards)
    if (!isGenuineCard(network, card)) fault(`The card of ${card.address} is not genuine.`)
  const brief = docket.content(docket.posting, briefSchema)
  if (!brief) fault("The bounty's question is missing.")
  else if (new Set([docket.ask, brief.ask, stored.ask].map(Boolean)).size > 1) fault('A part of the ask is missing.')
  if (audit.faults.length > 0) return undefined
  audit.checked.push(
    `${plural(messages.length, 'message')} and their artifacts are signed by those entitled to send them.`,
  )
  return { docket, cards: stored.cards, settlement: stored.settlement, token: stored.token, ask: stored.ask }
}
