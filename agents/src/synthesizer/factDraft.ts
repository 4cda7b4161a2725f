import type { ApprovedClaim, Context, Draft } from '@scholar-swarm/sdk'
import { factualScore, type Inquiry, inquiryOf } from '../evidence/factual.ts'
import { bestFirst, keyOf, rank } from '../evidence/ranking.ts'
import { offersAnswer } from '../question/expected.ts'
import { coverage } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, findNames, mentions } from '../text/names.ts'
import { shareIn } from '../text/terms.ts'
import { type Material, Page } from './page.ts'

/** A claim that may hold the answer, with the claim that ties it to the question if it needs one. */
type Chain = { claim: ApprovedClaim; link?: ApprovedClaim; cover: number; score: number }

const about = ({ text, passage }: ApprovedClaim) => `${passage.source.title} ${text}`

function chainCoverage({ wanted }: Inquiry, claims: ApprovedClaim[]): number {
  return coverage(
    wanted,
    ...claims.flatMap((claim) => [[about(claim), 1] as const, [claim.passage.text, 0.6] as const]),
  )
}

function findChains(claims: ApprovedClaim[], inquiry: Inquiry): Chain[] {
  const isNew = (name: string) => shareIn(concepts(name), concepts(inquiry.question)) < 1
  const links = claims.map((claim) => ({
    claim,
    names: [bareTitle(claim.passage.source.title), ...findNames(claim.text).map(({ text }) => text)].filter(isNew),
  }))
  return claims.map((claim) => {
    const alone = { claim, cover: chainCoverage(inquiry, [claim]) }
    const linked = links
      .filter((link) => keyOf(link.claim.passage) !== keyOf(claim.passage))
      .filter(({ names }) => names.some((name) => mentions(about(claim), name)))
      .map((link) => ({ claim, link: link.claim, cover: chainCoverage(inquiry, [claim, link.claim]) }))
    const [best = alone] = [alone, ...linked.filter(({ cover }) => cover > alone.cover + 0.05)].sort(
      (a, b) => b.cover - a.cover,
    )
    return { ...best, score: 0 }
  })
}

/** Opens with the chain of claims that best answers the question, and gives the rest by what each is about. */
export async function draftFact(material: Material, context: Context): Promise<Omit<Draft, 'disagreements'>> {
  const inquiry = inquiryOf(context.question)
  const found = findChains(material.claims, inquiry)
  const ranks = await rank(
    inquiry.question,
    found.map(({ claim, link }) => (link ? `${link.text} ${claim.text}` : claim.text)),
    context,
  )
  const chains = bestFirst(
    found.map((chain, at) => ({
      ...chain,
      score:
        chain.cover +
        0.5 * factualScore(chain.claim, inquiryOf(chain.claim.task.question)) +
        (offersAnswer(inquiry.question, chain.claim.text) ? 0.2 : 0) +
        (ranks?.[at] ?? 0),
    })),
  )
  const page = new Page(material, context.words)
  const [best] = chains
  const opening = [best?.claim, best?.link].flatMap((claim) => (claim && page.state(claim)) || [])
  const rest = chains.flatMap(({ claim }) => page.state(claim, claim.task.aspect) ?? [])
  return { answered: (best?.cover ?? 0) >= 0.75, sentences: [...opening, ...rest] }
}
