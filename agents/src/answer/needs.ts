import type { AnswerFormat } from '@scholar-swarm/sdk'
import { assertionsFor, withoutOptions } from './choice.ts'
import { comparisonIn } from './compare.ts'
import { alternativesTo } from './lexicon.ts'
import { required } from './match.ts'
import { type Assertion, readQuestion } from './question.ts'
import { namesIn, type Term, termsOf } from './terms.ts'
import { spanIn } from './uint.ts'

const maxOptions = 12
const wordsOf = (terms: readonly Term[]) => [...new Set(required(terms).map(({ text }) => text))].join(' ')

/** The statements that an ask puts to the test: its own, or one for each option. */
export function assertionsOf(text: string, format: AnswerFormat): Assertion[] {
  if (format.type === 'choice')
    return format.options.length > maxOptions
      ? []
      : assertionsFor(readQuestion(withoutOptions(text, format.options)), format.options)
  const question = readQuestion(text)
  return question.asks ? [] : [question.fill('')]
}

/**
 * The things that evidence for an ask may be about, each as a few words: first the question, then the question without
 * what may be false in it, each side of a comparison, or each option.
 */
export function needsOf(text: string, format: AnswerFormat): string[] {
  const question = readQuestion(format.type === 'choice' ? withoutOptions(text, format.options) : text)
  const terms = [...question.sort, ...question.terms]
  const needs = [wordsOf(terms), ...(spanIn(question) ?? []).map((event) => wordsOf(termsOf(event)))]
  if (format.type === 'choice') {
    const quality = wordsOf(question.terms.filter(({ kind }) => kind !== 'degree'))
    if (format.options.length <= maxOptions) needs.push(...format.options.map((option) => `${option} ${quality}`))
  } else if (!question.asks) {
    const assertion = question.fill('')
    const comparison = comparisonIn(assertion)
    const and = assertion.subject.findIndex(({ lower }) => lower === 'and')
    const sides = comparison
      ? [comparison.first, comparison.second]
      : and < 0
        ? []
        : [assertion.subject.slice(0, and), assertion.subject.slice(and)]
    const doubtful = [
      assertion.terms.filter(({ amount }) => amount).slice(-1),
      assertion.terms.filter(({ kind }) => kind === 'figure'),
      ...namesIn(assertion.terms),
    ]
    needs.push(
      ...sides.map((side) => wordsOf([...side, ...(comparison?.quality ?? assertion.predicate)])),
      ...(comparison ? [] : doubtful.map((left) => wordsOf(assertion.terms.filter((term) => !left.includes(term))))),
      ...assertion.predicate
        .flatMap(({ key }) => alternativesTo(key).slice(0, 2))
        .map((kind) => `${wordsOf(assertion.subject)} ${kind}`),
      wordsOf(assertion.subject),
    )
  }
  return [...new Set(needs.map((need) => need.trim()).filter(Boolean))].slice(0, maxOptions + 1)
}
