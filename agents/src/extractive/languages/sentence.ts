// Answers in any language with the one sentence that holds the answer. No small model finds the words within it.
import { countWords, isEnglish, isForeign, type Passage, type Ranker } from '@scholar-swarm/sdk'
import type { Outcome } from '../../evidence/outcome.ts'
import { bestFirst, type Scored } from '../../evidence/ranking.ts'
import type { Statement } from '../../evidence/statements.ts'
import { hasEnded } from '../../text/limits.ts'
import { type Inquiry, labelsOf, searchProse, sentencesOf } from '../prose/inquiry.ts'
import { claimOf, settle, witnessesOf } from '../prose/rivals.ts'
import { isAboutAnother, shareOf } from './match.ts'

const passagesRead = 4
const maxAnswerWords = 60
const maxNear = 3

// Scores are the ranker's log-odds. These were set on the benchmark's first half and on further model-written questions.
const leastScore = 0
/** What has less is on another matter. */
const leastNearScore = -4
/** In the question's own language, a passage gains this much from having none of its words to having all. */
const coverWeight = 6
/** Sentences of one passage that lie this close are read again in their context. Then this close, they are rivals. */
const closeScore = 4
const tieScore = 0.5
const maxClose = 3
/** What `settle` takes for a rival then lies within one point. */
const scoreScale = 0.3

const logOdds = (chance = 0) => Math.log(Math.max(chance, 1e-6) / Math.max(1 - chance, 1e-6))

/** A text behind those of its source's labels that have words of the question which it lacks. */
function inContext(question: string, passage: Passage, text: string): string {
  const { source, heading } = passage
  const labels = [source.subject ?? source.title, heading?.split(' > ').at(-1) ?? '']
  const adds = (label: string) => shareOf(question, passage, `${label} ${text}`) > shareOf(question, passage, text)
  return [...new Set(labels.filter(adds)), text].join(': ')
}

/** A passage's best sentence, with any that ties. It scores the mean of its own and its passage's, since either may mislead. */
async function bestOf(passage: Passage, ranker: Ranker, inquiry: Inquiry): Promise<Scored<Statement>[]> {
  const { question, desk } = inquiry
  const rate = async (text: string) =>
    logOdds((await ranker.rank(question, [inContext(question, passage, text)], desk))[0])
  const whole = await rate(passage.text)
  const sentences = whole < leastNearScore ? [] : sentencesOf(passage)
  const scored = await Promise.all(sentences.map(async (each) => ({ ...each, score: await rate(each.text) })))
  const [best, ...others] = bestFirst(scored.filter((each) => !isAboutAnother(inquiry, each)))
  if (!best) return []
  const share = shareOf(question, passage, `${labelsOf(passage)} ${passage.text}`)
  const isAcross = share === 0 || isEnglish(question) !== isEnglish(passage.text, false)
  const score = (best.score + whole) / 2 + (isAcross ? 0 : coverWeight * (share - 0.5))
  const close = others.slice(0, maxClose - 1).filter((each) => each.score > best.score - closeScore)
  if (close.length === 0 || score < leastScore) return [{ ...best, score }]
  // A sentence that says "it" scores low alone, so it gains by how much it and the one before do better than either.
  const reread = [best, ...close].map(async (each) => {
    const before = scored[scored.indexOf(each) - 1]
    const gain = before ? (await rate(`${before.text} ${each.text}`)) - Math.max(before.score, each.score) : 0
    return { ...each, score: each.score + gain }
  })
  const [first = best, ...rest] = bestFirst(await Promise.all(reread))
  return [first, ...rest.filter((each) => each.score > first.score - tieScore)].map((each) => ({ ...each, score }))
}

/** A long sentence is cut to the run of its clauses that answers best. */
async function shortened(sentence: string, ranker: Ranker, { question, desk }: Inquiry): Promise<string> {
  if (countWords(sentence) <= maxAnswerWords) return sentence
  const clauses = sentence.split(/(?<=[,;:،؛] |[，；])/)
  const runs = clauses.map((first, at) => {
    const longer = clauses.map((_, end) => clauses.slice(at, end + 1).join(''))
    return longer.findLast((run) => run && countWords(run) <= maxAnswerWords) ?? first
  })
  const whole = runs.filter((run, at) => !runs[at - 1]?.endsWith(run))
  const chances = await ranker.rank(question, whole, desk)
  return (whole[chances.indexOf(Math.max(...chances))] ?? sentence).replace(/[\s,;:،؛，；]+$/, '')
}

/** An English question is put only to sources in other languages, since the English ones have had a closer reading. */
export async function answerBySentence(inquiry: Inquiry): Promise<Outcome> {
  const { question, desk } = inquiry
  const english = isEnglish(question)
  const hits = (await searchProse(question, inquiry)).filter(({ source }) => !english || isForeign(source.language))
  const passages = hits.slice(0, passagesRead)
  const ranker = passages.length > 0 ? await desk.models.ranker?.multilingual?.() : undefined
  const byWords = (passage: Passage) =>
    sentencesOf(passage).flatMap((each) => {
      const score = shareOf(question, passage, each.text)
      return score > 0 && !isAboutAnother(inquiry, each) ? { ...each, score } : []
    })
  const ranked = bestFirst(
    (await Promise.all(passages.map((each) => (ranker ? bestOf(each, ranker, inquiry) : byWords(each))))).flat(),
  )
  const nearest = ranked.slice(0, maxNear).map(claimOf)
  if (!ranker) return { near: nearest }
  const contenders = ranked
    // The question's tense is not known, so what has ended answers only for a year that was asked about.
    .filter(({ score, text }) => score >= leastScore && (inquiry.periods.length > 0 || !hasEnded(text, desk.today)))
    .map((each) => ({ text: each.text, score: each.score * scoreScale, evidence: { sentences: [each] } }))
  const { winner, overruled } = settle(contenders, inquiry)
  const near = overruled.flatMap(({ evidence }) => evidence.sentences.map(claimOf))
  if (winner) {
    const text = await shortened(winner.text, ranker, inquiry)
    return {
      answer: { text, claims: winner.evidence.sentences.map(claimOf), witnesses: witnessesOf(winner, contenders) },
      near,
    }
  }
  return near.length > 0 ? { near, isContested: true } : { near: nearest }
}
