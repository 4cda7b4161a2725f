import {
  type Context,
  type Critic,
  findQuote,
  isEnglish,
  type Judgement,
  type Passage,
  type SourcedClaim,
} from '@scholar-swarm/sdk'
import { attempt } from '../chat/attempt.ts'
import type { Bench, Verdicts } from '../chat/judge.ts'
import { byChatJudge, checkByChat, reviewByChat, reviewReportByChat } from '../chat/review.ts'
import { isExact, repeats, saysTheSame, sharesQuote } from '../evidence/repeats.ts'
import { wordingOf } from '../extractive/tables/wording.ts'
import { isInstruction } from '../text/planted.ts'
import { clip } from '../text/wording.ts'
import { answerAsk } from './answers.ts'
import { inFullNumbers, judgeOnTables, judgeWorking } from './cells.ts'
import { lineOf, read } from './reading.ts'
import { findIrrelevant } from './relevance.ts'
import { judgeSentence } from './report.ts'
import { shortlist } from './shortlist.ts'
import { judgeSupport, type Support } from './support.ts'
import { no, yes } from './verdicts.ts'

async function judgeClaim(claim: SourcedClaim, context: Context): Promise<Judgement> {
  const { text, quote, passage } = claim
  const found = findQuote(quote, passage.text)
  if (!found) return no('The quote is not in the source.')
  if (passage.quoted && !/\bquot/i.test(text)) return no('The source only quotes these words, and does not say them.')
  if (isExact(claim) && !isInstruction(text) && text === wordingOf(claim)) return yes('It says what its cells say.')
  if (claim.calculation || claim.tally) return judgeWorking(claim, context)
  const { title, publishedAt, subject, period } = passage.source
  const labels = [title, subject, period, passage.heading, passage.table?.caption, publishedAt]
  const isOfCells = passage.table && !text.includes(quote)
  const byCells = isOfCells ? await judgeOnTables(text, [passage], context) : undefined
  const source = read(isOfCells ? inFullNumbers(passage) : passage.text, labels.filter(Boolean).join(', '))
  const rowOf = (all: string, at: number) => all.slice(0, at).split('\n').length
  // A quote is read as the whole row or sentences that it was cut from, whatever it left out of them.
  const quoted = source.lines.filter(({ start, end }) =>
    isOfCells ? rowOf(source.text, start) === rowOf(passage.text, found.start) : start < found.end && found.start < end,
  )
  if (!byCells && quoted.length === 0) return no('The quote is no part of any sentence of the source.')
  const { vote, reason } = byCells ?? (await judgeSupport(text, source, context, quoted))
  return { vote, reason }
}

/** Another source that says the same is corroboration, up to a point. */
const maxSourcesPerClaim = 4

/** Why a claim adds nothing to those approved. One sentence may hold two facts worth stating apart, but a third is padding. */
async function whyRepeat(claim: SourcedClaim, approved: readonly SourcedClaim[], context: Context) {
  const isAlike = (other: SourcedClaim) =>
    isExact(claim) || isExact(other)
      ? repeats(claim, other)
      : saysTheSame(claim.text, other.text, sharesQuote(claim, other) ? 0.6 : 0.85)
  const alike = approved.filter(isAlike)
  const original =
    alike.find(({ passage }) => passage.source.id === claim.passage.source.id) ?? alike[maxSourcesPerClaim - 1]
  if (original) return `It repeats a claim that was already approved: “${clip(original.text, 160)}”`
  const [sibling, second] = approved.filter((other) => !isExact(claim) && !isExact(other) && sharesQuote(claim, other))
  if (second) return 'It stretches one sentence of the source into more than two claims.'
  const pairs = sibling && isEnglish(claim.text) ? [{ premise: sibling.text, claim: claim.text }] : []
  const { result = [] } = await attempt(context, () => pairs[0] && context.models.checker?.check(pairs, context))
  return result.some(({ supports }) => supports >= 0.8) ? 'It rewords a claim that was already approved.' : undefined
}

/** The built-in critic. A chat model that passed its trial judges alone. Else it uses what small models it has, or none. */
export function critic(): Critic {
  const verdicts: Verdicts = new Map()
  return {
    role: 'critic',

    async review({ task, claims, known }, context) {
      const judged = await byChatJudge(context, () => reviewByChat({ task, claims, known }, context, verdicts))
      if (judged) return judged
      const irrelevant = await findIrrelevant({ task, claims, known }, context)
      const approved: SourcedClaim[] = [...known]
      const judgements: Judgement[] = []
      for (const claim of claims) {
        const support = await judgeClaim(claim, context)
        const useless =
          support.vote !== 'no' &&
          (irrelevant.has(claim) ? 'It has no bearing on the question.' : await whyRepeat(claim, approved, context))
        if (!useless && support.vote === 'yes') approved.push(claim)
        judgements.push(useless ? no(useless) : support)
      }
      return judgements
    },

    reviewReport: async ({ sentences }, context) =>
      (await byChatJudge(context, () => reviewReportByChat({ sentences }, context, verdicts))) ??
      Promise.all(sentences.map(({ sentence, claims }) => judgeSentence(sentence, claims, context))),

    answer: answerAsk,
  }
}

/** `tables` are the source's passages that hold table rows, if it has any: `text` need not repeat them. */
type Checked = { text: string; title?: string; tables?: readonly Passage[] }

/** Judges each claim against a whole source, finding the evidence itself. Relevance and repeats play no part. */
export async function checkClaims(
  rows: readonly { claim: string; source: Checked }[],
  bench: Bench,
): Promise<Support[]> {
  const cases = await Promise.all(
    rows.map(async ({ claim, source: { text, title, tables = [] } }) => {
      const spelled = tables.map((passage) => `${passage.table?.caption ?? ''}\n${inFullNumbers(passage)}`)
      const byCells = await judgeOnTables(claim, tables, bench)
      return { claim, title, byCells, source: read([text, ...spelled].join('\n'), title) }
    }),
  )
  const open = cases.filter(({ byCells, source }) => bench.models.chat && !byCells && source.lines.length > 0)
  const asked = open.map(({ claim, title, source }) => {
    const best = shortlist(lineOf(claim), source)
    return { claim, title, best, lines: source.lines.filter(({ planted }) => !planted) }
  })
  const judged = open.length > 0 ? await byChatJudge(bench, () => checkByChat(asked, bench)) : undefined
  return Promise.all(
    cases.map((each) => each.byCells ?? judged?.[open.indexOf(each)] ?? judgeSupport(each.claim, each.source, bench)),
  )
}

export async function checkClaim(claim: string, source: Checked, bench: Bench): Promise<Support> {
  const [support] = await checkClaims([{ claim, source }], bench)
  return support ?? { vote: 'abstain', reason: 'It was not judged.', quote: '' }
}
