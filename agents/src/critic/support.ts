import { isEnglish, type Judgement } from '@scholar-swarm/sdk'
import { attempt } from '../chat/attempt.ts'
import type { Bench } from '../chat/judge.ts'
import { hasEnded, isMispaired, isQualified } from '../text/limits.ts'
import { isInstruction, plantedReason } from '../text/planted.ts'
import { splitSentences } from '../text/sentences.ts'
import { lacking, wordsOf } from '../text/words.ts'
import { findChange, findCopy } from './changes.ts'
import { cutShort, disowned } from './framing.ts'
import { coverageOf, missingFigure, unknownNames } from './omissions.ts'
import { type Line, lineOf, type Reading } from './reading.ts'
import { findRestated, withoutLabel } from './restatement.ts'
import { shortlist } from './shortlist.ts'
import { cite } from './tokens.ts'
import { byEntailment, byMultilingual, byWords, type Case } from './verdicts.ts'

/** A judgement, with the sentence of the source that bears most on it. */
export type Support = Judgement & { quote: string }

function pairOf({ claim, evidence, source }: Case) {
  const lines = evidence.toSorted((a, b) => a.start - b.start).map(({ text }) => text)
  return {
    premise: [source.about.text && `${source.about.text}.`, ...lines].filter(Boolean).join('\n'),
    claim: claim.text,
  }
}

/** What code is sure of, which no model overrules. In a looser copy, a change is for the judge to weigh. */
export function objection({ claim, evidence, source, english }: Case): string | undefined {
  const reasons = splitSentences(withoutLabel(claim.text, source)).map(({ text }) => {
    const sentence = lineOf(text, source.english)
    const copy = findCopy(sentence, evidence)
    const change = copy && (copy.isClose || copy.added.length <= 1) ? findChange(sentence, copy, source) : undefined
    return copy && (cutShort(sentence, copy.line) ?? disowned(sentence, copy.line, source) ?? change)
  })
  const [name] = english ? unknownNames(claim, source) : []
  const unnamed = name && `The source does not mention ${cite(claim.text, name)}.`
  return reasons.find(Boolean) ?? missingFigure(claim, evidence, source) ?? unnamed
}

const standIn = /(?<=^|, )(?:[Ss]?[Hh]e|[Ii]ts?|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir|([Tt]he [a-z]+))\b(?! of| \p{Lu})/u

/**
 * An untitled excerpt of a few sentences that speaks of "she" or "the film" is about the one name that the claim adds:
 * whoever cited it knew where it came from. A source in the swarm always has a title, so this serves `check` alone.
 */
function withSubjectNamed(source: Reading, claim: Line): Reading {
  const [found, noun] = standIn.exec(source.lines[0]?.text ?? '') ?? []
  if (!found || !source.english || source.about.text || source.lines.length > 3) return source
  // The capital that opens the claim may be a name's too.
  const [name, another] = unknownNames(lineOf(`so ${claim.text}`, true), source)
  if (!name || another || (noun && new RegExp(`\\b${noun}\\b(?! of)`, 'i').test(claim.text))) return source
  return { ...source, about: lineOf(name.map(({ text }) => text).join(' '), true) }
}

function outOfLimits(claim: string, sentence: string, today: string): string | undefined {
  const isPresent = /\b(?:is|are)\b/.test(claim) && !/\b(?:was|were|had)\b|\d{4}/.test(claim)
  if (isMispaired(claim, sentence)) return 'The source gives that figure for another item of its list.'
  const isOfSentence = lacking(wordsOf(claim), sentence).length === 0
  if (isOfSentence && isPresent && hasEnded(sentence, today)) return 'The source says that this was so, and has ended.'
  return isOfSentence && isQualified(claim, sentence) && !/\b(?:not|never|but)\b/.test(claim)
    ? 'The source says this of some cases, and denies it of others.'
    : undefined
}

/** The multilingual model is large, so it is fetched only where it is `wanted`. */
export function entail(held: Case, bench: Bench, wanted = false) {
  return attempt(bench, async () => {
    const { checker } = bench.models
    const model = held.english ? checker : wanted ? await checker?.multilingual?.() : undefined
    return (await model?.check([pairOf(held)], bench))?.[0]
  })
}

async function weigh(held: Case, bench: Bench): Promise<Judgement> {
  const words = byWords(held)
  const { result, failure } = await entail(held, bench, words.vote === 'abstain')
  const { vote, reason } = !result ? words : held.english ? byEntailment(held, result) : byMultilingual(result)
  return { vote, reason: failure ? `${reason} (Judged without one model. ${failure})`.slice(0, 500) : reason }
}

/**
 * Judges whether a source supports a claim. `quoted` are the lines that the claim was said to rest on. Without them,
 * the whole source is searched.
 */
export async function judgeSupport(text: string, given: Reading, bench: Bench, quoted?: Line[]): Promise<Support> {
  const inEnglish = isEnglish(text, given.english)
  const english = inEnglish && given.english
  const claim = lineOf(text, inEnglish)
  const source = quoted ? given : withSubjectNamed(given, claim)
  const found = quoted ?? shortlist(claim, source)
  const quote = (lines: Line[]) => source.text.slice(lines[0]?.start ?? 0, lines.at(-1)?.end ?? 0)
  const support = (vote: Judgement['vote'], reason: string) => ({ vote, reason, quote: quote(found.slice(0, 1)) })

  if (source.lines.length === 0) return support('abstain', 'The source has no text.')
  if (claim.tokens.length === 0) return support('abstain', 'The claim has no words to check.')
  if (isInstruction(text) || found.length === 0 || found.some(({ planted }) => planted))
    return support('no', plantedReason)

  const restated = source === given && findRestated(text, found, source)
  if (restated) {
    const reason = restated.map((line) => (line.planted ? plantedReason : disowned(claim, line, source))).find(Boolean)
    const said = support(reason ? 'no' : 'yes', reason ?? 'The source says this in the same words.')
    return { ...said, quote: quote(restated) }
  }

  // The sentence before a quote says what its "it" or "the plant" is.
  const before = quoted?.[0] && source.lines[source.lines.indexOf(quoted[0]) - 1]
  const held = { claim, evidence: before && !before.planted ? [...found, before] : found, source, english }
  const planted = source.lines.filter((line) => line.planted)
  const shareOf = (lines: Line[]) => coverageOf(claim, lines, source).share
  if (shareOf(planted) > Math.max(0.8, shareOf(held.evidence))) return support('no', plantedReason)
  const reason = objection(held) ?? outOfLimits(text, found[0]?.text ?? '', bench.today)
  return reason ? support('no', reason) : { ...(await weigh(held, bench)), quote: quote(found.slice(0, 1)) }
}
