import { findNames } from '../text/names.ts'
import { periodsIn } from '../text/periods.ts'
import { isStopWord } from '../text/terms.ts'
import { aboutSubject, clausesOf, topicOf } from './clauses.ts'
import { facetsIn } from './facets.ts'
import { assertionOf } from './restate.ts'
import { isPlural, splitSubjects } from './subjects.ts'

export type Part = [aspect: string, question: string]

/** What a question asks for, as far as its wording shows. */
export type Reading =
  /** One name, date or figure, perhaps at the end of a chain. */
  | { shape: 'fact' }
  /** The kinds of something, which only the sources can name. `asks` are the clauses to put to each kind. */
  | { shape: 'kinds'; phrase: string; topic: string; first: string; predicate?: string; asks: string[] }
  | { shape: 'comparison'; subjects: string[]; aspects: string[] }
  /** Several things, each with the heading and the question that it comes to. */
  | { shape: 'parts'; parts: Part[] }
  | { shape: 'open' }

export const kindNouns =
  'ways|kinds|types|forms|methods|technologies|techniques|options|approaches|sources|strategies|varieties|classes'
const askingForKinds = new RegExp(
  String.raw`^(?:(?:which|what)(?: are| were)?|list|describe|compare)(?: the)?(?: (?:main|different|best|major|common))* ((?:[\w-]+ ){0,3}?)(${kindNouns})\b(?: (of|for|to) (.+))?`,
  'i',
)
const verbOfKinds = /^(?:suits?|fits?|works?|exists?|helps?|makes?|offers?|needs?|performs?|matters?|best|available)$/
const request =
  /^(?:please )?(?:analy[sz]e|describe|explain|summari[sz]e|discuss|outline|assess|evaluate|review|research|tell me about|give (?:me )?an overview of|what (?:is known|do we know) about) /i

function itemsOf(list: string): string[] {
  // With a comma before it, only the last "and" parts two items: "cost, health and safety, and waste" has three.
  const parts = /[,;] (?:and|or) /.test(list)
    ? /[,;] (?:and |or )?/
    : /[,;] ?|[、，]| (?:and|or|und|et|y|vs\.?|versus) /
  const items = list.split(parts).map((item) => item.trim().replace(/^(?:the|its|their) /i, ''))
  return [...new Set(items.filter(Boolean))]
}

function readKinds([first = '', ...asks]: string[]): Reading | undefined {
  const [, before = '', noun, joint, after = ''] = askingForKinds.exec(first.replace(/[?.]$/, '')) ?? []
  if (!noun || before.split(' ').some((word) => isStopWord(word))) return undefined
  const following = after.split(/[ ,]/)
  const end = following.findIndex((word) => !word || isStopWord(word) || verbOfKinds.test(word))
  const object = following.slice(0, Math.min(3, end < 0 ? 3 : end)).join(' ')
  const topic = `${before}${object}`.trim()
  const phrase = `${before}${noun}${object && ` ${joint} ${object}`}`
  const rest = first
    .slice(first.indexOf(phrase) + phrase.length)
    .replace(/[?.]$/, '')
    .trim()
  const predicate = /^(?:suit|fit|work|help|make|offer|perform) (?!best$)/.test(rest)
    ? rest.replace(' best', '')
    : undefined
  return topic ? { shape: 'kinds', phrase, topic, first, predicate, asks } : undefined
}

const comparisons = [
  /^(?:compare|contrast|compare and contrast) (.+?)(?:(?::| in terms of| with respect to| regarding| on| by) (.+))?$/i,
  /^how (?:do|does|did) (.+? (?:compare|differ)(?: (?:with|to|from) .+?)?)(?:(?::| in terms of| on| in| for) (.+))?$/i,
  /^what (?:is|are) the (?:\w+ )?differences? between (.+?)(?:(?::| in terms of) (.+))?$/i,
  /^([^:]+? (?:vs\.?|versus) [^:]+?)(?:: (.+))?$/i,
]

function readComparison(text: string): Reading | undefined {
  const [, compared, on = ''] = comparisons.map((pattern) => pattern.exec(text)).find(Boolean) ?? []
  if (!compared) return undefined
  // "The cost and safety of A and B" names the aspects first.
  const [, owned = '', owners = compared] = /^the (.+?) of (.+)$/i.exec(compared) ?? []
  const subjects = itemsOf(
    owners.replace(/ (?:compare|differ)$/, '').replace(/(?: compare| differ)? (?:with|to|from) /, ', '),
  )
  return subjects.length > 1 ? { shape: 'comparison', subjects, aspects: itemsOf(on || owned) } : undefined
}

