import { isPast, nounVerbs, plainVerbs } from './lexicon.ts'
import { isContent, type Term, termsOf } from './terms.ts'
import { auxiliary, copula, determiner, findVerb, preposition, verbness } from './verbs.ts'

/** Something that is true or false: a yes-or-no question, or an open one with an answer put in. */
export type Assertion = { text: string; terms: Term[]; subject: Term[]; predicate: Term[] }

/** A question taken apart. */
export type Question = {
  text: string
  /** Such as `who`, `which` or `how many`. Absent in a yes-or-no question. */
  asks?: string
  /** The "country" of "which country", or the "turbines" of "how many turbines". */
  sort: Term[]
  /** All but the words of asking and the sort. */
  terms: Term[]
  /** The statement that the question makes with this answer in it. */
  fill(answer: string): Assertion
}

const preamble =
  /^(?:(?:according to|based on|going by|per) [^,]+,|(?:true or false|yes or no|question)[:,?]|please|(?:can|could) you tell me|tell me|is it (?:true|correct|the case) that|do(?:es)? the (?:sources?|documents?|articles?|library|text) (?:say|state|show) that)\s*/i
const postscript =
  /(?:,? (?:according to|based on) the [\w ]+|,? (?:yes or no|true or false|or not|right|correct)|,? (?:rounded )?to the nearest \w+)$/i
const mainPart = 'the (?:main|primary|principal|chief|major|largest) (?:component|constituent|ingredient) (?:of|in)'
const makesUpMost =
  '(?:makes? up|forms?|constitutes?) (?:most|the (?:bulk|majority|(?:largest|greatest) (?:part|share))) of'
/** Questions that sources answer in another form. */
const rewordings: [RegExp, string][] = [
  [new RegExp(`^(?:what|which)(?: \\w+)? is ${mainPart} (.+)`, 'i'), 'What is $1 mostly made of'],
  [new RegExp(`^(?:what|which)(?: \\w+)? ${makesUpMost} (.+)`, 'i'), 'What is $1 mostly made of'],
  [new RegExp(`^do(?:es)? (.+) ${makesUpMost} (.+)`, 'i'), 'Is $2 mostly $1'],
  [new RegExp(`^is ${mainPart} (.+) (\\S+)$`, 'i'), 'Is $1 mostly $2'],
  [new RegExp(`^is (.+) ${mainPart} (.+)`, 'i'), 'Is $2 mostly $1'],
  [/^(?:name|state|identify|give) (?=the )/i, 'What is '],
]
const asking = /^(?:what|which|who|whom|whose|when|where|why|how)$/

