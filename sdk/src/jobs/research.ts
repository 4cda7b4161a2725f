import type { Address } from 'viem'
import type { Claim } from '../evidence/work.ts'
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
    await desk.read(claims.map(({ passage }) => passage).filter((ref) => !desk.served.has(keyOf(ref))))
    const cited = [...new Set(claims.flatMap(({ passage }) => desk.served.get(keyOf(passage)) ?? []))]
    const sealer = sealerAmong(docket, researcher, [...new Set(cited.map(({ seal }) => seal))])
    // A librarian must not be able to get a researcher marked, by serving it a passage under a bad seal.
    const unsealed = cited.filter(({ passage }) => !sealer(passage))
    const sealed = cited.filter((entry) => !unsealed.includes(entry))
    return {
      claims: claims.filter(({ passage }) => !unsealed.some((entry) => entry === desk.served.get(keyOf(passage)))),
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
