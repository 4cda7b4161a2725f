import type { Address } from 'viem'
import { citedBy } from '../evidence/cited.ts'
import { standsIn } from '../evidence/exact.ts'
import type { Claim } from '../evidence/work.ts'
import { maxReadRefs } from '../librarian/libraryTools.ts'
import { keyOf, LibrarianDownError, type ReadingDesk, refOf } from '../librarian/readingDesk.ts'
import { maxArtifactBytes } from '../protocol/bodies.ts'
import { type Annex, type Finding, maxPassagesPerFinding } from '../protocol/contents.ts'
import type { Docket } from '../protocol/docket.ts'
import { excerptOf } from '../protocol/excerpt.ts'
import { encodeJson } from '../protocol/fields.ts'
import { sealerOf } from '../protocol/finding.ts'
import { passageSalt } from '../protocol/seal.ts'
import { narrow } from '../protocol/showing.ts'

/** The rest of an artifact is for the model replies that go with it. */
const maxFindingBytes = maxArtifactBytes * 0.9

type Bound = { finding: Finding; annex: Annex }

function bind(given: readonly Claim[], { served }: ReadingDesk, librarianDown: boolean): Bound {
  const { claims, showing } = narrow(given, (ref) => served.get(keyOf(ref))?.passage)
  const cited = [...served.values()].filter(({ passage }) => showing.has(passage))
  const annex = cited.map(({ passage, seal }) => ({ passage, salt: passageSalt(seal.salt, passage) }))
  const excerpts = annex.map(({ passage, salt }) => excerptOf(passage, salt, showing.get(passage)))
  const seals = [...new Set(cited.map(({ seal }) => seal))].map(({ salt: _, ...seal }) => seal)
  return { finding: { claims, excerpts, seals, librarianDown, read: served.size }, annex }
}

async function readCited(claims: readonly Claim[], desk: ReadingDesk): Promise<void> {
  const refs = new Map(claims.flatMap(citedBy).map(({ passage }) => [keyOf(passage), passage]))
  const unread = [...refs].filter(([key]) => !desk.served.has(key)).map(([, ref]) => ref)
  for (let at = 0; at < unread.length; at += maxReadRefs) await desk.read(unread.slice(at, at + maxReadRefs))
}

/** The earlier claims whose quotes and figures the sources still have. */
export async function stillStanding(claims: readonly Claim[], desk: ReadingDesk): Promise<Claim[]> {
  await readCited(claims, desk)
  const passages = [...desk.served.values()].map(({ passage }) => passage)
  return claims.filter((claim) => standsIn(claim, passages))
}

/** Runs a researcher, and binds the passages that it cites, with their seals, to as many of its claims as fit. */
export async function makeFinding(
  docket: Docket,
  researcher: Address,
  desk: ReadingDesk,
  research: () => Promise<Claim[]>,
): Promise<Bound> {
  try {
    const claims = await research()
    await readCited(claims, desk)

    const all = bind(claims, desk, false)
    // A librarian must not be able to get a researcher marked, by serving it a passage under a bad seal.
    const sealer = sealerOf(docket, researcher, all.finding)
    const unsealed = all.annex
      .map(({ passage }) => refOf(passage))
      .filter((ref) => !sealer(ref))
      .map(keyOf)
    const kept = claims.filter((claim) => !citedBy(claim).some(({ passage }) => unsealed.includes(keyOf(passage))))
    let bound = unsealed.length > 0 ? bind(kept, desk, true) : all
    while (bound.annex.length > maxPassagesPerFinding || encodeJson(bound).length > maxFindingBytes) {
      kept.pop()
      bound = bind(kept, desk, unsealed.length > 0)
    }
    return bound
  } catch (error) {
    // Nor by going away.
    if (error instanceof LibrarianDownError) return bind([], desk, true)
    throw error
  }
}