function readAspects(text: string): Reading | undefined {
  const body = text.replace(request, '')
  const [, subject, list] =
    /^(.+?)(?:[:：] ?|,? (?:in terms of|with respect to|covering|focusing on|including) )(.+)$/.exec(body) ?? []
  const [, owned, owner] = /^(?:what (?:are|were|is) )?the (.+?) (?:of|for) (.+)$/i.exec(body) ?? []
  const aspects = itemsOf(list ?? owned ?? '')
  const isShort = (aspect: string) => aspect.split(' ').length <= (list ? 8 : 3)
  if (aspects.length < 2 || !aspects.every(isShort)) return undefined
  if (!list && body === text && !/^what are/i.test(text) && facetsIn(owned ?? '').length === 0) return undefined
  if (list && body === text && /\b(?:who|which|when|where)\b/i.test(text)) return undefined
  // The list says which risks are meant in "the risks of dams: floods and silt".
  const about = (subject ?? owner ?? '')
    .trim()
    .replace(/^the (\w+) of /i, (whole, noun) => (facetsIn(noun).length > 0 ? '' : whole))
  // In "security and privacy risks" the last word belongs to both.
  const shared =
    owned && !list ? /^\S+ (risks|benefits|impacts|effects|costs)$/.exec(aspects.at(-1) ?? '')?.[1] : undefined
  const named = aspects.map((aspect) => (shared && !/ |s$/.test(aspect) ? `${aspect} ${shared}` : aspect))
  return { shape: 'parts', parts: named.map((aspect) => [aspect, askAbout(aspect, about)]) }
}

export function askAbout(aspect: string, subject: string): string {
  const isOwned =
    isPlural(aspect) || /(?:cost|price|safety|history|future|outlook|lifespan|impact|opinion)$/.test(aspect)
  return isOwned && facetsIn(aspect).length > 0 && !aspect.includes(' and ')
    ? `What ${isPlural(aspect) ? 'are' : 'is'} the ${aspect} of ${subject}?`
    : `What about ${subject} and ${aspect}?`
}

/** "How does it affect fish, birds and bats?" asks three things, of which each stands last in its own question. */
function readEnding(text: string): Reading | undefined {
  const [, stem, list] =
    /^(.+ (?:in|for|on|of|affects?|\w+ing)) ((?:[\w-]+(?: [\w-]+)?, )*[\w-]+(?: [\w-]+)?,? and [\w-]+(?: [\w-]+)?)$/.exec(
      text,
    ) ?? []
  const items = itemsOf(list ?? '')
  // In "solar and wind power" the last word belongs to both.
  const sharesEnding = items.length === 2 && !items[0]?.includes(' ') && items[1]?.includes(' ')
  if (!stem || sharesEnding || items.some((item) => item.split(' ').some(isStopWord))) return undefined
  return { shape: 'parts', parts: items.map((item) => [item, `${stem} ${item}?`]) }
}

const quantity = /\bhow (?:many|much|long|old|tall|high|far|big|large|deep|wide|often)\b/i
const discursive =
  /^(?:how|why|what (?:happens|causes|caused|makes|drives|stops|prevents|limits|affects)|what (?:is|was|are|were) the (?:\w+ )?(?:impact|effect|role|history|future|outlook|purpose|case|evidence|state|cause|reason|problem)s?|what (?:role|effect|impact))\b/i

function asksForFact(question: string): boolean {
  if (quantity.test(question)) return true
  if (discursive.test(question) || request.test(question)) return false
  if (
    /^(?:what|who) (?:is|are|was|were) (?:an? )?(?:[^\s]+ ?){1,3}$/i.test(question) &&
    !/ the |['’]s |\d/.test(question)
  )
    return false
  const hasNames = findNames(question).length > 0
  const isParticular = hasNames || periodsIn(question).length > 0
  if (/^what (?:are|can|should)\b/i.test(question)) return false
  if (/^what (?:were|do|does)\b/i.test(question)) return isParticular || facetsIn(question).length === 0
  if (/^(?:which|what) \w+[^su]s\b/i.test(question) && !/^\w+ (?:was|has)\b/i.test(question)) return isParticular
  if (/\b(?:who|whom|whose|when|where|which|what)\b/i.test(question)) return true
  return assertionOf(question) !== undefined && !/^(?:should|would|will)\b/i.test(question)
}

/** Reads English wording. A question in another language is `open`, unless its punctuation shows parts or a list. */
export function readQuestion(written: string): Reading {
  const question = written.replace(/\s+/g, ' ').trim()
  const clauses = clausesOf(question)
  const [first = question, ...others] = clauses
  const plain = first.replace(/\s*[?.？。]+$/, '')
  const kinds = readKinds(clauses)
  if (kinds) return kinds
  // "What did Ada Lin and Tom Rey build?" asks for one thing that they did together.
  const subjects = others.length > 0 || !asksForFact(first) ? splitSubjects(first) : undefined
  if (subjects) {
    const ofEach = others.filter((clause) => aboutSubject(clause, '') !== clause)
    const parts = subjects.map(
      ([subject, asked]): Part => [
        subject,
        [asked, ...ofEach.map((clause) => aboutSubject(clause, subject))].join(' '),
      ],
    )
    return {
      shape: 'parts',
      parts: [...parts, ...others.filter((clause) => !ofEach.includes(clause)).map((clause): Part => [clause, clause])],
    }
  }
  if (others.length > 0) {
    const subject = /^what (?!is |are )\w+ (the \w+ of .+)\?$/i.exec(first)?.[1] ?? topicOf(first)
    const parts = [first, ...others.map((clause) => (subject ? aboutSubject(clause, subject) : clause))]
    return { shape: 'parts', parts: parts.map((part) => [part.replace(/\.$/, ''), part]) }
  }
  const listed = readComparison(plain) ?? readAspects(plain)
  return listed ?? (asksForFact(question) ? { shape: 'fact' } : (readEnding(plain) ?? { shape: 'open' }))
}
