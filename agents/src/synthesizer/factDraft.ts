import type { ApprovedClaim, Context, Draft, Sentence } from '@scholar-swarm/sdk'
import { type Outcome, outcomeOf } from '../evidence/outcome.ts'
import { approvedAs, deskOf } from '../evidence/shelf.ts'
import { answerFact } from '../extractive/answer.ts'
import { type Material, maxCitations, type Page } from './page.ts'

/** Heads what the sources say near a question that they do not answer. */
const nearby = 'What the sources do say'

export type Settled = Pick<Draft, 'answer' | 'falsePremise' | 'sentences' | 'disagreements'>

/**
 * The researcher's own view stands at first, since the critics will answer again anyway. Where it gave none, or they
 * refused it, the approved claims are read by themselves.
 */
async function outcomeFor(question: string, { claims, rejections }: Material, context: Context): Promise<Outcome> {
  const proposed = rejections.length === 0 && outcomeOf(claims.filter(({ task }) => task.question === question))
  if (proposed) return proposed
  const own = await answerFact(question, deskOf(claims, context), context.format)
  return own.answer?.claims.every((claim) => approvedAs(claim, claims)) ? own : { ...own, answer: undefined }
}

type Asked = { question: string; aspect?: string }

/** The answer to one question of fact and the sentences behind it. With none, what comes closest, under its own heading. */
export async function draftFact(
  { question, aspect }: Asked,
  material: Material,
  page: Page,
  context: Context,
): Promise<Settled> {
  const { claims, rejections } = material
  const outcome = await outcomeFor(question, material, context)
  const approved = (found: Outcome['near']) => [...new Set(found.flatMap((claim) => approvedAs(claim, claims) ?? []))]
  const stated = (some: ApprovedClaim[], under?: string): Sentence[] =>
    some.flatMap(({ id, text }) => page.admit({ text, claims: [id], ...(under && { aspect: under }) }) ?? [])
  const grounds = approved(outcome.answer?.claims ?? [])
  const near = approved(outcome.near)
  const [main] = grounds
  if (outcome.answer && main && !rejections.some(({ text }) => text === main.text || text === outcome.answer?.text)) {
    const witnesses = approved(outcome.answer.witnesses ?? []).map(({ id }) => id)
    // The figures that come with a calculation are set out as a table.
    const told = grounds.filter(({ figure }, at) => !(main.calculation && figure && at < maxCitations))
    return {
      answer: { text: outcome.answer.text, claims: grounds.slice(0, maxCitations).map(({ id }) => id) },
      sentences: stated(told, aspect).map((sentence, at) =>
        at === 0 ? { ...sentence, claims: [...sentence.claims, ...witnesses] } : sentence,
      ),
      disagreements: near.map(({ id }) => [main.id, id]),
    }
  }
  if (outcome.falsePremise && near.length > 0)
    return { falsePremise: true, sentences: stated(near, aspect), disagreements: [] }
  const [first, ...rivals] = outcome.isContested ? near : []
  const own = claims.filter(({ task }) => !aspect || task.aspect === aspect)
  const others = rivals.filter(({ passage }) => passage.source.id !== first?.passage.source.id)
  const disagreements = others.map(({ id }): [string, string] => [first?.id ?? id, id])
  return { sentences: stated(first ? near : own, aspect ?? nearby), disagreements }
}
