import { splitSentences } from '../text/sentences.ts'
import { isStopWord } from '../text/terms.ts'
import { capitalise } from '../text/wording.ts'
import { withoutFacets } from './facets.ts'
import { isAskingWord } from './wanted.ts'

const asks = String.raw`(?:(?:in|at|to|by|for) )?(?:what|which|who|when|where|why|how)\b`
const nextClause = new RegExp(
  String.raw`[,;] (?:and |but )?(?=(?:what|why|how)\b)|[,;] (?:and|but) (?=${asks}|(?:is|are|does|do|can|should) )| and (?=(?:what|why|how)\b)`,
  'i',
)
const request =
  /^(?:please )?(?:analy[sz]e|describe|explain|summari[sz]e|discuss|outline|assess|evaluate|compare|list|tell|give)\b/i
const opensAsking = new RegExp(`^(?:${asks}|(?:is|are|does|do|can|should) )`, 'i')

/** The first run of words in a question that names a thing: "net metering" in "How does net metering work?" */
export function topicOf(question: string): string {
  const tokens = withoutFacets(question).match(/[\p{L}\p{N}][\p{L}\p{N}'’/+.–-]*(?<!\.)|[,;:]/gu) ?? []
  const namesThing = (token: string) =>
    /^[^,;:]/.test(token) && !isStopWord(token.toLowerCase()) && !isAskingWord(token)
  const from = tokens.findIndex(namesThing)
  if (from < 0) return ''
  const length = tokens.slice(from).findIndex((token) => !namesThing(token))
  const whole = tokens.slice(from, length < 0 ? undefined : from + length)
  // "Burning coal" is about coal.
  const run = whole.length > 1 && /^[a-z]{3,}ing$/.test(whole[0] ?? '') ? whole.slice(1) : whole
  // After "do" or "are" a verb is still to come, and if no word of asking is that verb, the run's last word is.
  const before = tokens.slice(0, from).join(' ')
  const verbIsDue =
    /\b(?:do|does|did|can|should|will)\b/i.test(before) && !isAskingWord(tokens[from + whole.length] ?? '')
  const endsInParticiple = /\b(?:is|are|was|were)\b/i.test(before) && /(?:ed|paid|built)$/.test(run.at(-1) ?? '')
  const plural = run.findIndex((token) => /[^su]s$/.test(token))
  if (verbIsDue && plural >= 0) return run.slice(0, plural + 1).join(' ')
  return (run.length > 1 && (verbIsDue || endsInParticiple) ? run.slice(0, -1) : run).join(' ')
}

/** Puts a subject where a clause has only a pronoun for it. */
export function aboutSubject(clause: string, subject: string): string {
  return clause
    .replace(/\b(?:its|their) (.+?)(?=\??$)/i, (_, owned) => `the ${owned} of ${subject}`)
    .replace(/\b(?:each(?: one| of them)?|it|they|them)\b/i, () => subject)
}

/** The separate things that a question asks, as written. Sentences that only set the scene are left out. */
export function clausesOf(question: string): string[] {
  const sentences = splitSentences(question).map(({ text }) => text)
  const asking = sentences.filter((text) => /[?？]$/.test(text) || request.test(text) || opensAsking.test(text))
  if (asking.length === 0) return [question.trim()]
  return asking.flatMap((sentence) => {
    const pieces = opensAsking.test(sentence) || request.test(sentence) ? sentence.split(nextClause) : [sentence]
    // "How and why did it fail?" is one question.
    if (pieces.length === 1 || pieces.some((piece) => !piece.trim().includes(' '))) return sentence
    return pieces.map((piece) => capitalise(piece.trim().replace(/[.?]*$/, request.test(piece) ? '.' : '?')))
  })
}
