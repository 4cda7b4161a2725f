// A finding's claims with their passages: as its excerpts show them to anyone, and whole, as its annex gives them to roles.
import type { Address } from 'viem'
import { type Cited, cellsBeside, recite } from '../evidence/cited.ts'
import { cellOf, faultOf, tallyFault } from '../evidence/exact.ts'
import { findQuote } from '../evidence/quote.ts'
import type { Passage, PassageRef } from '../evidence/source.ts'
import { isWithheld, isWithheldClaim } from '../evidence/withheld.ts'
import type { Claim, SourcedClaim } from '../evidence/work.ts'
import type { Annex, Finding } from './contents.ts'
import type { Docket } from './docket.ts'
import { type Excerpt, excerptOf, hashExcerpt, runsOf, stretchesOf } from './excerpt.ts'
import { isGenuine } from './seal.ts'

/** Every step reads every approved claim again, and a docket hands out the same objects each time. */
function remembered<Key extends object, Rest extends unknown[], Value>(compute: (key: Key, ...rest: Rest) => Value) {
  const known = new WeakMap<Key, { value: Value }>()
  return (key: Key, ...rest: Rest): Value => {
    const entry = known.get(key) ?? { value: compute(key, ...rest) }
    known.set(key, entry)
    return entry.value
  }
}

const hashOf = remembered(hashExcerpt)
const stretchesIn = remembered(stretchesOf)
const hashOfWhole = remembered(({ passage, salt }: Annex[number]) => hashExcerpt(excerptOf(passage, salt)))

const isAt = (ref: PassageRef, { source, index }: Passage | Excerpt) => source.id === ref.source && index === ref.index

function excerptAt({ excerpts }: Finding, ref: PassageRef): Excerpt | undefined {
  return excerpts.find((excerpt) => isAt(ref, excerpt))
}

/** Gives a function that says which of the bounty's librarians, if any, sealed a passage of a finding for its reader. */
export function sealerOf(docket: Docket, reader: Address, finding: Finding): (ref: PassageRef) => Address | undefined {
  const { network, bounty } = docket
  const genuine = finding.seals.filter(
    (seal) => docket.posting.body.librarians.includes(seal.librarian) && isGenuine(seal, { network, bounty, reader }),
  )
  return (ref) => {
    const excerpt = excerptAt(finding, ref)
    return excerpt && genuine.find((seal) => seal.passages.includes(hashOf(excerpt)))?.librarian
  }
}

/** The stretch of its passage that holds a quote. Its text is empty if the excerpt shows no such words. */
export function shownPassage(finding: Finding, cited: Cited<PassageRef>): Passage | undefined {
  const excerpt = excerptAt(finding, cited.passage)
  if (!excerpt) return undefined
  const { quote, figure } = cited
  const holding = stretchesIn(excerpt).filter(({ text }) => findQuote(quote, text))
  const stretch = holding.find((passage) => figure && cellOf(figure, quote, passage)) ?? holding[0]
  const { salt: _, lines: __, table, ...about } = excerpt
  return stretch ?? { ...about, text: '', table: table && { ...table, rows: [] } }
}

/** The pieces and the cells of a finding's excerpts that prove one place of a claim. */
export function proofOf(finding: Finding, cited: Cited<PassageRef>, claim: Claim): object[] {
  const [excerpt, passage] = [excerptAt(finding, cited.passage), shownPassage(finding, cited)]
  if (!excerpt || !passage) return []
  const held = cited.figure && cellOf(cited.figure, cited.quote, passage)
  const run = (runsOf(excerpt)[stretchesIn(excerpt).indexOf(passage)] ?? []).filter(
    ({ line }) => !held || line.cells.some((part) => typeof part !== 'string' && part.cell === held.cell),
  )
  let text = ''
  const spans = run.map(({ line, piece }, at) => {
    if (at > 0 && line !== run[at - 1]?.line) text += '\n'
    text += piece.text
    return { piece, start: text.length - piece.text.length, end: text.length }
  })
  const found = findQuote(cited.quote, text)
  const pieces = spans.flatMap(({ piece, start, end }) =>
    found && start < found.end && found.start < end ? piece : [],
  )
  return held ? [...pieces, held.cell, ...cellsBeside(held, claim.text)] : pieces
}

/** A claim as anyone with the bundle can check it, and what the exact checks find wrong with it. */
export const shownClaim = remembered((claim: Claim, finding: Finding): { shown?: SourcedClaim; fault?: string } => {
  if (isWithheldClaim(claim)) {
    const { source: id, index } = claim.passage
    const source = { id, uri: '', title: '', kind: 'document', retrievedAt: '' } as const
    return { shown: { text: claim.text, quote: claim.quote, passage: { source, index, text: '' } } }
  }
  const shown = recite(claim, (cited) => {
    const passage = shownPassage(finding, cited)
    return passage && { quote: cited.quote, passage }
  })
  if (shown?.tally && isWithheld(shown.quote)) return { shown, fault: tallyFault(shown.tally, shown.passage) }
  return { shown, fault: shown ? faultOf(shown) : 'The quote is not in the source.' }
})

/** A claim with its whole passages, and with a cell's whole row as its quote. `undefined` if the annex lacks one. */
export const wholeClaim = remembered((claim: Claim, finding: Finding, annex: Annex): SourcedClaim | undefined =>
  recite(claim, (cited) => {
    const excerpt = excerptAt(finding, cited.passage)
    const entry = annex.find(({ passage }) => isAt(cited.passage, passage))
    if (!excerpt || !entry || hashOfWhole(entry) !== hashOf(excerpt)) return undefined
    const { passage } = entry
    const cell = (cited === claim && claim.calculation ? claim.calculation.operands[0] : cited)?.figure?.cell
    const isItsRow = (at: number) =>
      cell ? passage.table?.rows[at]?.index === cell.row : claim.tally && typeof excerpt.lines[at] === 'object'
    const row = passage.text.split('\n').find((line, at) => isItsRow(at) && findQuote(cited.quote, line))
    return { quote: row ?? cited.quote, passage }
  }),
)
