import type { ApprovedClaim, Context } from '@scholar-swarm/sdk'
import { type Inquiry, inquiryOf } from '../evidence/factual.ts'
import { findDescription } from '../question/hops.ts'
import { mentions } from '../text/names.ts'
import { type Chain, findChains, withTitle } from './chains.ts'
import { type Body, type Material, Page } from './page.ts'

const enoughConfidence = 0.67
/** A claim that scores this far below the best is about something else. */
const widestGap = 1.6

/** A chain answers if it accounts for most of the question, and counts for less if a name in that is nowhere found. */
function isConvincing({ cover, rank = cover }: Chain, { names }: Inquiry, claims: ApprovedClaim[]): boolean {
  const isFound = (name: string) => claims.some((claim) => mentions(`${withTitle(claim)} ${claim.passage.text}`, name))
  return (cover + rank) / 2 - (names.every(isFound) ? 0 : 0.12) >= enoughConfidence
}

/** Opens with the chain of claims that best answers the question, and gives the rest by what each is about. */
export async function draftFact(material: Material, context: Context): Promise<Body> {
  const inquiry = inquiryOf(context.question)
  const chains = await findChains(material.claims, inquiry, context)
  const [best] = chains
  if (!best) return { answered: false, sentences: [] }
  const page = new Page(material, context)
  const opening = [best.claim, best.link].flatMap((claim) => (claim && page.state(claim)) || [])
  const aspects = [...new Set(material.tasks.map(({ aspect }) => aspect))]
  const aspectOf = (claim: ApprovedClaim) =>
    aspects.slice(1).find((name) => mentions(withTitle(claim), name)) ?? aspects[0]
  // When one claim has all that was asked, there is less doubt to allow for.
  const isPlain = !best.link && best.cover >= 0.9 && !findDescription(context.question)
  // A look-alike that nothing ties to a name in the question would only mislead.
  const isTied = ({ claim, link }: Chain) =>
    link ||
    inquiry.names.length === 0 ||
    claim.task.question !== context.question ||
    inquiry.names.some((name) => mentions(`${withTitle(claim)} ${claim.passage.text}`, name))
  const rest = chains
    .filter(isTied)
    .filter(({ score }) => score >= best.score - (isPlain ? widestGap / 2.5 : widestGap))
    .flatMap(({ claim }) => page.state(claim, aspectOf(claim)) ?? [])
  return {
    answered: isConvincing(best, inquiry, material.claims),
    sentences: [...opening, ...aspects.flatMap((aspect) => rest.filter((each) => each.aspect === aspect))],
  }
}
