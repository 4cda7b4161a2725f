// A question turned into the statement that its answer would make, so that evidence can be tested against it. The
// entailment model forgives rough grammar, so only the order of the words is mended.
import { isStopWord } from '../text/terms.ts'

const auxiliary = 'is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|may|must'
const preposition = 'in|on|at|by|for|from|to|of|with|until|since|during|into|about|as|after|before'
const opensWithAuxiliary = new RegExp(`^(${auxiliary}) (.+)$`, 'i')
const participle =
  /^(?:\p{Ll}{2,}ed|born|built|made|known|held|found|paid|sold|set|written|given|taken|shown|seen|due|done|won|shot|led)$/u

/** A question without its mark, and without an opening such as "Is it true that". */
const bare = (question: string) => question.replace(/[\s?.？]+$/, '').replace(/\b(what|who)['’]s\b/i, '$1 is')

/** Puts an auxiliary back behind its subject. `rest` is all that followed it. */
function uninvert(verb: string, rest: string, endsInPredicate: boolean): string {
  if (/^(?:do|does|did)$/i.test(verb)) return rest
  const words = rest.split(' ')
  const opensPredicate = (word: string, at: number) => {
    const before = words[at - 1] ?? 'the'
    if (isStopWord(before.toLowerCase()) && !/^(?:it|they|there|we)$/i.test(before)) return false
    const isLast = at === words.length - 1 || isStopWord(words[at + 1] ?? '')
    const isLead = /^(?:an?|the|not|more|less|in|at|on|from|\p{Ll}+ly|be)$/u.test(word) || words[at + 1] === 'than'
    return (participle.test(word) && isLast) || (endsInPredicate && isLead)
  }
  const be = words.findIndex((word) => /^be(?:en)?$/.test(word))
  const found = be >= 0 ? be : words.findIndex(opensPredicate)
  const afterName = words.findIndex(
    (word, at) => /^\p{Ll}/u.test(word) && !isStopWord(word) && /^\p{Lu}[^']*$/u.test(words[at - 1] ?? ''),
  )
  const isModal = !/^(?:is|are|was|were)$/i.test(verb)
  // The statement is still understood without it, but not with it in the wrong place.
  if (/^will$/i.test(verb) && found < 0 && afterName < 0) return rest
  const beforeJoint = words.findIndex((word, at) => at > 1 && new RegExp(`^(?!of)(?:${preposition})$`).test(word)) - 1
  const guesses = endsInPredicate || isModal ? [isModal ? afterName : 0, beforeJoint, words.length - 1] : []
  const isBeforeVerb = /^(?:can|could|will|would|should|may|must)$/i.test(verb) && afterName > 0 && afterName < found
  const at = [isBeforeVerb ? afterName : found, ...guesses].find((place) => place > 0) ?? words.length
  const isAfterAdverb = /\p{Ll}ly$/u.test(words[at - 1] ?? '') && at > 1
  return words.toSpliced(isAfterAdverb ? at - 1 : at, 0, verb.toLowerCase()).join(' ')
}

/** The statement that a yes would make, or `undefined` for any other kind of question. */
export function assertionOf(question: string): string | undefined {
  const [, lead = '', main = ''] =
    new RegExp(`^((?:(?:${preposition}) [^,]+, )?)(.*)$`, 'is').exec(bare(question)) ?? []
  const [, verb, rest] = opensWithAuxiliary.exec(main) ?? []
  if (!verb || !rest || /\b(?:what|how many|how much)\b/i.test(rest)) return undefined
  return `${lead}${/^it (?:true|correct|the case) that (.+)/i.exec(rest)?.[1] ?? uninvert(verb, rest, true)}.`
}

const asking = '(?:what|which|whose|whom?|when|where|why|how)'
const fronted = new RegExp(
  String.raw`^((?:.*?[,:] )??)(?:(${preposition}) )?(${asking})\b((?: [^\s,]+){0,7}?) (${auxiliary}) (.+)$`,
  'is',
)
const adverbs: Record<string, string> = { when: 'in', where: 'in', why: 'because of', how: 'by' }

/** The noun that "how many" counts, or that "what" and "which" want one of. */
export function soughtBy(question: string): string {
  const described = /^[Ww]h(?:at|o) (?:is|was) the (\p{Ll}+) (?:(?:that|where|who|which)\b|\p{Lu})/u.exec(question)?.[1]
  if (described && !/ of /.test(question.slice(0, question.indexOf(described) + described.length + 4))) return described
  const [, phrase = ''] =
    /\b(?:how (?:many|much)|which|what)((?: (?:(?:kind|type|sort) of )?[\p{L}-]+){0,3})/iu.exec(question) ?? []
  const words = phrase.trim().split(' ')
  const end = words.findIndex((word) => isStopWord(word.toLowerCase()))
  return words.slice(0, end < 0 ? undefined : end).join(' ')
}

/** Puts an answer where the word of asking stands, for a question whose words are in a statement's order already. */
function inPlace(plain: string, answer: string): string {
  const lastAsking = new RegExp(String.raw`^${asking}\b|\b${asking}\b(?!.*\b${asking}\b)`, 'i')
  const last = /\bwhat\b|\bhow (?:many|much)\b/i.exec(plain) ?? lastAsking.exec(plain)
  if (!last) return `${plain}: ${answer}.`
  const after = plain.slice(last.index + last[0].length)
  const isDeterminer = /^wh(?:at|ich)$/i.test(last[0]) && soughtBy(plain.slice(last.index)) !== ''
  const isFinal = after.trim().split(' ').length <= 3 && last.index > 0
  const rest = !isDeterminer ? after : isFinal ? '' : after.replace(/^ \S+/, '')
  return `${plain.slice(0, last.index)}${`${adverbs[last[0].toLowerCase()] ?? ''} ${answer}${rest}`.trim()}.`
}

/**
 * @example restate('When did the dam open?', '1974') // 'the dam open in 1974.'
 * @example restate('Who built it?', 'Ada Lin') // 'Ada Lin built it.'
 */
export function restate(question: string, answer: string, itsPreposition?: string): string {
  const plain = bare(question)
  const [, lead, before, word = '', noun = '', verb, rest] = fronted.exec(plain) ?? []
  // In "Who built the dam that was opened…" the auxiliary belongs to another clause.
  const isOthers =
    (/^who/i.test(word) && noun) || /\b(?:that|who|which|when|where|the)\b/.test(noun.replace(/ of the /, ' '))
  if (!verb || !rest || isOthers) return inPlace(plain, answer)
  const thing =
    /^ (?:many|much)(.*)/.exec(noun)?.[1] ??
    (/^ (?:long|tall|high|wide|deep|old|full|thick|heavy)$/.test(noun) && !/^d/i.test(verb) ? noun : '')
  const isSaid = answer.toLowerCase().includes(thing.trim().split(' ')[0]?.toLowerCase() ?? '')
  const counted = answer + (isSaid ? thing.replace(/^ \S+/, '') : thing)
  const usual = /^ (?:year|day|month|date|decade|century)$/.test(noun) ? 'in' : noun ? '' : adverbs[word.toLowerCase()]
  const joint = before ?? (usual === 'in' ? (itsPreposition ?? usual) : usual)
  const [first = ''] = rest.split(' ')
  const goesOn =
    participle.test(first) ||
    /^(?:not|be|been|an?|in|on|at|\p{Ll}+ly)$/u.test(first) ||
    (/^ha/i.test(verb) && noun) ||
    (/^who$/i.test(word) &&
      /^(?:will|can|must|may|should)$/i.test(verb) &&
      /^\p{Ll}/u.test(first) &&
      !isStopWord(first) &&
      !rest.includes(' be '))
  if (!joint && !/^(?:do|does|did)$/i.test(verb) && goesOn) return `${lead}${counted} ${verb} ${rest}.`
  const said = new RegExp(`^(?:(?:${preposition}|because) |wh|how)`, 'i').test(answer) ? '' : joint
  return `${lead}${[uninvert(verb, rest, false), said, counted].filter(Boolean).join(' ')}.`
}

/** What a question about why, when or where takes for granted. */
export function premiseOf(question: string): string | undefined {
  const rest = /^(?:why|when|where|how) (.+)/i.exec(question)?.[1]
  const isEvent =
    rest && (/^did /i.test(rest) || rest.split(/[ ?]/).some((word) => participle.test(word)) || /^why/i.test(question))
  return isEvent ? assertionOf(rest) : undefined
}

/** The sort of thing that would answer. */
export function expectedBy(question: string): 'number' | 'date' | 'reason' | 'name' | 'thing' {
  if (/^(?:why|how (?:do|does|did|is|are|was|were|can))\b|^what (?:does|do) .* mean\W*$/i.test(question))
    return 'reason'
  if (
    /\bhow (?:many|much|\w+(?<!ly|well|ous|ive|ant|ful|ble) (?:is|are|was|were|do|does|did|can|will|must|has|have)\b|long|often|soon|quickly must)|\bwhat (?:percent|share)/i.test(
      question,
    )
  )
    return 'number'
  if (/(?:^|, |\b(?:until|since) )when\b|\b(?:what|which) (?:year|date|day|month|decade|century)\b/i.test(question))
    return 'date'
  return /(?:^|, )(?:who|where)\b/i.test(question) ? 'name' : 'thing'
}
