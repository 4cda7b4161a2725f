// The sorts of thing that answer a question: times, figures and names.
import { findNames } from '../../text/names.ts'
import { findPeriods, months } from '../../text/periods.ts'
import { measuresIn } from '../../text/quantities.ts'
import type { Span } from '../../text/sentences.ts'

const month = `(?:${months.join('|')})`
const day = String.raw`\d{1,2}(?:st|nd|rd|th)?`
/** The times that have no year, and so are no period. */
const yearless = new RegExp(
  String.raw`\b(?:(?:[A-Z][a-z]+day,? )?(?:${day} ${month}|${month} ${day})|(?<=\S )${month}|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|\d{1,2}(?:[:.]\d\d)? ?[ap]m|\d{1,2}:\d\d)\b`,
  'g',
)

export const apartFrom = (taken: readonly Omit<Span, 'text'>[]) => (span: Span) =>
  !taken.some(({ start, end }) => start < span.end && span.start < end)

function timesIn(text: string): Span[] {
  const dated = findPeriods(text).map(({ start, end }) => ({ text: text.slice(start, end), start, end }))
  const others = [...text.matchAll(yearless)].map(({ 0: time, index }) => ({
    text: time,
    start: index,
    end: index + time.length,
  }))
  return [...dated, ...others.filter(apartFrom(dated))]
}

/** A figure's sort is its dimension, such as `GBP` or `time`. */
export function sortOf(answer: string): string {
  if (timesIn(` in ${answer}`).length > 0) return 'date'
  const [figure] = measuresIn(answer)
  return figure && !/^\p{Lu}\p{Ll}+ \d/u.test(answer) ? (figure.dimension ?? 'count') : 'name'
}

/** "England and Wales" is one answer, of which neither half is the whole. */
function namesIn(text: string): Span[] {
  const names: Span[] = []
  for (const { start, end } of findNames(text)) {
    const isJoined = text.slice(names.at(-1)?.end ?? start, start) === ' and '
    const from = (isJoined ? names.pop()?.start : undefined) ?? start
    names.push({ text: text.slice(from, end), start: from, end })
  }
  return names
}

export function thingsIn(text: string, sort: string): Span[] {
  const times = timesIn(text)
  if (sort === 'date') return times
  if (sort === 'name') return namesIn(text).filter(apartFrom(times))
  return measuresIn(text).filter((each) => (each.dimension ?? 'count') === sort && apartFrom(times)(each))
}

/** Whether an answer is plainly of another sort than its question wants: a year for "who", or a place for "when". */
export function isOtherSort(answer: string, question: string): boolean {
  const times = timesIn(` in ${answer}`)
  const isTime = times.length > 0 && !/\p{Lu}/u.test(times.reduce((rest, { text }) => rest.replace(text, ''), answer))
  if (/^(?:who|where)\b/i.test(question))
    return (isTime && !/^(?:April|May|June|August)$/.test(answer)) || !/\p{L}/u.test(answer)
  const isName = findNames(`So ${answer}`).some(({ text }) => text === answer.replace(/^the /i, ''))
  // An age, a war or a feast is a time with a name.
  const isEra =
    /\b(?:Age|Ages|Era|War|Day|Eve|Dynasty|Period|Revolution|Christmas|Easter|BCE?|AD|CE|Q\d|FY\d*)\b/i.test(answer)
  return /^when\b/i.test(question) && times.length === 0 && isName && !isEra
}
