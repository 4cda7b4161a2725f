// Completes a follow-up without a model. It takes from the earlier question the subject, measure and period that it lacks.
import { isEnglish } from '@scholar-swarm/sdk'
import { isGrammar, knownNames, type Parts, partsOf, periodsIn, type Span, yearOf } from './parts.ts'

export type Earlier = {
  question: string
  answer?: string
  /** The period of the answer, for a question that named none. */
  period?: string
  /** What the sources are called. */
  sources: readonly string[]
}

type Frame = Parts & { question: string; period?: string }
type Edit = [place: Span | undefined, text: string | undefined]

const connective = /^(?:(?:and|but|so|then|now|also|ok(?:ay)?|thanks)\b[,.!]?\s*)+/i
const elision = /^(?:(?:what|how) about|(?:the )?same(?: question)? for)\s+/i
const asking =
  /^(?:(?:by|in|on|at|to|of|for|from) )?(?:what|which|who|whom|whose|when|where|why|how)\b|^(?:is|are|was|were|do|does|did|has|have|had|can|will)\b/i
const comparing =
  /^(?:(?:how (?:does|did|do) (?:that|this|it|they|those) )?compared?(?: (?:that|this|it))? (?:with|to|against)|versus|vs\.?) /i
const nearYear =
  /\b(?:(?:the|a) )?(?:(?:previous|prior|last|(next|following)) year|year (?:before|earlier|(after|later)))\b(?: that\b)?/i
const pointer = /\b(?:its|their|it|they|them|that|this|those|these)\b/gi
const demonstrative = /^th(?:at|is|ose|ese)$/i
const movement = /\b(?:that|this) ((?:in|de)crease|rise|fall|drop|decline|change|growth)\b/i

const shifted = (period: string, years: number) => period.replace(/\d{4}/, (year) => `${Number(year) + years}`)
const owned = (subject: string) => `${subject}'s`

function edited(text: string, edits: Edit[]): string {
  return edits
    .flatMap(([place, to]) => (place && to !== undefined ? { ...place, to } : []))
    .sort((a, b) => b.start - a.start)
    .reduce((whole, { start, end, to }) => whole.slice(0, start) + to + whole.slice(end), text)
}

/** Adds phrases at the end of the first sentence. */
function extended(question: string, ...phrases: (string | false | undefined)[]): string {
  return question.replace(/\s*(?:\?|[.!]?$)/, (end) => ['', ...phrases.filter(Boolean)].join(' ') + end.trim())
}

function topicOf(subject: Span | undefined, measure: Span | undefined): string | undefined {
  return subject && measure ? `${owned(subject.text)} ${measure.text}` : (subject ?? measure)?.text
}

/** One period in the place of two moves both, so that a change stays a change. */
function periodEdits({ periods }: Frame, given: Span[]): Edit[] {
  const [only] = given
  if (!only || given.length >= periods.length) return periods.map((place, at) => [place, given[at]?.text])
  const years = yearOf(only.text) - Math.max(...periods.map(({ text }) => yearOf(text)))
  return periods.map((place) => [place, shifted(place.text, years)])
}

/** "What about Nike?" is the earlier question, with what it names in place of what that named. */
function substituted(frame: Frame, { subjects, periods, measure }: Parts, fragment: string): string | undefined {
  const [subject] = subjects
  const [period] = periods
  if (!subject && !period && !measure) {
    // It names only what to work out, as in "And the percentage change?"
    const topic = /^the \w/.test(fragment) && topicOf(frame.subjects[0], frame.measure)
    const [from, to] = frame.periods
    const when = from && to ? `from ${from.text} to ${to.text}` : frame.period && `in ${frame.period}`
    return topic ? extended(`What was ${fragment} in ${topic}?`, when) : undefined
  }
  if (periods.length > Math.max(1, frame.periods.length)) return compared(frame, { subjects, periods, measure })
  if (measure && !frame.measure)
    return extended(`What about ${fragment}?`, topicOf(frame.subjects[0], undefined)?.replace(/^/, 'for '))
  const question = edited(frame.question, [
    ...subjects.map(({ text }, at): Edit => [frame.subjects[at], text]),
    [frame.measure, measure?.text.replace(/^\p{Lu}(?=\p{Ll})/u, (initial) => initial.toLowerCase())],
    ...periodEdits(frame, periods),
  ])
  const lacks = { subject: frame.subjects.length === 0, period: frame.periods.length === 0 }
  return extended(
    question,
    lacks.subject && subject && `for ${subject.text}`,
    lacks.period && period && `in ${period.text}`,
  )
}

/** In the forms that the engines with no model can work out. */
function compared(frame: Frame, { subjects: [other], periods, measure: otherMeasure }: Parts): string | undefined {
  const [subject] = frame.subjects
  const times = [...periods.map(({ text }) => text), frame.period].filter((each) => each !== undefined).slice(0, 2)
  const [from, to] = times.toSorted((a, b) => yearOf(a) - yearOf(b))
  const measure = otherMeasure ?? frame.measure
  const isOverTime = periods.length > 1 || (!other && !otherMeasure)
  if (isOverTime) {
    const topic = topicOf(other ?? subject, measure)
    return topic && to ? `What was the change in ${topic} from ${from} to ${to}?` : undefined
  }
  const asked = (topic?: string, period?: string) => `was ${topic}${period ? ` in ${period}` : ''}`
  const first = topicOf(subject, frame.measure)
  return first && `What ${asked(first, frame.period)}, and what ${asked(topicOf(other ?? subject, measure), times[0])}?`
}

