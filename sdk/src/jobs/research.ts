import type { Address } from 'viem'
import { citedBy } from '../evidence/cited.ts'
import type { Claim } from '../evidence/work.ts'
import { maxReadRefs } from '../librarian/libraryTools.ts'
import { keyOf, LibrarianDownError, type ReadingDesk } from '../librarian/readingDesk.ts'
import type { Finding } from '../protocol/contents.ts'
import type { Docket } from '../protocol/docket.ts'
import { sealerAmong } from '../protocol/snapshots.ts'

/** Runs a researcher, and binds the passages that it cites, with their seals, to its claims. */
export async function makeFinding(
  docket: Docket,
  researcher: Address,
  desk: ReadingDesk,
  research: () => Promise<Claim[]>,
): Promise<Finding> {
  try {
    const claims = await research()
    const refs = new Map(claims.flatMap(citedBy).map(({ passage }) => [keyOf(passage), passage]))
    const unread = [...refs].filter(([key]) => !desk.served.has(key)).map(([, ref]) => ref)
    for (let at = 0; at < unread.length; at += maxReadRefs) await desk.read(unread.slice(at, at + maxReadRefs))
    const cited = [...refs.keys()].flatMap((key) => desk.served.get(key) ?? [])
    const sealer = sealerAmong(docket, researcher, [...new Set(cited.map(({ seal }) => seal))])
    // A librarian must not be able to get a researcher marked, by serving it a passage under a bad seal.
    const unsealed = cited.filter(({ passage }) => !sealer(passage))
    const sealed = cited.filter((entry) => !unsealed.includes(entry))
    return {
      claims: claims.filter(
        (claim) =>
          !citedBy(claim).some(({ passage }) => unsealed.some((entry) => entry === desk.served.get(keyOf(passage)))),
      ),
      passages: sealed.map(({ passage }) => passage),
      seals: [...new Set(sealed.map(({ seal }) => seal))],
      librarianDown: unsealed.length > 0,
      read: desk.served.size,
    }
  } catch (error) {
    // Nor by going away.
    if (error instanceof LibrarianDownError)
      return { claims: [], passages: [], seals: [], librarianDown: true, read: desk.served.size }
    throw error
  }
}
