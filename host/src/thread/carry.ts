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
    const { source, context } = result?.claims.find(({ text }) => text === claim.text) ?? {}
    return { claim, question, about: [claim.text, context?.heading, source?.title, source?.subject].join(' ') }
  })
}

const shareOf = (words: Set<string>, among: Set<string>) =>
  words.size ? words.intersection(among).size / words.size : 1
const yearsIn = (text: string) => new Set(periodsIn(text).map((period) => yearOf(period.text)))

/** The claims that have one of a question's subjects and most of its other words, and are not for other years. Best first. */
function bearingOn(question: string, found: Found[], thread: Link[]): Found[] {
  const { subjects, periods } = partsOf(question, knownNames(sourceNamesIn(thread)))
  const [words, years] = [wordsOf(question), yearsIn(question)]
  const wanted = words.difference(wordsOf([...subjects, ...periods].map(({ text }) => text).join(' ')))
  function scoreOf({ about, claim, question: earlier }: Found): number {
    // What answered much the same question need not repeat its words.
    const has = wordsOf(shareOf(wordsOf(earlier), words) > 0.5 ? `${about} ${earlier}` : about)
    const own = yearsIn(claim.text)
    const isOfOtherYears = years.size > 0 && own.size > 0 && years.isDisjointFrom(own)
    const isOfSubject = subjects.length === 0 || subjects.some(({ text }) => wordsOf(text).isSubsetOf(has))
    return isOfSubject && !isOfOtherYears ? shareOf(wanted, has) : 0
  }
  return found.filter((each) => scoreOf(each) > 0.5).sort((a, b) => scoreOf(b) - scoreOf(a))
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
  const found = thread.flatMap((link) => (sources?.isPrivate || !link.result?.private ? foundIn(home, link) : []))
  const bearing = bearingOn(question, found, thread).filter(
    ({ claim }, at, all) => all.findIndex((other) => other.claim.text === claim.text) === at,
  )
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
