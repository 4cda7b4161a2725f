import type { ApprovedClaim, Context, Sentence } from '@scholar-swarm/sdk'
import { type Inquiry, inquiryOf } from '../evidence/factual.ts'
import { asPlanned, findDescription } from '../question/hops.ts'
import { hasTogether, mentions } from '../text/names.ts'
import { type Chain, findChains, withTitle } from './chains.ts'
import { type Body, type Material, Page } from './page.ts'

const enoughConfidence = 0.67
/** A claim that scores this far below the best is about something else. */
const widestGap = 1.6
/** The same when one claim has all that was asked, and there is less doubt to allow for. */
const widestPlainGap = 0.65

const inContext = (claim: ApprovedClaim) => `${withTitle(claim)} ${claim.passage.text}`

/** A chain answers if it accounts for most of the question, and counts for less if a name in that is nowhere found. */
function isConvincing({ cover, rank = cover }: Chain, { names }: Inquiry, claims: ApprovedClaim[]): boolean {
  const isFound = (name: string) => claims.some((claim) => hasTogether(inContext(claim), name))
  return (cover + rank) / 2 - (names.every(isFound) ? 0 : 0.12) >= enoughConfidence
}

/** The other candidates that are worth a reader's time. A look-alike that nothing ties to the question would mislead. */
function runnersUp(chains: Chain[], best: Chain, { question, names }: Inquiry): ApprovedClaim[] {
  const isPlain = !best.link && best.cover >= 0.9 && !findDescription(question)
  const isTied = ({ claim, link }: Chain) =>
    link ||
    names.length === 0 ||
    claim.task.question !== question ||
    names.some((name) => mentions(inContext(claim), name))
  return chains
    .filter((chain) => isTied(chain) && chain.score >= best.score - (isPlain ? widestPlainGap : widestGap))
    .map(({ claim }) => claim)
}

/**
 * Opens with the chain of claims that best answers the question, and gives the rest by what each is about. When no chain
 * answers, nothing stands where the answer would.
 */
export async function draftFact(material: Material, context: Context): Promise<Body> {
  const inquiry = inquiryOf(asPlanned(context.question, material.tasks))
  const chains = await findChains(material.claims, inquiry, context)
  const [best] = chains
  if (!best) return { answered: false, sentences: [] }
  const answered = isConvincing(best, inquiry, material.claims)
  const page = new Page(material, context)
  const [sought, ...named] = new Set(material.tasks.map(({ aspect }) => aspect))
  const otherwise = answered
    ? sought
    : (named.find((name) => material.claims.some(({ task }) => task.aspect === name)) ?? sought)
  const place = (claim: ApprovedClaim) =>
    page.state(claim, named.find((name) => mentions(withTitle(claim), name)) ?? otherwise) ?? []

  const sentences: Sentence[] = [best.claim, best.link].flatMap(
    (claim) => (claim && (answered ? page.state(claim) : place(claim))) || [],
  )
  // Each thing that the question names gets a sentence before any gets a second.
  for (const name of named) {
    const own = chains.filter(({ claim }) => claim.task.aspect === name || mentions(withTitle(claim), name))
    for (const { claim } of own) {
      if (sentences.some(({ aspect }) => aspect === name)) break
      sentences.push(...[page.state(claim, name) ?? []].flat())
    }
  }
  sentences.push(...runnersUp(chains, best, inquiry).flatMap(place))
  return {
    answered,
    sentences: [undefined, sought, ...named].flatMap((aspect) => sentences.filter((each) => each.aspect === aspect)),
  }
}