/** A whole sentence, with its pronouns spelled out and what it leaves unsaid added. */
function spelledOut(sentence: string, frame: Frame, own: Parts, { answer }: Earlier, isLinked: boolean): string {
  const [subject] = frame.subjects
  const person = /^who\b/i.test(frame.question) ? answer : subject?.text
  let text = sentence.replace(/\b(?:he|she|him|(his|her(?= \p{L})))\b/u, (pronoun, isOwner) =>
    person && own.subjects.length === 0 ? (isOwner ? owned(person) : person) : pronoun,
  )
  if (text !== sentence) return text

  const topic = topicOf(subject, frame.measure)
  if (topic && movement.test(text))
    return extended(
      text.replace(movement, (_, noun) => `the ${noun} in ${topic}`),
      own.periods.length === 0 && frame.period && `in ${frame.period}`,
    )

  // A question with a subject of its own needs no other, unless it compares. After a noun, "that" opens a clause.
  const pointsBack = ({ 0: found, index }: RegExpExecArray) =>
    (own.subjects.length === 0 || /\bthan\b/.test(text)) &&
    (!demonstrative.test(found) ||
      !own.measure ||
      own.measure.start > index ||
      /^\W*$/.test(text.slice(index + found.length)))
  const found = [...text.matchAll(pointer)].find(pointsBack)
  const isAboutMeasure = found && (!own.measure || demonstrative.test(found[0]))
  if (found) {
    const place = { start: found.index, end: found.index + found[0].length, text: found[0] }
    const meant = /^(?:its|their)$/i.test(place.text)
      ? subject && owned(subject.text)
      : topicOf(subject, isAboutMeasure || !subject ? frame.measure : undefined)
    // One period after "than" or "from" is the other end of a comparison with the earlier one.
    const isOtherEnd = (lead: RegExp) =>
      frame.period && own.periods.length === 1 && lead.test(text.slice(0, own.periods[0]?.start))
    const dated = meant && isOtherEnd(/\bthan (?:in )?$/) ? `${meant} in ${frame.period}` : meant
    text = extended(edited(text, [[place, dated]]), isOtherEnd(/\bfrom $/) && `to ${frame.period}`)
  } else {
    // One that names no subject leans on the earlier only if it shows that it does.
    const opening = (question: string) => question.toLowerCase().split(' ').slice(0, 2).join(' ')
    const isParallel = own.periods.length > 0 || opening(sentence) === opening(frame.question)
    if (!isLinked && (own.subjects.length > 0 || !isParallel)) return sentence
    if (subject && own.subjects.length === 0) text = extended(text, `for ${subject.text}`)
  }
  // What is, or when something was, is not for the earlier period.
  const isTimeless =
    /^(?:when|who|where)\b|\b(?:which|what) year\b/i.test(text) || (!isAboutMeasure && /\b(?:is|are|does)\b/.test(text))
  return extended(text, own.periods.length === 0 && !isTimeless && frame.period && `in ${frame.period}`)
}

/** A complete question is given back as it is. */
export function complete(asked: string, earlier: Earlier): string {
  const known = knownNames(earlier.sources)
  const parts = partsOf(earlier.question, known)
  const latest = parts.periods.toSorted((a, b) => yearOf(a.text) - yearOf(b.text)).at(-1)
  const frame: Frame = { ...parts, question: earlier.question, period: latest?.text ?? earlier.period }
  if (!isEnglish(earlier.question)) {
    const periods = periodsIn(asked)
    const isOnlyPeriod = periods.length > 0 && parts.periods.length > 0 && asked.split(/\s+/).length <= 3
    return isOnlyPeriod ? edited(earlier.question, periodEdits(frame, periods)) : asked
  }

  const { period } = frame
  const dated = period
    ? asked
        .replace(nearYear, (_, next, after) => shifted(period, next || after ? 1 : -1))
        .replace(/\b(?:in )?(?:that|the same) (?:year|period)\b/i, `in ${period}`)
    : asked
  const sentence = dated.replace(connective, '')
  const fragment = sentence.replace(comparing, '').replace(elision, '')
  const isLinked = sentence !== dated
  // Its first word has a capital for its own sake only if something stood before it.
  const partsIn = (text: string) => partsOf(text === dated ? text : ` ${text}`, known)

  if (comparing.test(sentence)) return compared(frame, partsIn(fragment)) ?? asked
  const [firstWord = '', ...others] = sentence.split(/\s+/)
  const isOrder =
    !isLinked &&
    !isGrammar(firstWord) &&
    Boolean(partsIn(sentence).measure) &&
    (others.length > 2 || !sentence.endsWith('?'))
  if (elision.test(sentence) || (!asking.test(sentence) && !isOrder && others.length < 8))
    return substituted(frame, partsIn(fragment), fragment.replace(/\W+$/, '')) ?? asked
  const capitalised = sentence.charAt(0).toUpperCase() + sentence.slice(1)
  const whole = /^why\W*$/i.test(sentence) ? 'Why did it change?' : capitalised
  return spelledOut(whole, frame, partsOf(whole, known), earlier, isLinked)
}
