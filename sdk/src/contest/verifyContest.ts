import type { Address, Hex } from 'viem'
import { z } from 'zod'
import { type Audit, check } from '../audit/checks.ts'
import { type Bundle, recordPath } from '../audit/files.ts'
import { openManifest } from '../audit/manifest.ts'
import { checkReport } from '../audit/report.ts'
import { hashJson } from '../crypto/hash.ts'
import { matchesRef } from '../crypto/merkle.ts'
import { messageOf } from '../errors.ts'
import type { Token } from '../ports/ledger.ts'
import { decodeJson } from '../protocol/fields.ts'
import { plural } from '../report/outline.ts'
import { buildResult, type Dossier, isJudged, wordingIn } from './buildResult.ts'
import { documentPath, evidenceSchema, type Manifest, manifestDigest, manifestSchema } from './bundle.ts'
import { nameOf, refsOf } from './documents.ts'
import { conditionsOf, isSigned } from './notes.ts'
import { contestDocument } from './outline.ts'
import { expectedReport } from './reportV1.ts'
import { ballotCommitment, contestId, registerHash, seedHash } from './rules/hashes.ts'
import { recordSchema } from './rules/recordSchema.ts'
import { tallyContest } from './rules/tally.ts'
import { type ContestNetwork, type ContestRecord, phases } from './rules/types.ts'

export type ContestAudit = Pick<Audit, 'faults' | 'checked' | 'unchecked'> & {
  contest: Hex | undefined
  publisher?: Address
  signer?: Address
}

/** What the chain says of a contest, or `undefined` if that chain is not in reach. */
export type ChainReader = (
  network: ContestNetwork,
  contest: Hex,
  token: Address,
) => Promise<{ record?: ContestRecord; token: Token } | undefined>

/** Audits a contest's bundle, and counts its ballots again. It needs no network. */
export async function verifyContest(bundle: Bundle, readChain?: ChainReader): Promise<ContestAudit> {
  const audit: ContestAudit = { contest: undefined, faults: [], checked: [], unchecked: [] }
  const signedBy = (manifest: Manifest) => ({
    signer: manifest.signer,
    name: manifest.signer,
    digest: manifestDigest(manifest),
  })
  const opened = openManifest(bundle, manifestSchema, signedBy, audit)
  const dossier = opened && readDossier(opened.signed, opened.manifest, audit)
  if (!opened || !dossier || audit.faults.length > 0) {
    audit.unchecked.push('Everything else, because the evidence is not as it was signed.')
    return audit
  }
  checkCommitments(dossier.record, audit)
  checkPrizes(dossier.record, audit)
  const due = buildResult(dossier)
  const layout = opened.manifest.version === 1 ? { expectedV1: expectedReport } : { documentOf: contestDocument }
  checkReport(opened.signed, { due, markdownPath: 'markdown', wording: wordingIn(due), ...layout }, audit)
  await checkAgainstChain(dossier, readChain, audit)
  audit.unchecked.push(
    'Whether the judges and the reviewer judged well, and whether different keys are different people.',
  )
  return audit
}

function readDossier(signed: Bundle, { network, contest, signer }: Manifest, audit: ContestAudit): Dossier | undefined {
  const fault = (file: string, problem: string) => void audit.faults.push({ file, problem })
  const evidence = decodeJson(signed.get(recordPath) ?? new Uint8Array(), evidenceSchema)
  if (!evidence) return fault(recordPath, 'It is missing or malformed.')
  const { record, token } = evidence
  const conditions = conditionsOf(network, record)
  if (
    record.id !== contest ||
    contestId(network, record.terms) !== contest ||
    !conditions ||
    token.address !== conditions.token
  )
    return fault(recordPath, "The conditions are not those that the contest's id was made from.")
  Object.assign(audit, { contest, publisher: conditions.publisher, signer })
  audit.checked.push("The conditions hash to the contest's id, and say what its contract enforces.")
  if (signer !== conditions.publisher)
    audit.unchecked.push(`Who ${signer} is. It made the bundle, and is not the publisher.`)

  const documents = new Map<string, Uint8Array>()
  const refs = refsOf(record)
  for (const ref of refs) {
    const path = documentPath(nameOf(ref))
    const document = signed.get(path)
    if (document && !matchesRef(document, ref)) fault(path, 'It is not the document that the chain names.')
    else if (document) documents.set(nameOf(ref), document)
  }
  if (documents.size < refs.length)
    audit.unchecked.push(
      `${plural(refs.length - documents.size, 'document')} that the chain names, and the bundle lacks.`,
    )
  return { network, record, conditions, token, documents }
}

