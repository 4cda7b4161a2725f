import { findNames } from '../text/names.ts'
import { periodsIn } from '../text/periods.ts'
import { isStopWord } from '../text/terms.ts'
import { capitalise } from '../text/wording.ts'
import { aboutSubject, clausesOf, isPlural, request, topicOf } from './clauses.ts'
import { assertionOf, expectedBy } from './restate.ts'
import { isAskingWord, isAspect, plainly } from './wanted.ts'

/** A heading of the report, with the questions that its section answers. */
export type Part = [aspect: string, ...questions: string[]]

/** What a question asks for, as far as its wording shows. */
export type Reading =
  /** One name, date or figure, perhaps at the end of a chain. */
  | { shape: 'fact' }
  /** The parts that it lists, or the clauses that it is made of. */
  | { shape: 'parts'; parts: Part[] }
  /** Only the sources can give it parts. `ofEach` is asked of each of those, and `kinds` is what it calls them. */
  | { shape: 'open'; question: string; ofEach: string[]; kinds?: string }

/** "Coal: health?" needs no grammar to make, in any language. */
export const askAbout = (subject: string, aspect: string) => `${capitalise(subject)}: ${aspect.replace(/\?$/, '')}?`

const alone = (clause: string): Part => [clause, clause]

/** A longer item is a clause, and no heading. */
const maxItemWords = 5

/** The items of a list. None, if it is no list. */
function itemsOf(list = ''): string[] {
  // With a comma before it, only the last "and" parts two items: "cost, health and safety, and waste" has three.
  const between = /[,;] (?:and|or) /.test(list) ? /[,;] (?:and |or )?/ : /[,;](?!\d) ?|[、，]| (?:and|or|und|et|y) /
  const items = new Set(list.split(between).map((item) => item.trim().replace(/^(?:the|its|their) /i, '')))
  items.delete('')
  return items.size > 1 && [...items].every((item) => item.split(' ').length <= maxItemWords) ? [...items] : []
}

const beforeAspects = /[:：] ?|,? (?:in terms of|with respect to|regarding|covering|focusing on|including) /
const comparing = /^(?:compare|contrast) |^how (?:do|does|did) (?=.+ (?:compare|differ)\b)|^.* differences? between /i

/** "Analyze coal: cost and health", "the cost and safety of dams", "Compare wind and solar on cost". */
function listedParts(text: string): Part[] {
  const compares = comparing.test(text) || (/ (?:vs\.?|versus) /.test(text) && !asksForFact(text))
  const body = text.replace(comparing, '').replace(request, '')
  const [head = '', tail] = body.split(compares ? new RegExp(`${beforeAspects.source}| on `) : beforeAspects)
  const [, owned, owner] = /^(?:what (?:are|were|is) )?the (.+?) (?:of|for) (.+)$/i.exec(head) ?? []
  // What follows the colon in "For Acme: what were sales and costs?" is the question itself.
  const isOneQuestion = tail ? /\b(?:who|which|when|where)\b|[:：] ?(?:what|how|why)\b/i.test(text) : asksForFact(text)
  if (isOneQuestion && body === text) return []
  const aspects = tail ? (compares && itemsOf(tail).length === 0 ? [tail] : itemsOf(tail)) : itemsOf(owned)
  const subject = (tail && !isAspect(owned ?? '') ? head : owner) ?? head
  const sides = itemsOf(
    subject
      .replace(/ (?:vs\.?|versus|(?:compare |differ )?(?:with|to|from)) /, ', ')
      .replace(/ (?:compare|differ)$/, ''),
  )
  const subjects = compares && sides.length > 0 ? sides : [subject]
  // "What are the height and the length of it?" is two questions of fact.
  if (aspects.length > 0 && body === text && !tail && !aspects.some((aspect) => isPlural(aspect) || isAspect(aspect)))
    return aspects.map((aspect) => alone(`What is the ${aspect} of ${subject}?`))
  if (aspects.length > 0) return aspects.map((aspect) => [aspect, ...subjects.map((each) => askAbout(each, aspect))])
  if (owned) return sides.map((side) => [side, askAbout(side, owned)])
  return (compares ? sides : []).map((side) => [
    side,
    `${capitalise(side)}?`,
    askAbout(side, 'advantages'),
    askAbout(side, 'limits'),
  ])
}

