// The checks that a critic's node makes before its role is asked anything. No role can skip them.
import type { Address } from 'viem'
import { findQuote } from '../evidence/quote.ts'
import { allowsUrl, type DomainRules, type Passage } from '../evidence/source.ts'
import type { Claim, Judgement, SourcedClaim } from '../evidence/work.ts'
import { keyOf, type ReadingDesk, refOf } from '../librarian/readingDesk.ts'
import type { PageReader } from '../ports/library.ts'
import type { Docket } from '../protocol/docket.ts'
import { snapshotOf } from '../protocol/evidence.ts'
import { sealerAmong } from '../protocol/snapshots.ts'
import type { Critic } from '../roles/roles.ts'
import type { JobInput, Note } from '../steps/jobs.ts'

export type Sources = {
  desk: ReadingDesk
  pages: PageReader | undefined
  domains: DomainRules
  /** Runs a reading with a time limit, and gives nothing if it fails. */
  attempt(read: (signal: AbortSignal) => Promise<Passage[]>): Promise<Passage[]>
}

const no = (reason: string): Note => ({ vote: 'no', reason })

/** Puts the items that the node could not settle to the role, and merges its judgements back in. */
async function judgeRest<Item extends object>(
  screened: (Note | Item)[],
  judge: (items: Item[]) => Promise<Judgement[]>,
): Promise<Note[]> {
  const isNote = (entry: Note | Item): entry is Note => 'vote' in entry
  const open = screened.filter((entry): entry is Item => !isNote(entry))
  const judgements = open.length > 0 ? await judge(open) : []
  return screened.map((entry) => {
    const note = isNote(entry) ? entry : judgements[open.indexOf(entry)]
    if (!note || judgements.length !== open.length)
      throw new Error(`The critic gave ${judgements.length} judgements for ${open.length} items.`)
    return note
  })
}

export async function reviewFinding(
  docket: Docket,
  { finding, researcher, known }: JobInput<'review'>,
  sources: Sources,
  judge: (claims: SourcedClaim[]) => Promise<Judgement[]>,
): Promise<Note[]> {
  const sealer = sealerAmong(docket, researcher, finding.seals)
  const barred = ({ source }: Passage) => source.kind === 'web' && !allowsUrl(sources.domains, source.uri)
  const ownReading = await readAgain(
    sources,
    finding.passages.filter((passage) => !barred(passage)),
    sealer,
  )
  const onSnapshot = new Set<Claim>()
  const same = (a: { text: string; quote: string }, b: Claim) => a.text === b.text && a.quote === b.quote

  const screened = finding.claims.map((claim, at): Note | SourcedClaim => {
    const snapshot = snapshotOf(finding, claim)
    if (!snapshot || !sealer(snapshot)) return no('No librarian served this researcher the passage that it cites.')
    if (barred(snapshot)) return no('The terms do not allow this web site.')
    if (!findQuote(claim.quote, snapshot.text)) return no('The quote is not in the source.')
    const earlier = [
      ...finding.claims.slice(0, at),
      ...known.map((other) => ({ ...other, passage: refOf(other.passage) })),
    ]
    if (earlier.some((other) => same(other, claim) && other.passage.source === claim.passage.source)) {
      return no('It repeats a claim that was already made from this source.')
    }
    const own = ownReading(snapshot).find(({ text }) => findQuote(claim.quote, text))
    if (!own) onSnapshot.add(claim)
    return { text: claim.text, quote: claim.quote, passage: own ?? snapshot }
  })
  const notes = await judgeRest(screened, judge)
  return notes.map((note, at) =>
    finding.claims.some((claim, index) => index === at && onSnapshot.has(claim)) ? { ...note, snapshot: true } : note,
  )
}

/** Fetches each web page directly, and reads each document from the librarian that sealed it. */
async function readAgain(
  { desk, pages, domains, attempt }: Sources,
  snapshots: Passage[],
  sealer: (passage: Passage) => Address | undefined,
): Promise<(snapshot: Passage) => Passage[]> {
  const placeOf = (passage: Passage) => (passage.source.kind === 'web' ? passage.source.uri : sealer(passage))
  const readings = new Map<string | undefined, Passage[]>()
  await Promise.all(
    [...Map.groupBy(snapshots, placeOf)].map(async ([place, group]) => {
      const [first] = group
      const librarian = first && sealer(first)
      if (!librarian) return
      const fetchPage = async (signal: AbortSignal) => (await pages?.read(first.source.uri, { domains, signal })) ?? []
      readings.set(
        place,
        await attempt(first.source.kind === 'web' ? fetchPage : () => desk.readFrom(librarian, group.map(refOf), 3)),
      )
    }),
  )
  return (snapshot) => {
    const reading = readings.get(placeOf(snapshot)) ?? []
    if (snapshot.source.kind === 'web') return reading.map((passage) => ({ ...passage, source: snapshot.source }))
    // A document that now reads otherwise is not the one that the researcher was shown.
    return reading.filter(
      (passage) => keyOf(refOf(passage)) === keyOf(refOf(snapshot)) && passage.text === snapshot.text,
    )
  }
}

export function reviewDraft(
  { draft, claims }: JobInput<'reviewReport'>,
  judge: (sentences: Parameters<Critic['reviewReport']>[0]['sentences']) => Promise<Judgement[]>,
): Promise<Note[]> {
  const screened = draft.sentences.map((sentence) => {
    const cited = sentence.claims.flatMap((id) => claims.find((claim) => claim.id === id) ?? [])
    return cited.length < sentence.claims.length
      ? no('It cites a claim that was not approved.')
      : { sentence, claims: cited }
  })
  return judgeRest(screened, judge)
}
