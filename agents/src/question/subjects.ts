import { isStopWord } from '../text/terms.ts'
import { isAskingWord } from './wanted.ts'

const item = String.raw`[\p{L}\p{N}-]+(?: [\p{L}\p{N}-]+){0,2}`
const listed = new RegExp(
  `^((?:how|why|what|where)(?: \\w+)?) (do|did|can|are|were) ((?:${item}, )*${item}?),? and (.+)\\?$`,
  'iu',
)
const commonVerb =
  /^(?:stores?|produce|generate|convert|operate|perform|function|cost|provide|reduce|improve|support|protect|fail|grow|move|earn|run|scale|measure|treat|contribute|\w{3,}ed|paid|made|built)$/

export const isPlural = (noun: string) => /[^sua]s$/.test(noun)

/** Where the last item of a list ends and its verb begins, in "hydrogen store energy". */
function lengthOfLast(following: string[]): number {
  const verb = following.findIndex((word, at) => at > 0 && (commonVerb.test(word) || isAskingWord(word)))
  if (verb > 0 && verb <= 3) return verb
  return following.slice(0, Math.min(3, following.length - 1)).findIndex(isPlural) + 1 || 1
}

/**
 * A question that lists its subjects, put to each of them.
 *
 * @example splitSubjects('How do dams and wind power work?') // [['dams', 'How do dams work?'], ['wind power', 'How does wind power work?']]
 */
export function splitSubjects(question: string): [subject: string, question: string][] | undefined {
  const [, asking, helper, first, last] = listed.exec(question) ?? []
  // "What are the costs and risks of dams?" lists aspects.
  if (!first || !last || /^what (?:are|were) /i.test(question)) return undefined
  const following = last.split(' ')
  const length = lengthOfLast(following)
  const subjects = [...first.split(', '), following.slice(0, length).join(' ')].map((each) => each.replace(/^the /, ''))
  const rest = following.slice(length).join(' ')
  // Some verbs are about the subjects together.
  if (!rest || /\b(?:compare|differ|relate|interact|together|each other|complement)/.test(rest)) return undefined
  if (
    subjects.some((subject) =>
      subject.split(' ').some((word) => isStopWord(word) || (commonVerb.test(word) && word !== subject.split(' ')[0])),
    )
  )
    return undefined
  const singular = { do: 'does', are: 'is', were: 'was' }[helper ?? ''] ?? helper
  return subjects.map((subject) => [subject, `${asking} ${isPlural(subject) ? helper : singular} ${subject} ${rest}?`])
}