/** A question without what is said around it. */
function bare(question: string): string {
  const sentences = question
    .trim()
    .replace(/\s+/g, ' ')
    .split(/(?<=\?) /)
  const asked = (sentences[0] ?? '').replace(/[\s?.!]+$/, '').replace(/^(what|who|where|when)['’]s\b/i, '$1 is')
  const plain = asked.replace(preamble, '').replace(preamble, '').replace(postscript, '')
  return rewordings.reduce((text, [pattern, words]) => text.replace(pattern, words), plain)
}

export function assertionOf(subject: string, predicate: string): Assertion {
  const text = `${subject} ${predicate}`.trim().replace(/\s+/g, ' ')
  // Read after a small word, a capital at the start still marks a name.
  const terms = termsOf(`so ${text}`).slice(1)
  const isSubject = ({ start }: Term) => start < subject.trim().length + 3
  return { text, terms, subject: terms.filter(isSubject), predicate: terms.filter((term) => !isSubject(term)) }
}

/** Where the subject ends in what follows "is" or "does". */
function subjectEnd(terms: Term[], verb: string): number {
  if (terms[0]?.lower === 'there') return 1
  const after = terms.findIndex(isContent) + 1
  const first = (test: (term: Term, at: number) => boolean) => {
    const found = terms.findIndex(
      (term, at) =>
        at >= after &&
        term.gap !== '-' &&
        !preposition.test(terms[at - 1]?.lower ?? '') &&
        !determiner.test(terms[at - 1]?.lower ?? '') &&
        test(term, at),
    )
    return found < 0 ? undefined : found
  }
  const isAdverb = ({ kind, lower }: Term) =>
    kind === 'negation' || /^(?:mostly|mainly|primarily|usually|ever|still|always|also)$/.test(lower)
  const lastWord = Math.max(
    after,
    terms.findLastIndex((term, at) => term.kind !== 'name' || terms[at - 1]?.kind !== 'name'),
  )
  if (copula.test(verb)) {
    const isParticiple = (term: Term, at: number) =>
      term.kind === 'word' &&
      isPast(term.lower) &&
      term.gap === '' &&
      (terms[at + 1]?.kind !== 'word' || /ly$/.test(terms[at + 1]?.lower ?? ''))
    const isDegree = (term: Term, at: number) =>
      term.kind === 'degree' &&
      (!term.rank || isPast(terms[at + 1]?.lower ?? '')) &&
      !/['’]s$/.test(terms[at - 1]?.text ?? '')
    return (
      first(
        (term, at) =>
          isAdverb(term) ||
          determiner.test(term.lower) ||
          isParticiple(term, at) ||
          isDegree(term, at) ||
          /^(?:one|considered|called)$/.test(term.lower),
      ) ??
      first((term, at) => term.kind === 'word' && /^(?:to|for)$/.test(terms[at + 1]?.lower ?? '')) ??
      first((term) => term.amount !== undefined || (preposition.test(term.lower) && term.lower !== 'of')) ??
      lastWord
    )
  }
  const isBase = ({ kind, lower }: Term) =>
    kind === 'word' && !/[^s]s$|ing$|ion$|ed$|tor$|[^vf]er$|ment$|al$|[^mn]age$/.test(lower)
  return (
    first(
      (term, at) =>
        isAdverb(term) ||
        /^(?:have|be|been)$/.test(term.lower) ||
        (/^ha/.test(verb) ? verbness(terms, at) > 0 : isBase(term) && plainVerbs.has(term.key)),
    ) ??
    first((term, at) => isBase(term) && nounVerbs.has(term.key) && terms[at + 1]?.lower !== 'of') ??
    first(
      (term, at) => term.kind === 'word' && (terms[at - 1]?.kind === 'name' || /s$/.test(terms[at - 1]?.lower ?? '')),
    ) ??
    first((_, at) => terms[at + 1]?.kind !== 'word') ??
    lastWord
  )
}

/** Undoes the word order of a question: "did the dam open" is "the dam" and "did open". */
function uninvert(text: string, [verb, ...rest]: Term[], subjectOnly = false): [subject: string, predicate: string] {
  const cut = (subjectOnly ? undefined : rest[subjectEnd(rest, verb?.lower ?? '')]?.start) ?? text.length
  // "Isn't it red?" asks whether it is red.
  const plain = (verb?.lower ?? '').replace(/^can['’]t$/, 'can').replace(/n['’]t$/, '')
  return [text.slice(rest[0]?.start, cut).trim(), `${plain} ${text.slice(cut)}`]
}

function closedQuestion(text: string, terms: Term[]): Question {
  // "In 1990, was the dam open?"
  const at = terms.findIndex(({ lower, gap }, place) => auxiliary.test(lower) && (place === 0 || gap.includes(',')))
  const cut = terms[findVerb(terms, 1)]?.start ?? text.length
  const [subject, predicate] = at < 0 ? [text.slice(0, cut), text.slice(cut)] : uninvert(text, terms.slice(at))
  const opening = at > 0 ? text.slice(0, terms[at - 1]?.end).replace(/^./, (letter) => letter.toLowerCase()) : ''
  const fill = (answer: string) =>
    assertionOf(at < 0 ? subject.replace(/^The /, 'the ') : subject, `${predicate} ${answer} ${opening}`)
  return { text, sort: [], terms: fill('').terms, fill }
}

export function readQuestion(question: string): Question {
  const text = bare(question)
  const terms = termsOf(text)
  const isFronted = (at: number) =>
    at === 0 || terms[at]?.gap.includes(',') || preposition.test(terms[at - 1]?.lower ?? '')
  const isClosed = terms.some(
    ({ lower, gap }, at) => auxiliary.test(lower) && (at === 0 || (gap.includes(',') && /^when/i.test(text))),
  )
  const at = isClosed
    ? -1
    : terms.findIndex(({ lower }, place) => asking.test(lower) && (isFronted(place) || /^what$/.test(lower)))
  const word = terms[at]
  if (!word) return closedQuestion(text, terms)

  const isAmount = word.lower === 'how' && /^(?:many|much)$/.test(terms[at + 1]?.lower ?? '')
  const from = at + (isAmount ? 2 : 1)
  const hasSort = /^(?:what|which|how)$/.test(word.lower)
  const found = hasSort ? findVerb(terms, from) : from
  const isAdverb = hasSort && found > from + 1 && /^(?:first|last|also|\w+ly)$/.test(terms[found - 1]?.lower ?? '')
  const verb = found < 0 ? Math.min(terms.length, from + 1) : found - Number(isAdverb)
  const sort = terms.slice(from, verb)
  const rest = terms.slice(verb)
  const lead = preposition.test(terms[at - 1]?.lower ?? '') ? terms[at - 1] : undefined
  const opening = text.slice(0, (lead ?? word).start).replace(/[, ]+$/, '')
  const tail = text.slice(rest[0]?.start ?? text.length)
  const [head, second] = rest
  const isDo = /^(?:do|does|did)$/.test(head?.lower ?? '')
  // In "Which dam is the largest?" the answer is the subject, and in "What is coal made of?" it is not.
  const isStranded = rest.length > 2 && (preposition.test(rest.at(-1)?.lower ?? '') || isPast(rest.at(-1)?.lower ?? ''))
  const startsPredicate =
    !second ||
    verbness(rest, 1) > 0 ||
    preposition.test(second.lower) ||
    second.kind === 'negation' ||
    second.kind === 'degree'
  const isInverted =
    auxiliary.test(head?.lower ?? '') &&
    (lead !== undefined ||
      /^(?:when|where|why)$/.test(word.lower) ||
      (word.lower === 'how' && !isAmount) ||
      (isDo && second?.kind !== 'negation') ||
      (!startsPredicate &&
        (isStranded ||
          /^(?:type|kind|sort|colou?r)$/.test(sort[0]?.lower ?? '') ||
          /^(?:can|will)$/.test(head?.lower ?? ''))))
  const joint = lead?.lower ?? (/^(?:when|where)$/.test(word.lower) ? 'in' : '')
  const fill = (answer: string) => {
    if (!head) return assertionOf(opening, `${joint} ${answer}`)
    if (!isInverted) return assertionOf(answer, `${tail} ${opening}`)
    const [subject, predicate] = uninvert(
      text,
      rest,
      copula.test(head.lower) && !rest.some(({ lower, kind }) => kind === 'word' && isPast(lower)),
    )
    return assertionOf(subject, `${predicate} ${joint} ${answer} ${opening}`)
  }
  const asks = isAmount ? `how ${terms[at + 1]?.lower}` : word.lower
  return { text, asks, sort, terms: [...terms.slice(0, at), ...rest], fill }
}
