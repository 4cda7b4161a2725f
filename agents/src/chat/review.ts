// What a critic puts to its chat model. The node has checked the quotes, the cells and the arithmetic already.
import {
  type ApprovedClaim,
  type Context,
  type Critic,
  findQuote,
  type Judgement,
  messageOf,
  type SourcedClaim,
} from '@scholar-swarm/sdk'
import { keyOf } from '../evidence/ranking.ts'
import { isInstruction, plantedReason, plantedSentences } from '../text/planted.ts'
import { type Span, splitSentences } from '../text/sentences.ts'
import { describeClaim, groundsOf } from './evidence.ts'
import { type Bench, hasChatJudge, type Item, judgeAll, type Verdicts } from './judge.ts'

/** How much of a passage a judge sees before a quote, in characters, to tell what its "it" is and who says it. */
const lead = 120

/** What a chat model that can judge makes of something. Where it cannot, that is said, and the caller does without it. */
export async function byChatJudge<Result>(bench: Bench, judge: () => Promise<Result>): Promise<Result | undefined> {
  const { chat } = bench.models
  if (!chat) return undefined
  try {
    if (await hasChatJudge(bench)) return await judge()
    bench.withoutModel?.(`${chat.id} got an easy trial case wrong.`)
  } catch (error) {
    bench.signal.throwIfAborted()
    bench.withoutModel?.(messageOf(error))
  }
  return undefined
}

/** Text that gives orders is kept from the model, whose verdict on it could not be trusted. */
async function judgeSafe(
  items: (Item | undefined)[],
  judge: (safe: Item[]) => Promise<Judgement[]>,
): Promise<Judgement[]> {
  const safe = items.filter((item): item is Item => item !== undefined && !isInstruction(item.text))
  const verdicts = await judge(safe)
  return items.map((item) => (item && verdicts[safe.indexOf(item)]) ?? { vote: 'no', reason: plantedReason })
}

function isPlanted({ quote, passage: { text } }: SourcedClaim): boolean {
  const { start = 0, end = 0 } = findQuote(quote, text) ?? {}
  return [...plantedSentences(text, splitSentences(text))].some((span) => span.start < end && start < span.end)
}

export function reviewByChat(
  { task, claims, known }: Parameters<Critic['review']>[0],
  context: Context,
  verdicts: Verdicts,
) {
  const earlier = known.filter(({ passage }) => claims.some((claim) => keyOf(claim.passage) === keyOf(passage)))
  const setting = [
    ...new Set([`Question: ${context.question}`, task.question === context.question ? '' : `Task: ${task.question}`]),
    ...earlier.map(({ text }) => `Earlier claim: ${text}`),
  ]
  const grounds = claims.map((claim) => groundsOf(claim, lead))
  const items = claims.map((claim, at): Item | undefined => {
    const evidence = grounds[at] ?? ''
    return isPlanted(claim)
      ? undefined
      : { kind: 'claim', text: claim.text, evidence: { [`e${grounds.indexOf(evidence) + 1}`]: evidence } }
  })
  return judgeSafe(items, (safe) => judgeAll(safe, setting.filter(Boolean).join('\n'), context, verdicts))
}

export function reviewReportByChat(
  { sentences }: Parameters<Critic['reviewReport']>[0],
  context: Context,
  verdicts: Verdicts,
) {
  const items = sentences.map(({ sentence: { text, answer, isHeading, inference, falsePremise }, claims }): Item => {
    const cited = (describe: (claim: ApprovedClaim) => string) =>
      Object.fromEntries(claims.map((claim) => [claim.id, describe(claim)]))
    if (answer !== undefined) {
      const evidence = Object.fromEntries(claims.map((claim) => [`${claim.id}+`, `${claim.text}\n${groundsOf(claim)}`]))
      return { kind: 'answer', text: `${answer} (in full: ${text})`, evidence }
    }
    const kind = isHeading ? 'heading' : falsePremise ? 'denial' : inference ? 'conclusion' : 'statement'
    return { kind, text, evidence: cited(describeClaim) }
  })
  const setting = `The items are the sentences, table rows and headings of a report, in order, on: ${context.question}`
  return judgeSafe(items, (safe) => judgeAll(safe, setting, context, verdicts))
}

/** How much of a long source is shown with a claim, in characters. */
const maxSourceLength = 9000

/** Judges claims against sources of any length. Of a long one, the `best` lines are shown with those nearest to them. */
export async function checkByChat(
  cases: { claim: string; title?: string; lines: Span[]; best: Span[] }[],
  bench: Bench,
) {
  const items = cases.map(({ claim, title, lines, best }, at): Item => {
    const distance = ({ start }: Span) => Math.min(...best.map((line) => Math.abs(line.start - start)))
    let room = Math.min(maxSourceLength, bench.models.chat?.contextTokens ?? 0)
    const near = lines
      .toSorted((a, b) => distance(a) - distance(b))
      .filter(({ text }) => {
        room -= text.length
        return room >= 0
      })
    const shown = near.sort((a, b) => a.start - b.start).map(({ text }) => text)
    return {
      kind: 'statement',
      text: claim,
      evidence: { [`e${at + 1}`]: [title, ...shown].filter(Boolean).join('\n') },
    }
  })
  const verdicts = await judgeSafe(items, (safe) => judgeAll(safe, '', bench))
  return verdicts.map((verdict, at) => ({ ...verdict, quote: cases[at]?.best[0]?.text ?? '' }))
}
