import type { ApprovedClaim, Context } from '@scholar-swarm/sdk'
import { factualScore, type Inquiry, inquiryOf } from '../evidence/factual.ts'
import { bestFirst, findAnswers, keyOf, rerank } from '../evidence/ranking.ts'
import { offersAnswer } from '../question/expected.ts'
import { findDescription, isIn, leadIn, splitStart } from '../question/hops.ts'
import { coverage } from '../question/wanted.ts'
import { concepts } from '../text/concepts.ts'
import { bareTitle, findNames, isTitled, mentions } from '../text/names.ts'
import { shareIn } from '../text/terms.ts'

/** A claim that may hold the answer, with the claim that ties it to the question if it needs one. */
export type Chain = {
  claim: ApprovedClaim
  link?: ApprovedClaim
  /** How much of the question the two account for, from 0 to 1. */
  cover: number
  /** The ranking model's view of the two together. */
  rank?: number
  score: number
}

const chainsAnswered = 6

export const withTitle = ({ text, passage }: ApprovedClaim) => `${passage.source.title} ${text}`

function chainCoverage({ wanted }: Inquiry, claims: ApprovedClaim[]): number {
  return coverage(
    wanted,
    ...claims.flatMap((claim) => [[withTitle(claim), 1] as const, [claim.passage.text, 0.6] as const]),
  )
}

/** Two claims are linked when they share a name that the question does not have, or a passage. */
function linkUp(claims: ApprovedClaim[], inquiry: Inquiry): Omit<Chain, 'score'>[] {
  const isNew = (name: string) => shareIn(concepts(name), concepts(inquiry.question)) < 1
  const links = (inquiry.names.length > 0 ? claims : []).map((link) => ({
    link,
    names: [bareTitle(link.passage.source.title), ...findNames(link.text).map(({ text }) => text)].filter(isNew),
  }))
  // "Who is older, A or B?" is answered by a claim on each.
  const sideOf = ({ passage }: ApprovedClaim) => inquiry.names.find((name) => isTitled(passage.source.title, name))
  const hasSides = /\b(?:or|both|and)\b/.test(inquiry.question)
  const areSides = (a: ApprovedClaim, b: ApprovedClaim) => hasSides && sideOf(a) && sideOf(b) && sideOf(a) !== sideOf(b)
  return claims.map((claim) => {
    const alone = { claim, cover: chainCoverage(inquiry, [claim]) }
    const linked = links
      .filter(
        ({ link, names }) =>
          keyOf(link.passage) === keyOf(claim.passage) ||
          names.some((name) => mentions(withTitle(claim), name)) ||
          areSides(claim, link),
      )
      .map(({ link }) => ({ claim, link, cover: chainCoverage(inquiry, [claim, link]) }))
      .filter(({ cover }) => cover > alone.cover + 0.05)
    return linked.sort((a, b) => b.cover - a.cover)[0] ?? alone
  })
}

const textOf = ({ claim, link }: Omit<Chain, 'score'>) => (link ? `${link.text} ${claim.text}` : claim.text)

/** Every claim as a possible answer, likeliest first. */
export async function findChains(claims: ApprovedClaim[], inquiry: Inquiry, context: Context): Promise<Chain[]> {
  // A claim that was found by following a lead is held to the question that the lead left.
  const lastStep = (claim: ApprovedClaim) => {
    const lead = leadIn(claim.task.question, inquiry.question)
    const isFollowed = lead && !isIn(inquiry.question, lead) && mentions(withTitle(claim), lead)
    return isFollowed ? claim.task.question : inquiry.question
  }
  const needsLink = findDescription(inquiry.question) !== undefined
  const ranked = await rerank(inquiry.question, linkUp(claims, inquiry), textOf, context)
  const chains = bestFirst(
    ranked.map((chain) => ({
      ...chain,
      score:
        chain.cover +
        0.5 * factualScore(chain.claim, inquiryOf(lastStep(chain.claim))) +
        (offersAnswer(inquiry.question, chain.claim.text) ? 0.2 : 0) +
        (lastStep(chain.claim) !== inquiry.question ? 0.2 : 0) +
        (needsLink && !chain.link ? -0.15 : 0) +
        1.3 * (chain.rank ?? 0),
    })),
  )
  const answered = chains.slice(0, chainsAnswered).map(async (chain) => {
    const { start, rest } = splitStart(lastStep(chain.claim))
    const text = start || rest === inquiry.question ? textOf(chain) : chain.claim.text
    const [span] = await findAnswers(rest, [text], context)
    const isOwn =
      span && chain.claim.text.includes(span.text) && !concepts(span.text).isSubsetOf(concepts(inquiry.question))
    return { ...chain, score: chain.score + (isOwn ? 0.3 * span.score : 0) }
  })
  return bestFirst([...(await Promise.all(answered)), ...chains.slice(chainsAnswered)])
}
