// Whether an entry deals with a subject, judged without a chat model.
import type { Bench } from '../chat/judge.ts'
import type { Line } from '../critic/reading.ts'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import type { Manuscript, Verdict } from './manuscript.ts'

/** A passage is on a subject when it has this share of the subject's words. */
const shareToCover = 0.6
/** A passage must bring this many words of its own, or a figure that is asked for, so that repeating the rubric earns nothing. */
const leastOwnWords = 4
/** Further words of its own make a passage no stronger. */
const ampleOwnWords = 16
/** The ranker's score above which a passage answers in other words, and below which shared words are a coincidence. */
const rankerBars = { answers: 0.5, unrelated: 0.002 }
const maxRanked = 40

const asksForFigure = /\b(?:how (?:much|many|long|often|large|big|fast)|in (?:figures|numbers))\b/gi
const refersBack = /^(?:it|its|they|their|this|that|these)\b/i
const putsOff =
  /\b(?:(?:do|does|did|will|have|has|can|could)(?: not|n['’]t|not) (?:yet )?(?:\w+ly )?(?:address|discuss|cover|estimate|know|consider|say|give|calculate|stud(?:y|ied)|examine|work(?:ed)? out)|(?:beyond|outside|out of) (?:the |our )?scope|to be (?:determined|decided)|TBD|(?:is|are|remains?) (?:still )?unknown|left (?:for|to) (?:future|later))/i

type Passage = { text: string; sentences: number; share: number; own: number; hasFigure: boolean }

/** Each sentence, and each with the next where it heads that one or the two speak of the subject between them. */
function passagesOf({ text: entry, lines }: Manuscript, wanted: ReadonlySet<string>, rubric: ReadonlySet<string>) {
  function passageOf(first: Line, last: Line): Passage {
    const text = entry.slice(first.start, last.end)
    const has = concepts(text)
    const hasFigure = [...first.tokens, ...last.tokens].some(({ kind }) => kind === 'figure')
    const sentences = first === last ? 1 : 2
    return { text, sentences, share: shareIn(wanted, has), own: has.difference(rubric).size, hasFigure }
  }
  return lines.flatMap((line, at) => {
    const [alone, next] = [passageOf(line, line), lines[at + 1]]
    if (!next || next.start - line.end > 4) return [alone]
    const pair = passageOf(line, next)
    const heads = line.text.length < 120 && !/[.!。]\W*$/.test(line.text)
    const continues =
      !entry.slice(line.end, next.start).includes('\n') && (pair.share > alone.share || refersBack.test(next.text))
    return heads || continues ? [alone, pair] : [alone]
  })
}

/** `text` is that of all criteria, and `english` says whether the conditions are in English. */
export type Rubric = { text: string; english: boolean }

export async function judgeCoverage(
  subject: string,
  rubric: Rubric,
  entry: Manuscript,
  bench: Bench,
): Promise<Verdict> {
  if (rubric.english !== entry.english)
    return { note: 'The entry and the rubric are in different languages, and no model here can compare them.' }
  const bare = subject.replace(asksForFigure, ' ')
  const wanted = concepts(bare)
  if (wanted.size === 0) return { note: 'The criterion has no words to look for.' }

  const passages = passagesOf(entry, wanted, concepts(rubric.text))
    .sort((a, b) => b.share - a.share || a.text.length - b.text.length)
    .slice(0, maxRanked)
  const texts = passages.map(({ text }) => text)
  const ranks = entry.english && texts.length > 0 ? await bench.models.ranker?.rank(subject, texts, bench) : undefined
  const onSubject = passages.flatMap((passage, at) => {
    const rank = ranks?.[at]
    const isOn =
      (rank ?? 0) >= rankerBars.answers || (passage.share >= shareToCover && (rank ?? 1) >= rankerBars.unrelated)
    const fullness = Math.min(1, passage.own / ampleOwnWords)
    return isOn ? [{ ...passage, strength: ((rank ?? passage.share) + fullness + Number(passage.hasFigure)) / 3 }] : []
  })
  const [first] = onSubject
  if (!first) return { met: false, note: 'No passage deals with this.' }

  const needsFigure = bare !== subject
  const lack = ({ text, own, hasFigure }: Passage) => {
    if (putsOff.test(text)) return 'It mentions this only to leave it open.'
    if (own < (hasFigure && needsFigure ? 1 : leastOwnWords))
      return 'It repeats the words of the rubric, and adds next to nothing.'
    return needsFigure && !hasFigure ? 'It speaks of this, but gives no figure.' : undefined
  }
  // Two sentences are evidence only where one is not enough, or the second would lend strength from another subject.
  const [best] = onSubject
    .filter((passage) => !lack(passage))
    .sort((a, b) => a.sentences - b.sentences || b.strength - a.strength)
  if (!best) return { met: false, note: lack(first) ?? '', quote: first.text }
  const how =
    best.share < shareToCover
      ? 'A ranking model finds that this passage deals with it'
      : "This passage has the criterion's words"
  const note = `${how}${needsFigure ? ', with a figure' : ''}.`
  return { met: true, note, quote: best.text, strength: best.strength }
}
