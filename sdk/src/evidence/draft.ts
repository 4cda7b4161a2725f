// What code decides about a draft.
import { findAmounts, writeAmount } from './amounts.ts'
import { fullValue, roundsTo } from './arithmetic.ts'
import { cellOf } from './exact.ts'
import type { Draft, Sentence, SourcedClaim } from './work.ts'

/** A row as critics read it: every cell under its column's name, so that nothing is shown that they did not judge. */
function spelledOut(sentence: Sentence): Sentence {
  if (!sentence.row) return sentence
  const { columns } = sentence.row
  const cells = columns.map((_, at) => sentence.row?.cells[at] ?? { text: '', claims: [] })
  const text = cells.map((cell, at) => [columns[at], cell.text || '–'].filter(Boolean).join(': ')).join('; ')
  const claims = [...new Set([...sentence.claims, ...cells.flatMap((cell) => cell.claims)])]
  return { ...sentence, text, claims, row: { columns, cells } }
}

/** What critics vote on, in the order of a ballot's bits: the answer, as a sentence, the body, and its own headings. */
export function itemsOf({ answer, sentences, headings = [], falsePremise }: Draft): Sentence[] {
  const opening = answer ? [{ text: answer.sentence ?? answer.text, claims: answer.claims, answer: answer.text }] : []
  const body = [...opening, ...sentences.map(spelledOut)].map((item: Sentence) =>
    falsePremise && !item.aspect ? { ...item, falsePremise } : item,
  )
  const titles = headings.flatMap((text): Sentence[] => {
    const claims = [...new Set(body.flatMap((item) => (item.aspect === text ? item.claims : [])))]
    return claims.length > 0 ? [{ text, claims, aspect: text, inference: true, isHeading: true }] : []
  })
  return [...body, ...titles]
}

const numberOf = ({ figure, calculation, tally }: SourcedClaim) => figure ?? calculation?.result ?? tally?.result

/**
 * Why an answer is not the number that its claims come to, at its scale and to its rounding. The sign is left to a judge,
 * since a change of -5 is a fall of 5. So is an answer that rests on a quote or a comparison.
 */
export function answerFault(answer: string, claims: readonly SourcedClaim[], language: string): string | undefined {
  const established = claims.flatMap((claim) => numberOf(claim) ?? [])
  if (established.length < claims.length) return undefined
  const known = [...established, ...claims.flatMap(({ text }) => findAmounts(text, language))]
  const stray = findAmounts(answer, language).find(
    (stated) =>
      !known.some(
        (amount) =>
          (!stated.unit || !amount.unit || stated.unit === amount.unit) &&
          roundsTo(fullValue(amount).abs(), { ...stated, value: stated.value.replace('-', '') }),
      ),
  )
  return (
    stray && `The answer gives ${writeAmount(stray)}, and its claims give ${established.map(writeAmount).join(', ')}.`
  )
}

/** Whose number it is, of what, and for when. */
function factsOf({ figure, quote, passage }: SourcedClaim): string | undefined {
  if (!figure) return undefined
  const period = figure.period ?? cellOf(figure, quote, passage)?.cell.period
  return [figure.subject ?? passage.source.subject, figure.measure, period]
    .map((fact) =>
      fact
        ?.toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join(' '),
    )
    .join('\n')
}

/** Two figures can disagree only for the same subject, measure and period, and by more than their rounding. */
export function mayDisagree(a: SourcedClaim, b: SourcedClaim): boolean {
  if (!a.figure || !b.figure) return true
  const agree = roundsTo(fullValue(a.figure), b.figure) || roundsTo(fullValue(b.figure), a.figure)
  return factsOf(a) === factsOf(b) && !(agree && a.figure.unit === b.figure.unit)
}
