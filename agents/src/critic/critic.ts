import { type Context, type Critic, findQuote, type Judgement, type SourcedClaim } from '@scholar-swarm/sdk'
import type { Bench } from './chatJudge.ts'
import { isEnglish } from './language.ts'
import { read } from './reading.ts'
import { findIrrelevant } from './relevance.ts'
import { repeatFinder } from './repeats.ts'
import { judgeSentence } from './report.ts'
import { attempt, judgeSupport, type Support } from './support.ts'

const no = (reason: string): Judgement => ({ vote: 'no', reason })

async function judgeClaim({ text, quote, passage }: SourcedClaim, context: Context): Promise<Judgement> {
  const found = findQuote(quote, passage.text)
  if (!found) return no('The quote is not in the source.')
  const { title, publishedAt } = passage.source
  const source = read(passage.text, [title, passage.heading, publishedAt].filter(Boolean).join(', '))
  // A quote is read as the whole sentences that it was cut from, whatever it left out of them.
  const quoted = source.lines.filter(({ start, end }) => start < found.end && found.start < end)
  if (quoted.length === 0) return no('The quote is no part of any sentence of the source.')
  const { vote, reason } = await judgeSupport(text, source, context, quoted)
  return { vote, reason }
}

async function isReworded(claim: string, earlier: string[], context: Context): Promise<boolean> {
  if (earlier.length === 0 || !isEnglish(claim)) return false
  const pairs = earlier.map((premise) => ({ premise, claim }))
  const { result = [] } = await attempt(context, () => context.models.checker?.check(pairs, context))
  return result.some(({ supports }) => supports >= 0.8)
}

/** The built-in critic. It uses whatever models its node has, and works with none. */
export function critic(): Critic {
  return {
    role: 'critic',

    async review({ task, claims, known }, context) {
      // Only what counts as a repeat depends on the order, so no call to a chat model waits for another.
      const [irrelevant, supports] = await Promise.all([
        findIrrelevant(claims, { task, known }, context),
        Promise.all(claims.map(async (claim) => ({ claim, support: await judgeClaim(claim, context) }))),
      ])
      const approved = repeatFinder(known)
      async function judge(claim: SourcedClaim, judgement: Judgement): Promise<Judgement> {
        if (judgement.vote === 'no') return judgement
        if (irrelevant.has(claim)) return no('It has no bearing on the question.')
        const repeat = approved.objection(claim)
        if (repeat) return no(repeat)
        if (await isReworded(claim.text, approved.siblings(claim), context))
          return no('It rewords a claim that was already approved.')
        if (judgement.vote === 'yes') approved.add(claim)
        return judgement
      }
      const judgements: Judgement[] = []
      for (const { claim, support } of supports) judgements.push(await judge(claim, support))
      return judgements
    },

    reviewReport: ({ sentences }, context) =>
      Promise.all(sentences.map(({ sentence, claims }) => judgeSentence(sentence, claims, context))),

    answer: async (input, context) => (await import('../answer/answer.ts')).answer(input, context),
  }
}

/** Judges a claim against a whole text, finding the evidence itself. Relevance and repeats play no part. */
export function checkClaim(claim: string, source: { text: string; title?: string }, bench: Bench): Promise<Support> {
  return judgeSupport(claim, read(source.text, source.title), bench)
}
