import { answerFault, itemsOf, mayDisagree } from '../evidence/draft.ts'
import { isWithheld, isWithheldClaim } from '../evidence/withheld.ts'
import type { ApprovedClaim, Draft, Sentence } from '../evidence/work.ts'
import type { Docket } from '../protocol/docket.ts'
import { draftOf } from '../protocol/evidence.ts'
import type { Reviewed } from '../protocol/review.ts'

type Passed = Pick<Draft, 'sentences' | 'disagreements'> & {
  /** What answers the question passed, and no part of it is open. */
  answered: boolean
  answer?: { text: string; claims: string[] }
  falsePremise?: true
  /** What is not established. Absent when the draft gives no account of the question's parts. */
  open?: string[]
  dropped: number
}

type Setting = { question: string; language: string; usable: ApprovedClaim[]; aspects: string[] }

/** A draft cut down to what the critics passed. `undefined` if it cannot be read. */
export function passedDraft(
  docket: Docket,
  review: Reviewed,
  { question, language, usable, aspects }: Setting,
): Passed | undefined {
  const draft = draftOf(docket, review.work)
  if (!draft) return undefined
  const claimsOf = (ids: readonly string[]) => ids.flatMap((id) => usable.filter((claim) => claim.id === id))
  // A bundle withholds an answer that its claims do not bear out, or else those claims.
  const isBorneOut = (answer: string, claims: ApprovedClaim[]) =>
    !isWithheld(answer) && !claims.some(isWithheldClaim) && !answerFault(answer, claims, language)
  const judged = itemsOf(draft).map((item, at) => ({
    item,
    passes:
      review.tally.items[at]?.verdict === 'approved' &&
      claimsOf(item.claims).length === item.claims.length &&
      (!item.answer || isBorneOut(item.answer, claimsOf(item.claims))),
  }))
  // A synthesizer gets a heading of its own making only if the critics passed it.
  const headings = [...aspects, ...judged.flatMap(({ item, passes }) => (item.isHeading && passes ? item.text : []))]
  const headed = (item: Sentence) =>
    !item.aspect || headings.includes(item.aspect)
      ? item
      : { ...item, aspect: claimsOf(item.claims)[0]?.task.aspect ?? aspects[0] }
  const written = judged.filter(({ item }) => !item.isHeading)
  const items = written.map(({ item }) => headed(item))
  // A paragraph still opens where its first sentence failed.
  const passed = items.flatMap((item, at) => {
    const since = written.findLastIndex(({ passes }, place) => passes && place < at) + 1
    const opens = items.slice(since, at).some((failed) => failed.opens)
    return written[at]?.passes ? [opens ? { ...item, opens } : item] : []
  })
  const answer = passed.find((item) => item.answer)
  const body = passed.filter((item) => item !== answer)
  const isOpening = ({ aspect }: Sentence) => !aspect
  const opens = draft.answer ? answer !== undefined : passed.some(isOpening) || !items.some(isOpening)
  // The body says the answer once, in the synthesizer's own opening if that rests on the same claims.
  const isSaid = body.some(
    (item) => item.text === answer?.text || (isOpening(item) && answer?.claims.every((id) => item.claims.includes(id))),
  )
  const emptied = items.flatMap(({ aspect }) =>
    !aspect || passed.some((item) => item.aspect === aspect) ? [] : aspect,
  )
  const open = [...(draft.answer && !answer ? [question] : []), ...(draft.open ?? []), ...(draft.answer ? [] : emptied)]
  const accounts = draft.answer !== undefined || draft.open !== undefined
  return {
    answered: draft.answered && opens && !(accounts && open.length > 0),
    answer: answer?.answer ? { text: answer.answer, claims: [...new Set(answer.claims)] } : undefined,
    falsePremise: (draft.falsePremise && opens && passed.some(isOpening)) || undefined,
    sentences: answer && !isSaid ? [answer, ...body] : body,
    open: accounts ? [...new Set([...open, ...(draft.gaps ?? [])])] : undefined,
    disagreements: draft.disagreements.filter((pair) => {
      const [a, b] = claimsOf(pair)
      return a && b && a !== b && ![a, b].some(isWithheldClaim) && mayDisagree(a, b)
    }),
    dropped: items.length - passed.length,
  }
}
