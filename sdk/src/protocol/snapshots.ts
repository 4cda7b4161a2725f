import type { Address } from 'viem'
import type { Passage } from '../evidence/source.ts'
import type { Docket } from './docket.ts'
import { hashPassage, isGenuine, type Seal } from './seal.ts'

/** Gives a function that says which of the bounty's librarians, if any, sealed a passage for this reader. */
export function sealerAmong(
  docket: Docket,
  reader: Address,
  seals: readonly Seal[],
): (passage: Passage) => Address | undefined {
  const { network, bounty } = docket
  const genuine = seals.filter(
    (seal) => docket.posting.body.librarians.includes(seal.librarian) && isGenuine(seal, { network, bounty, reader }),
  )
  return (passage) => {
    const hash = hashPassage(passage)
    return genuine.find((seal) => seal.passages.includes(hash))?.librarian
  }
}