function checkCommitments(record: ContestRecord, audit: Audit): void {
  const { id, terms, register, filing, ballots } = record
  check(audit, (fault) => {
    if (register ? register !== registerHash(record) : ballots.length > 0 || filing)
      fault('The entries and scores are not those of the frozen register.')
    if (filing?.seed && seedHash(filing.seed) !== terms.seedHash)
      fault('The seed is not the one that was committed to.')
    return register ? 'The entries and scores hash to the register that was frozen.' : 'No register has been frozen.'
  })
  const revealed = ballots.filter((cast) => cast.revealed)
  const unsigned = revealed.filter((cast) => !isSigned(id, cast)).length
  check(audit, (fault) => {
    for (const [at, { round, judge, commitment, revealed: ballot }] of ballots.entries()) {
      const isSecond = ballots.slice(0, at).some((cast) => cast.round === round && cast.judge === judge)
      if (isSecond || !terms.judges.includes(judge)) fault(`${judge} has no seat for its ballot to ${round}.`)
      else if (ballot && ballotCommitment(id, round, judge, ballot) !== commitment)
        fault(`The ballot of ${judge} to ${round} is not the one that it committed to.`)
    }
    return `${plural(revealed.length, 'revealed ballot')} match their commitments, and ${revealed.length - unsigned} bear their judge's signature.`
  })
  if (unsigned > 0)
    audit.unchecked.push(`Who cast ${plural(unsigned, 'unsigned ballot')}, unless the chain is in reach.`)
}

function checkPrizes(record: ContestRecord, audit: Audit): void {
  const { settlement, entries, phase } = record
  if (!settlement && phase !== 'settled')
    return void audit.unchecked.push(`The payouts: the contest was not settled when the bundle was made.`)
  check(audit, (fault) => {
    const { standings, refund } = tallyContest(record)
    const due = standings.flatMap(({ entry, prize }) =>
      prize > 0n ? `${entry} ${entries[entry]?.entrant} ${prize}` : [],
    )
    const paid = settlement?.payouts.flatMap(({ entry, entrant, amount }) =>
      amount > 0n ? `${entry} ${entrant} ${amount}` : [],
    )
    if (!isJudged(record) || `${due.sort()}` !== `${paid?.sort()}` || refund !== settlement?.refund)
      fault('The payouts are not those that the ballots and the corrections give.')
    return 'Counting the ballots again gives the payouts and the refund that were made.'
  })
}

const fingerprint = (record: ContestRecord) => hashJson(z.encode(recordSchema, record))

/** A contest that was unsettled when its bundle was made has gone on since, so only what the bundle has is compared. */
function asItStood(now: ContestRecord, then: ContestRecord): ContestRecord {
  const { phase, endsAt } = then
  if (phase === 'settled') return now
  const isLater = phases.indexOf(now.phase) >= phases.indexOf(phase)
  return {
    ...now,
    ...(isLater && { phase, endsAt }),
    ...(!then.register && {
      register: undefined,
      filing: undefined,
      entries: now.entries.slice(0, then.entries.length),
    }),
    ballots: isJudged(then) ? now.ballots : then.ballots,
    corrections: phase === 'payable' ? now.corrections : now.corrections.slice(0, then.corrections.length),
    settlement: undefined,
    transactions: now.transactions.slice(0, then.transactions.length),
  }
}

async function checkAgainstChain(
  { network, record, token }: Dossier,
  readChain: ChainReader | undefined,
  audit: Audit,
) {
  let reason = 'the chain is not in reach.'
  const onChain = await readChain?.(network, record.id, token.address).catch((error) => {
    reason = messageOf(error)
  })
  if (!onChain) {
    const subject = 'That no ballot, appeal or decision was left out or made up, and that the prizes were paid'
    return void audit.unchecked.push(`${subject}. Chain ${network.chainId} would show it: ${reason}`)
  }
  check(audit, (fault) => {
    if (!onChain.record) fault('The chain shows no such contest.')
    else if (fingerprint(asItStood(onChain.record, record)) !== fingerprint(record))
      fault('The chain shows other entries, ballots, corrections or payouts than the record does.')
    if (token.symbol !== onChain.token.symbol || token.decimals !== onChain.token.decimals)
      fault('The chain shows another token than the record does.')
    return record.phase === onChain.record?.phase && record.corrections.length === onChain.record.corrections.length
      ? 'The chain shows the same entries, ballots, corrections and payouts.'
      : 'The chain shows all that the bundle has. The contest has gone on since.'
  })
}
