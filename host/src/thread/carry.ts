// Chooses the claims of a thread that a follow-up need not pay for again.
import { randomUUID } from 'node:crypto'
import { type Claim, citedBy, citedClaims, type FollowUp, maxClaimsPerFinding, standsIn } from '@scholar-swarm/sdk'
import { archivedBounty } from '../home/archive.ts'
import type { Sources } from '../sources/sources.ts'
import { knownNames, partsOf, periodsIn, wordsOf, yearOf } from './parts.ts'
import { type Link, sourceNamesIn } from './thread.ts'

/** They travel in the terms, which may have 512 KiB in all. */
const maxCarriedBytes = 256 * 1024
const maxTaskLength = 2500

type Found = { claim: Claim; question: string; about: string }
type Setting = { home: string; question: string; sources?: Sources; signal: AbortSignal }

function foundIn(home: string, { question, result }: Link): Found[] {
  const finished = result && archivedBounty(home, result.bounty)
  return (finished ? citedClaims(finished) : []).map((claim) => {
    const source = result?.claims.find(({ source: { id } }) => id === claim.passage.source)?.source
    return { claim, question, about: [question, claim.text, source?.title, source?.subject].join(' ') }
  })
}

/** A claim bears on a question if it, or what it was found for, has one of its subjects and most of its other words,
 * and is not for other years. */
function bearingOn(question: string, thread: Link[]): (found: Found) => boolean {
  const { subjects, periods } = partsOf(question, knownNames(sourceNamesIn(thread)))
  const wanted = wordsOf(question).difference(wordsOf([...subjects, ...periods].map(({ text }) => text).join(' ')))
  const yearsIn = (text: string) => new Set(periodsIn(text).map(({ text: period }) => yearOf(period)))
  const years = yearsIn(question)
  return ({ about, claim }) => {
    const own = yearsIn(claim.text)
    if (years.size > 0 && own.size > 0 && years.isDisjointFrom(own)) return false
    const has = wordsOf(about)
    const isOfSubject = subjects.length === 0 || subjects.some(({ text }) => wordsOf(text).isSubsetOf(has))
    return isOfSubject && (wanted.size === 0 || wanted.intersection(has).size > wanted.size / 2)
  }
}

/** Nobody is shown a claim whose source the new bounty does not have, or no longer has as it was. */
async function stillServed(found: Found[], { library, domains }: Sources, signal: AbortSignal): Promise<Found[]> {
  const reading = { bounty: randomUUID(), domains, language: 'en', signal, notify() {} }
  const refs = found.flatMap(({ claim }) => citedBy(claim).map(({ passage }) => passage))
  const passages = await library.read(refs, reading).finally(() => library.release(reading.bounty))
  return found.filter(({ claim }) => standsIn(claim, passages))
}

/** Without `sources`, a network's librarians serve the bounty, and only the researcher's node can see what has changed. */
export async function carriedFrom(
  thread: Link[],
  { home, question, sources, signal }: Setting,
): Promise<FollowUp['carried']> {
  const bearing = thread
    .filter(({ result }) => sources?.isPrivate || !result?.private)
    .flatMap((link) => foundIn(home, link))
    .filter(bearingOn(question, thread))
    .filter(({ claim }, at, all) => all.findIndex((other) => other.claim.text === claim.text) === at)
  const served = sources && bearing.length > 0 ? await stillServed(bearing, sources, signal) : bearing
  const chosen = served.slice(0, maxClaimsPerFinding)
  while (Buffer.byteLength(JSON.stringify(chosen)) > maxCarriedBytes) chosen.pop()
  if (chosen.length === 0) return undefined
  const questions = [...new Set(chosen.map((each) => each.question))].join(' ').slice(0, maxTaskLength)
  return {
    task: { aspect: 'Claims from earlier in the thread', question: questions, queries: [], claims: chosen.length },
    claims: chosen.map(({ claim }) => claim),
  }
}
