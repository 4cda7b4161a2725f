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
const maxSentences = 40
const maxAnswerWords = 60
const maxNear = 3

// Scores are the ranker's log-odds. These were set on the first half of the benchmark's questions.
const leastScore = 0.75
/** What has less is on another matter. */
const leastNearScore = -4
/** In the question's own language, a passage gains this much from having none of its words to having all. */
const coverWeight = 6
/** The ranker is this much less sure across languages, where no words can be compared. */
const acrossGain = 0.75
/** Sentences of one passage that lie this close are told apart by leaving each out. Then this close, they are rivals. */
const closeScore = 3.5
const tieScore = 0.25
const maxClose = 3
/** What `settle` takes for a rival then lies within one point. */
const scoreScale = 0.3

const logOdds = (chance: number) => Math.log(Math.max(chance, 1e-6) / Math.max(1 - chance, 1e-6))

/** A text behind those of its source's labels that have words of the question which it lacks. */
function inContext(question: string, passage: Passage, text: string): string {
  const { source, heading } = passage
  const labels = [source.subject ?? source.title, heading?.split(' > ').at(-1) ?? '']
  const adds = (label: string) => shareOf(question, passage, `${label} ${text}`) > shareOf(question, passage, text)
  return [...new Set(labels.filter(adds)), text].join(': ')
}

/** Each passage's best sentence, best first. It scores the mean of its own and its passage's, since either may mislead. */
async function bestOfPassages(sentences: Statement[], ranker: Ranker, { question, desk }: Inquiry) {
  async function scored(some: Statement[], textOf = (each: Statement) => each.text) {
    const chances = await ranker.rank(
      question,
      some.map((each) => inContext(question, each.passage, textOf(each))),
      desk,
    )
    return some.map((each, at) => ({ ...each, score: logOdds(chances[at] ?? 0) }))
  }
  const found: Scored<Statement>[] = []
  for (const [passage, own] of Map.groupBy(sentences, ({ passage }) => passage)) {
    const alone = bestFirst(await scored(own))
    const [best] = alone
    if (!best || best.score < leastNearScore) continue
    const [whole = best] = await scored([best], () => passage.text)
    const share = shareOf(question, passage, `${labelsOf(passage)} ${passage.text}`)
    const isAcross = share === 0 || isEnglish(question) || isEnglish(passage.text, false)
    const score = (best.score + whole.score) / 2 + (isAcross ? acrossGain : coverWeight * (share - 0.5))
    // A sentence that says "it" scores low alone. Among close ones, the answer is that which the passage cannot do without.
    const close = alone.slice(0, maxClose).filter((each) => each.score > best.score - closeScore)
    const without =
      score >= leastScore && close.length > 1 ? await scored(close, ({ quote }) => passage.text.replace(quote, '')) : []
    const needed = bestFirst(without.map((each, at) => ({ ...each, score: (close[at]?.score ?? 0) / 2 - each.score })))
    const [first = best] = needed
    const tied = needed.slice(1).filter((each) => each.score > first.score - tieScore)
    found.push(...[first, ...tied].map((each) => ({ ...each, score })))
  }
  return bestFirst(found)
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
  const sentences = hits
    .slice(0, passagesRead)
    .flatMap(sentencesOf)
    .filter((sentence) => !isAboutAnother(inquiry, sentence))
    .slice(0, maxSentences)
  const ranker = sentences.length > 0 ? await desk.models.ranker?.multilingual?.() : undefined
  if (!ranker) {
    const shared = sentences.map((each) => ({ ...each, score: shareOf(question, each.passage, each.text) }))
    return {
      near: bestFirst(shared.filter(({ score }) => score > 0))
        .slice(0, maxNear)
        .map(claimOf),
    }
  }

  const ranked = await bestOfPassages(sentences, ranker, inquiry)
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
  if (near.length > 0) return { near, isContested: true }
  return {
    near: ranked.slice(0, maxNear).map(claimOf),
  }
}
