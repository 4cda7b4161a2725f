// The separate things that a question asks, and what its pronouns stand for.
import { findNames } from '../text/names.ts'
import { splitSentences } from '../text/sentences.ts'
import { isStopWord } from '../text/terms.ts'
import { capitalise } from '../text/wording.ts'
import { isAskingWord, isAspect, plainly } from './wanted.ts'

export const request =
  /^(?:please )?(?:analy[sz]e|describe|explain|summari[sz]e|discuss|outline|assess|evaluate|review|research|compare|contrast|list|tell me about|give (?:me )?an? (?:overview|summary) of|what (?:is known|do we know) about)\b ?/i
const asks = String.raw`(?:(?:in|at|to|by|for) )?(?:what|which|who|when|where|why|how)\b|(?:is|are|does|do|can|should) `
const opensAsking = new RegExp(`^(?:${asks})`, 'i')
const nextClause = new RegExp(String.raw`[,;] (?:and|but) (?=${asks})|(?:[,;]| and) (?=(?:what|why|how)\b)`, 'i')

export const isPlural = (noun: string) => /[^sua]s$/.test(noun)

/** As written, but for sentences that only set the scene. */
export function clausesOf(question: string): string[] {
  const isAsking = (text: string) => request.test(text) || opensAsking.test(text)
  const sentences = splitSentences(question).filter(({ text }) => /[?？]$/.test(text) || isAsking(text))
  if (sentences.length === 0) return [question]
  return sentences.flatMap(({ text }) => {
    const pieces = isAsking(text) ? text.split(nextClause) : [text]
    // "How and why did it fail?" is one question.
    if (pieces.length === 1 || pieces.some((piece) => !piece.trim().includes(' '))) return text
    return pieces.map((piece) => capitalise(piece.trim().replace(/[.?]*$/, '?')))
  })
}

/** What a clause is about: the run of words that has its first name, or else its first run that names a thing. */
export function topicOf(clause: string): string {
  // "The health benefits of coffee" is about coffee.
  const text = plainly(clause).replace(/^what \w+ the .+? of /i, '')
  const name = findNames(clause).find((each) => text.includes(each.text))
  const start = name ? text.indexOf(name.text) : 0
  const words = text.slice(start).match(/[\p{L}\p{N}][\p{L}\p{N}/+.&–-]*(?<!\.)|[,;:'’]/gu) ?? []
  const isThing = (word: string) =>
    /^[^,;:'’]/.test(word) && !isStopWord(word.toLowerCase()) && !isAskingWord(word) && !isAspect(word)
  const rest = words.slice(Math.max(0, words.findIndex(isThing)))
  const run = rest.slice(
    0,
    [...rest, ','].findIndex((word) => !isThing(word)),
  )
  const plural = run.findIndex((word) => isPlural(word) && /^\p{Ll}/u.test(word))
  // After "does" a verb is still to come. Unless a word follows the run, that verb is the run's last word.
  const endsInVerb = /\b(?:do|does|did|can)\b/i.test(text) ? run.length === rest.length : /ed$/.test(run.at(-1) ?? '')
  const topic = run.slice(0, plural >= 0 ? plural + 1 : endsInVerb && run.length > 1 ? -1 : undefined).join(' ')
  return name && !topic.startsWith(name.text) ? name.text : topic
}

/** Puts a subject where a clause has only a pronoun for it. */
export function aboutSubject(clause: string, subject: string): string {
  if (!subject) return clause
  return clause
    .replace(/\b(?:its|their) (.+?)(?=\??$)/i, (_, owned) => `the ${owned} of ${subject}`)
    .replace(/\b(?:each(?: one| of them)?|it|they|them)\b/i, () => subject)
}
