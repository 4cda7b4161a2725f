import { type Entailment, isEnglish, type Judgement } from '@scholar-swarm/sdk'
import { findChange, findCopy, negativeWord, swapped } from './changes.ts'
import { coverageOf } from './omissions.ts'
import type { Line, Reading } from './reading.ts'
import { cite, isContent, isNegation, type Token } from './tokens.ts'

/** A claim and the lines that it is held against, best first. `english` is true when both are. */
export type Case = { claim: Line; evidence: Line[]; source: Reading; english: boolean }

/**
 * The entailment model is harsh: it gives most claims that a source does not make less than 0.01, and many that people
 * call supported less than a half. This is the bar for a claim of the usual length, with the usual share of its words in the evidence.
 */
const leastSupport = 0.025
const usual = { share: 0.65, words: 12 }
/** How far the bar falls, in log-odds: over the whole range of that share, and for a claim that is e times as long. */
const weights = { share: 5, words: 2 }
/** A faithful copy is easy for the model, so there any doubt is about the few words that were changed or added. */
const leastSupportOfCopy = 0.3

/** With no model, a claim passes with this share of its words in the evidence, and fails below the second. */
const shareToPass = 0.65
const shareToDoubt = 0.4
/** This many words in a row that the evidence lacks are a statement of their own. */
const longestGap = 4

const logOdds = (probability: number) => Math.log(probability / (1 - probability))
export const yes = (reason: string): Judgement => ({ vote: 'yes', reason })
export const no = (reason: string): Judgement => ({ vote: 'no', reason })
export const abstain = (reason: string): Judgement => ({ vote: 'abstain', reason })
const listed = ({ text }: Line, tokens: Token[]) => tokens.map((token) => cite(text, [token])).slice(0, 3)

function unsaid(claim: Line, lacking: Token[]): Judgement {
  if (lacking.length === 0) return no('The source has these words, but does not say this.')
  return no(`The source does not say all of this: it has nothing on ${listed(claim, lacking).join(', ')}.`)
}

export function byEntailment({ claim, evidence, source }: Case, { supports, contradicts }: Entailment): Judgement {
  const { share, lacking } = coverageOf(claim, evidence, source)
  const isCopy = findCopy(claim, evidence)?.isClose
  // Among many lines, the model finds contradictions that are none. Its word is final when it had little to read.
  const contradicted = contradicts > Math.max(0.5, supports)
  if (contradicted && (evidence.length <= 3 || isCopy)) return no('The source says otherwise.')
  const lift = weights.share * (share - usual.share) + weights.words * Math.log(claim.keys.size / usual.words)
  const passes = isCopy ? supports >= leastSupportOfCopy : logOdds(supports) + lift >= logOdds(leastSupport)
  if (passes) return yes('The source says this in other words.')
  return contradicted && lacking.length === 0 ? no('The source says otherwise.') : unsaid(claim, lacking)
}

/** Across languages no shared words back the model up, so it has to be sure. */
const sureAcrossLanguages = 0.9

export function byMultilingual({ supports, contradicts }: Entailment): Judgement {
  if (supports >= sureAcrossLanguages) return yes('The source says this in other words.')
  return contradicts >= sureAcrossLanguages
    ? no('The source says otherwise.')
    : abstain('The model that reads other languages does not find this in the source.')
}

/** The verdict when no model can read the claim. Where only meaning could decide, it abstains. */
export function byWords(held: Case): Judgement {
  const { claim, evidence, source } = held
  const { share, lacking } = coverageOf(claim, evidence, source)
  const unsure = (doubt: string) => abstain(`${doubt} No model here can tell whether it means the same.`)
  if (isEnglish(claim.text, source.english) !== source.english) return unsure('The source is in another language.')
  if (share < shareToDoubt && source.english) return unsaid(claim, lacking)
  const negates = ({ tokens, text }: Line) => tokens.some(isNegation) || negativeWord.test(text)
  if (claim.tokens.some(isNegation) && !evidence.slice(0, 2).some(negates))
    return no('The claim has a negation that the source lacks.')
  const copy = findCopy(claim, evidence)
  const change = copy && (findChange(claim, copy, source) ?? swapped(claim, copy))
  if (change) return unsure(change)
  const misplaced = claim.tokens.filter(({ key }, at) => key !== copy?.line.tokens[at]?.key)
  if (lacking.length === 0 && misplaced.length === 2 && copy?.line.tokens.length === claim.tokens.length)
    return unsure(`${listed(claim, misplaced).join(' and ')} have changed places.`)
  const gaps = claim.tokens.filter(isContent).map(({ key }) => (lacking.some((token) => token.key === key) ? 'x' : ' '))
  const lacksFigure = lacking.some(({ figure }) => figure && !figure.isVague)
  if (share < shareToPass || lacksFigure || gaps.join('').includes('x'.repeat(longestGap)))
    return unsure(`The source lacks ${listed(claim, lacking).join(', ') || 'its words'}.`)
  return yes('Its figures, its names and most of its words are in the source. No model checked its meaning.')
}
