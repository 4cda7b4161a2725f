import { keccak } from '../crypto/hash.ts'
import { matchesRef } from '../crypto/merkle.ts'
import { checkQuotes as checkQuotesV1 } from '../formats/v1/claims.ts'
import { expectedReport } from '../formats/v1/report.ts'
import { resultOf as resultOfV1 } from '../formats/v1/result.ts'
import type { Ledger } from '../ports/ledger.ts'
import { admit, openDocket } from '../protocol/admission.ts'
import type { ServiceCatalog } from '../protocol/attestation.ts'
import { isGenuineCard } from '../protocol/card.ts'
import { decodeJson } from '../protocol/fields.ts'
import { type Envelope, openEnvelope } from '../protocol/message.ts'
import { unveil } from '../protocol/veil.ts'
import { type BountyRecord, listingIn } from '../report/buildResult.ts'
import { documentOf } from '../report/document.ts'
import { plural } from '../report/outline.ts'
import type { Findings } from '../report/result.ts'
import type { Network } from '../rules/types.ts'
import { checkAsk, checkAskAgainstChain } from './ask.ts'
import { evidencePath, type Manifest, manifestDigest, manifestSchema, recordSchema } from './bundle.ts'
import { type Audit, check, checkAgainstChain, checkAwards, checkPayouts } from './checks.ts'
import { checkClaims } from './claims.ts'
import { editionOf } from './editions.ts'
import { artifactPath, type Bundle, manifestPath, recordPath, sameBytes } from './files.ts'
import { checkInference } from './inference.ts'
import { openManifest } from './manifest.ts'
import { checkReferences } from './references.ts'
import { checkReport } from './report.ts'
import { checkWithheld } from './withheld.ts'

export type VerifyOptions = {
  /** Gives the chain that a bundle was settled on, if it is in reach. */
  ledgerFor?(network: Network): Promise<Ledger | undefined>
  /** Gives 0G Compute's catalog, if it is in reach. It is asked only for a bundle that keeps signed replies. */
  catalog?(): Promise<ServiceCatalog | undefined>
  signal?: AbortSignal
}

/** Audits a bundle of any release. It trusts nothing in it that is not signed, and needs no network. */
export async function verifyBundle(
  bundle: Bundle,
  { ledgerFor, catalog, signal = new AbortController().signal }: VerifyOptions = {},
): Promise<Audit> {
  const audit: Audit = { faults: [], checked: [], unchecked: [] }
  const signedBy = (manifest: Manifest) => ({
    signer: manifest.poster,
    name: 'the poster',
    digest: manifestDigest(manifest),
  })
  const opened = openManifest(bundle, manifestSchema, signedBy, audit)
  const record = opened && readRecord(opened.signed, opened.manifest, audit)
  if (!opened || !record) {
    audit.unchecked.push('Everything else, because the evidence is not as it was signed.')
    return audit
  }
  const { manifest, signed } = opened
  audit.bounty = manifest.bounty
  audit.poster = manifest.poster
  checkAwards(record, audit)
  if (record.docket.version === 1) checkClaimsV1(record, audit)
  else checkClaims(record, audit)
  checkPayouts(record, audit)
  await checkInference(record, catalog, audit, signal)
  checkFiles(signed, manifest, record, audit)

  const ledger = await ledgerFor?.(manifest.network)
  await checkAgainstChain(record, ledger, audit, signal)
  checkAsk(record, await checkAskAgainstChain(record, ledger, audit, signal), audit)
  audit.unchecked.push(
    'Bids that the planner did not record, and whether it recorded each reputation truly.',
    'Whether the sources themselves are right, and whether the critics judged well.',
  )
  return audit
}

function checkClaimsV1(record: BountyRecord, audit: Audit): void {
  check(audit, (fault) => {
    const quotes = checkQuotesV1(record.docket, listingIn(record), (problem, work) =>
      fault(problem, artifactPath(work.body.artifact.digest)),
    )
    return `The quotes of ${plural(quotes, 'approved claim')} are in the passages that a librarian sealed.`
  })
}

/** The files that follow from the record. */
function checkFiles(signed: Bundle, { version }: Manifest, record: BountyRecord, audit: Audit): void {
  const markdownPath = 'report.markdown'
  const edition = editionOf(record)
  const due = edition.result()
  if (version === 1)
    checkReport(signed, { due: resultOfV1(record), markdownPath, wording: [], expectedV1: expectedReport }, audit)
  else checkReport(signed, { due, markdownPath, wording: wordingIn(due, record), documentOf }, audit)
  if (!record.docket.isRetired) checkWithheld(record, due, audit)
  checkReferences(signed, due, audit)
  const evidence = edition.evidenceFile()
  if (evidence && !sameBytes(evidence, signed.get(evidencePath)))
    audit.faults.push({ file: evidencePath, problem: 'It does not list the approved claims.' })
}

/** The texts in a result that no party signed, so that they are the product's own. */
function wordingIn({ claims, notices, ask }: Findings, { docket }: BountyRecord): (string | undefined)[] {
  const own = claims.filter(({ reason, votes }) => !votes.ballots.some((ballot) => ballot.reason === reason))
  const told = docket.all('notice').map((message) => Buffer.from(docket.plainBytes(message) ?? []))
  const added = notices.filter(({ message }) => !told.some((bytes) => bytes.includes(JSON.stringify(message))))
  return [
    ...own.map(({ reason }) => reason),
    ...added.flatMap(({ subject, message }) => [subject, message]),
    ask?.caution,
  ]
}

/** Files each message again, by the rules that a node files it by. */
function readRecord(signed: Bundle, manifest: Manifest, audit: Audit): BountyRecord | undefined {
  const fault = (problem: string, file = recordPath) => void audit.faults.push({ file, problem })
  const { network } = manifest
  const stored = decodeJson(signed.get(recordPath) ?? new Uint8Array(), recordSchema)
  if (!stored || stored.version > manifest.version) return fault('It is missing or malformed.')

  // The terms of version 1 lack some fields, which only `termsOf` reads, and only in a later version.
  const envelopes = stored.messages as Envelope[]
  const messages = envelopes.flatMap((envelope, at) => {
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
    const bytes = signed.get(path)
    const opened = bytes && (docket.isRetired ? { digest: keccak(bytes), plain: bytes } : unveil(bytes))
    if (!bytes) audit.unchecked.push(`The artifact of a ${body.type}, which the bundle does not hold.`)
    else if (opened?.digest !== body.artifact.digest) fault('It is not the artifact that its author signed.', path)
    else docket.reveal(opened.digest, opened.plain)
    // Only version 1 put an artifact in a bundle as it was stored.
    if (bytes && docket.isRetired && !docket.posting.body.keyHash && !matchesRef(bytes, body.artifact)) {
      audit.unchecked.push(`The stored copy of a ${body.type}, whose author signed another Merkle root for it.`)
    }
  }
  for (const card of stored.cards)
    if (!isGenuineCard(network, card)) fault(`The card of ${card.address} is not genuine.`)
  const record = { docket, cards: stored.cards, settlement: stored.settlement, token: stored.token, ask: stored.ask }
  const { brief } = editionOf(record)
  if (!brief) fault("The bounty's question is missing.")
  else if (new Set([docket.ask, brief.ask, stored.ask].map(Boolean)).size > 1) fault('A part of the ask is missing.')
  if (audit.faults.length > 0) return undefined
  audit.checked.push(
    `${plural(messages.length, 'message')} and their artifacts are signed by those entitled to send them.`,
  )
  return record
}
