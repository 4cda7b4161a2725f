import { concepts } from './concepts.ts'
import { months } from './periods.ts'
import { type Span, splitSentences } from './sentences.ts'
import { isStopWord, shareIn } from './terms.ts'

const word = String.raw`(?:(?:\p{Lu}\.)+|(?:St|Mt|Dr|Jr)\.|\p{Lu}[\p{L}\p{N}]*(?:[-/'’](?!s\b)[\p{L}\p{N}]+)*)`
const joint = String.raw`(?:['’]s)? (?:(?:of the|of|the|an?|for|de la|de|del|du|da|van|von|der|&|\d{1,4}) )?`
const name = new RegExp(
  String.raw`(?<![\p{L}\p{N}])(?:\d{4} )?${word}(?:${joint}${word})*(?: \d{1,4}\b(?![.,]\d))?`,
  'gu',
)
const quoted = /["“](\p{Lu}[^"”]{1,80}?)[,.]?["”]/gu
const calendar = new RegExp(String.raw`^(?:${months.join('|')}|\w+day)\b[\d ]*$`)

function namesInSentence({ text, start: offset }: Span): Span[] {
  const span = (found: string, at: number) => ({ text: found, start: offset + at, end: offset + at + found.length })
  const titles = [...text.matchAll(quoted)].map(({ 1: title = '', index }) => span(title, index + 1))
  const runs = [...text.matchAll(name)].flatMap(({ 0: run, index }) => {
    if (index > 0) return span(run, index)
    // Any word has a capital at the start of a sentence, so there it takes a second sign to make a name.
    const [first = ''] = run.split(' ')
    const isRole = /(?:er|or|ian|ist|ess)$/.test(first) && run.split(' ').length > 2
    const rest = isRole || isStopWord(first.toLowerCase()) ? run.slice(first.length).replace(/^[ a-z]*/, '') : run
    const isAskedAbout =
      text.endsWith('?') && /^(?:,|['’]s| (?:is|was|were|has|had|\w+ed)\b)/.test(text.slice(run.length))
    return rest !== run || isAskedAbout || /.\p{Lu}|\d/u.test(run) ? span(rest, run.length - rest.length) : []
  })
  const outside = runs.filter((run) => !titles.some((title) => run.start < title.end && title.start < run.end))
  return [...titles, ...outside].sort((a, b) => a.start - b.start)
}

/** The proper names and quoted titles in a text, going by its capitals. */
export function findNames(text: string): Span[] {
  return splitSentences(text)
    .flatMap(namesInSentence)
    .filter((found) => found.text.length > 1 && concepts(found.text).size > 0 && !calendar.test(found.text))
}

/** Whether a text has a name's words. One in four may be missing, as a middle name or a "Club" often is. */
export function mentions(text: string, wanted: string): boolean {
  return shareIn(concepts(wanted), concepts(text)) >= 0.75
}

/** A title without the bracket that tells it from its namesakes, as in "Mistress (1992 film)". */
export function bareTitle(title: string): string {
  return title.replace(/\s*\([^)]*\)/g, '').trim() || title
}

/** Whether a source with this title is about the thing with this name. */
export function isTitled(title: string, wanted: string): boolean {
  const [head = ''] = bareTitle(title).split(', ')
  return mentions(title, wanted) && shareIn(concepts(head), concepts(wanted)) > 0.6
}
