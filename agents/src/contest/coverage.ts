// Whether an entry deals with a subject, judged without a chat model.
import type { Bench } from '../critic/chatJudge.ts'
import { isEnglish } from '../critic/language.ts'
import type { Line } from '../critic/reading.ts'
import { attempt } from '../critic/support.ts'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import type { Manuscript, Verdict } from './manuscript.ts'

/** A passage is on a subject when it has this share of the subject's words. */
const shareToCover = 0.6
/** A passage must bring this many words of its own, so that repeating the rubric earns nothing. */
const leastOwnWords = 4
/** Further words of its own make a passage no stronger. */
const ampleOwnWords = 16
/** The ranker's score above which a passage answers in other words, and below which shared words are a coincidence. */
const rankerBars = { answers: 0.5, unrelated: 0.002 }
const maxRanked = 40

const asksForFigure = /\b(?:how (?:much|many|long|often|large|big|fast)|in (?:figures|numbers))\b/gi
const putsOff =
  /\b(?:(?:do|does|did|will|have|has|can|could)(?: not|n['’]t|not) (?:yet )?(?:\w+ly )?(?:address|discuss|cover|estimate|know|consider|say|give|calculate|stud(?:y|ied)|examine|work(?:ed)? out)|(?:beyond|outside|out of) (?:the |our )?scope|to be (?:determined|decided)|TBD|(?:is|are|remains?) (?:still )?unknown|left (?:for|to) (?:future|later))/i

type Passage = { text: string; share: number; own: number; hasFigure: boolean }

/** Each sentence, and each with the one after it in its paragraph. A heading lends its words to what follows it. */
function passagesOf({ text: entry, lines }: Manuscript, wanted: ReadonlySet<string>, rubric: ReadonlySet<string>) {
  const isHeading = (line?: Line) => line && line.text.length < 80 && !/[.!?。]\W*$/.test(line.text)
  return lines.flatMap((line, at) => {
    const next = lines[at + 1]
    const joins = next && (isHeading(line) || !entry.slice(line.end, next.start).includes('\n'))
    const isAdjacent = joins && next.start - line.end <= 4
    return (isAdjacent ? [[line], [line, next]] : [[line]]).map((span): Passage => {
      const text = entry.slice(line.start, span.at(-1)?.end)
      const has = concepts(text)
      const hasFigure = span.some(({ tokens }) => tokens.some(({ kind }) => kind === 'figure'))
      return { text, share: shareIn(wanted, has), own: has.difference(rubric).size, hasFigure }
    })
  })
}

/** `rubric` is the text of all criteria. */
export async function judgeCoverage(
  subject: string,
  rubric: string,
  entry: Manuscript,
  bench: Bench,
): Promise<Verdict> {
  if (isEnglish(subject, entry.english) !== entry.english)
    return { note: 'The entry and the rubric are in different languages, and no model here can compare them.' }
  const bare = subject.replace(asksForFigure, ' ')
  const wanted = concepts(bare)
  if (wanted.size === 0) return { note: 'The criterion has no words to look for.' }

  const passages = passagesOf(entry, wanted, concepts(rubric))
    .sort((a, b) => b.share - a.share || a.text.length - b.text.length)
    .slice(0, maxRanked)
  const texts = passages.map(({ text }) => text)
  const { result: ranks } = await attempt(bench, () =>
    entry.english && texts.length > 0 ? bench.models.ranker?.rank(subject, texts, bench) : undefined,
  )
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
    if (own < leastOwnWords) return 'It repeats the words of the rubric, and adds next to nothing.'
    return needsFigure && !hasFigure ? 'It speaks of this, but gives no figure.' : undefined
  }
  const [best] = onSubject.filter((passage) => !lack(passage)).sort((a, b) => b.strength - a.strength)
  if (!best) return { met: false, note: lack(first) ?? '', quote: first.text }
  const how = ranks ? 'A ranking model finds that this passage deals with it' : "This passage has the criterion's words"
  const note = `${how}${needsFigure ? ', with a figure' : ''}.`
  return { met: true, note, quote: best.text, strength: best.strength }
}