/** "How do dams, tides and hydrogen store energy?" and "How do dams affect fish and birds?" are a question for each item. */
function repeatedParts(text: string): Part[] {
  const [, opening, list, last = ''] =
    /^((?:how|why) (?:do|does|did|can|are) (?:\S+ )*?affect |(?:how|why) (?:do|did|can|are) )(.+?),? and (.+)$/i.exec(
      text,
    ) ?? []
  const words = last.split(' ')
  // The last item ends at a plural or before a word of asking. With neither, it is one word.
  const end = words.findIndex((word, at) => isPlural(word) || isAskingWord(words[at + 1] ?? ''))
  const length = opening?.endsWith('affect ') ? words.length : end < 0 || end > 2 ? 1 : end + 1
  const items = list ? itemsOf(`${list}, ${words.slice(0, length).join(' ')}`) : []
  if (items.some((item) => item.split(' ').some(isStopWord))) return []
  const before = (item: string) =>
    isPlural(item) ? opening : opening?.replace(/ do $/, ' does ').replace(/ are $/, ' is ')
  return items.map((item) => [item, `${[`${before(item)}${item}`, ...words.slice(length)].join(' ')}?`])
}

const discursive =
  /^(?:how|why|what (?:happens|causes|caused|makes|drives|is driving|stops|prevents|(?:is )?limits|affects)|what (?:is|was|are|were) the (?:\w+ )?(?:impact|effect|role|history|future|outlook|purpose|case|evidence|state|cause|reason|problem)s?|what (?:role|effect|impact))\b/i
/** "What is a weir?" asks for all that there is to say, and "What is this report about?" too. */
const bare =
  /^(?:what|who) (?:is|are|was|were) (?:(?!.*(?:\b(?:the|in|for|last|this) |['’]s |\d))(?:an? )?(?:\S+ ?){1,3}|th\w+ \w+ about\W*)$/i

function asksForFact(question: string): boolean {
  if (expectedBy(question) === 'number') return true
  // "What was staff turnover?" asks for a figure, and "What was mercantilism?" for all that there is to say.
  if (/^What was (?!an? |the |this )\p{Ll}+ \p{Ll}+\?$/u.test(question)) return true
  if (discursive.test(plainly(question)) || request.test(question) || bare.test(question)) return false
  // "What are they called?" wants the word that its last verb lacks.
  if (/^what (?:are|can|should)\b/i.test(question))
    return /^what are .*(?: called|ed (?:as|to \w+)| made (?:of|from))\W*$/i.test(question)
  const isParticular = findNames(question).length > 0 || periodsIn(question).length > 0
  if (/^what (?:were|do|does)\b/i.test(question)) return isParticular || !question.split(/\W/).some(isAspect)
  if (/^(?:which|what) \w+[^sua]s\b/i.test(question) && !/^\w+ (?:was|has)\b/i.test(question)) return isParticular
  if (/\b(?:who|whom|whose|when|where|which|what)\b/i.test(question)) return true
  return assertionOf(question) !== undefined && !/^(?:should|would|will)\b/i.test(question)
}

const kindsAsked =
  /^(?:which|what|list|describe)(?: are)?(?: the)?(?: main| different)? ((?:ways|kinds|types|forms|methods) (?:of|to) \S+(?: (?!suit|fit|work|are|is|exist|can|do)[\w-]+){0,2})/i

/** Reads English wording. A question in another language is `open`, unless its punctuation shows parts or a list. */
export function readQuestion(written: string): Reading {
  const question = written.replace(/\s+/g, ' ').trim()
  const [first = question, ...others] = clausesOf(question)
  const plain = first.replace(/\s*[?.？。]+$/, '')
  const ofEach = others.filter((clause) => aboutSubject(clause, 'it all') !== clause)
  const kinds = kindsAsked.exec(plain)?.[1]
  if (kinds && ofEach.length === others.length) return { shape: 'open', question: first, ofEach, kinds }
  const listed = listedParts(plain)
  const items = listed.length > 0 ? listed : repeatedParts(plain)
  if (items.length === 0 && others.length === 0)
    return asksForFact(question) ? { shape: 'fact' } : { shape: 'open', question: first, ofEach }
  const rest = others.map((clause) => alone(aboutSubject(clause, topicOf(first))))
  if (items.length === 0) return { shape: 'parts', parts: [alone(first), ...rest] }
  const isOfItems = (clause: string) => ofEach.includes(clause) && (listed.length === 0 || /\beach\b/.test(clause))
  const parts = items.map(
    (part): Part => [...part, ...others.filter(isOfItems).map((clause) => aboutSubject(clause, part[0]))],
  )
  return { shape: 'parts', parts: [...parts, ...rest.filter((_, at) => !isOfItems(others[at] ?? ''))] }
}
