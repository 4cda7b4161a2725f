import type { Passage } from '@scholar-swarm/sdk'
import { concepts } from '../text/concepts.ts'
import { bareTitle } from '../text/names.ts'
import { isStopWord, shareIn } from '../text/terms.ts'
import { capitalise } from '../text/wording.ts'

const connective =
  /^(?:(?:However|Also|Moreover|Furthermore|Additionally|In addition|Therefore|Thus|Hence|Consequently|As a result|Nevertheless|Nonetheless|Meanwhile|Similarly|Likewise|Conversely|On the contrary|In contrast|By contrast|On the other hand|For example|For instance|In fact|Indeed|Alternatively|Notably|Finally|Overall|In particular|Specifically|Still|Instead|Further|First|Second|Third|Accordingly|In general|In other words|At the same time|Even so|That said),|(?:However(?! (?:much|many|\w+ly|the|it)\b)|But|And|Yet|Thus|Therefore|Hence),?) (?=\S)/

/** Takes away the words that tie a sentence to the one before it: "However, ..." */
export function dropConnective(sentence: string): string {
  const rest = sentence
    .replace(connective, '')
    .replace(/^([^,;]{3,60}), (?:however|on the other hand|for example), /, '$1 ')
  return rest === sentence ? sentence : capitalise(rest)
}

const verb =
  '(?:is|are|was|were|has|have|had|can|may|will|must|uses?|works?|consists?|provides?|produces?|stores?|requires?)'
const subjectAndVerb = new RegExp(
  String.raw`^((?:[^\s,:;()]+ ){1,6}?)(?:\([^)]*\) |, [^,]+, )?(?:also |often |usually )?${verb} `,
  'u',
)

/**
 * What a following "it" or "she" would stand for, if that is safe to say: the sentence's subject, when that is also
 * what the title or a heading names.
 */
export function subjectOf(sentence: string, { source, heading = '' }: Passage): string | undefined {
  const title = bareTitle(source.title).split(', ')[0] ?? ''
  const beforeVerb = sentence.split(/ (?:is|was|are|were) | \(|,/, 1)[0] ?? ''
  const isName = /^\P{Ll}\S*(?: (?:\P{Ll}\S*|of|the|de|and|an?|in|for))*$/u.test(beforeVerb) && beforeVerb.length < 60
  if (isName && beforeVerb !== sentence && shareIn(concepts(title), concepts(beforeVerb)) >= 0.5) {
    if (sentence.startsWith(`${title} `)) return title
    return beforeVerb.startsWith('The ') || !title.includes(' ') ? beforeVerb : title
  }
  const subject = subjectAndVerb.exec(sentence)?.[1]?.trim()
  if (!subject || /\b(?:of|in|that|which|when|if|while|there|and|some|most|many)\b/i.test(subject)) return undefined
  return shareIn(concepts(subject), concepts(`${title} ${heading}`)) >= 0.5 ? subject : undefined
}

const emptyIt = /^It (?:\w+ ){1,4}(?:that|to|whether) /
const isPlural = (subject: string) => /[^su'’]s$/.test(subject)

/** Puts the subject in place of a sentence's opening pronoun, if the two agree. */
export function resolvePronoun(sentence: string, subject: string | undefined): string | undefined {
  const [opening, pronoun] = /^(It|Its|They|Their|He|His|She|Her) /.exec(sentence) ?? []
  if (!opening || !pronoun || !subject || emptyIt.test(sentence)) return undefined
  const personal = /^(?:He|His|She|Her)$/.test(pronoun)
  const agrees = personal
    ? /^(?!The )\p{Lu}\S*(?: \p{Lu}\S*)+$/u.test(subject)
    : isPlural(subject) === /^(?:They|Their)$/.test(pronoun)
  if (!agrees) return undefined
  const owner = /^(?:Its|Their|His|Her)$/.test(pronoun) ? (subject.endsWith('s') ? "'" : "'s") : ''
  return `${subject}${owner} ${sentence.slice(opening.length)}`
}

/** Whether a sentence starts with a word that needs the sentence before it. */
export function opensWithPronoun(sentence: string): boolean {
  return /^(?:It|Its|They|Their|Them|He|His|She|Her|This|These|That|Those|Such)\b/.test(sentence)
}

const leaning = [
  /^(?:In the (?:first|second|third) (?:method|case|approach)|Despite that|According to (?:another|the same)|Another|Firstly|Secondly|Thirdly|Lastly|Others?|Both|Either|Neither|Here|Then|Later|So|Otherwise|Each of|Some of these|One such|An example|Examples|Doing so|As such|Since then|A similar|Similar|Today it)\b/,
  /^(?:Some|Most|Many|All|None|Each|One) (?:is|are|was|were|have|has|can|may|of them)\b/,
  // A pronoun that comes before the main clause has had a subject.
  /^(?:In|On|At|By|After|Before|During|Since|From|As|For|With|Until|Despite|Today|Currently)\b[^,]{0,60}, (?:it|its|they|their|he|his|she|her|this|these)\b/,
  /^(?:\S+ ){1,2}(?:it|its|they|their|he|his|she|her|them)\b/,
  /^(?:(?!(?:and|but|because|that|when|as|if|makes?|made|is|are|has|have) )[^\s,]+ ){3,5}(?:it|them)\b/,
  /\b(?:the (?:former|latter|above|following|same (?:year|study|report|time|period))|(?:that|this) (?:year|time|reason|case|way|purpose)|(?:see|shown|listed|described|mentioned) (?:above|below)|as follows|aforementioned|(?:found|had|has|have) similar|(?:is|are|was|were) (?:therefore|thus))\b/i,
  // "The plant", with nothing to say which.
  /^(?:In \d+, t|T)he (?:(?:first|second|third|other|new|resulting) )?[a-z-]+(?:'s [a-z]+)? (?:also |then |now )?(?:is|are|was|were|has|have|had|can|may|will|would|[a-z]+ed)\b/,
  /^The (?:\w+ )?(?:plant|system|project|company|study|report|process|method|approach|technology|facility|program|programme|law|authors|researchers|city|town|country|film|book|author|song|album|band|group|team|school|device|idea|result|term)s?\b(?! (?:of|that|for|")\b)/,
]

/** With no word of its title or heading, a sentence that opens like this goes on from another. */
const definite = /^(?:The|Each) (?:[a-z-]+ ){1,3}(?:is|are|was|were|has|have|can|will) /
const demonstrative =
  /\b(?:this|these|those(?! (?:who|that|which|of|with|in|from|for)\b)|such(?! as| that| \w+ as)) (?:an? )?([\w-]+(?: [\w-]+)?)/g

/** "These modules" needs modules earlier in its sentence, and "this is" a whole clause. */
function pointsOutside(sentence: string): boolean {
  return [...sentence.matchAll(demonstrative)].some(({ 1: noun = '', index }) => {
    const before = sentence.slice(0, index)
    const isBare = isStopWord(noun.split(' ')[0] ?? '')
    return isBare ? before.split(' ').length < 9 : concepts(noun).isDisjointFrom(concepts(before))
  })
}

/** Whether a sentence points at something that is not in it. */
export function leansBack(sentence: string, { source, heading = '' }: Passage): boolean {
  const isUnmoored =
    definite.test(sentence) && concepts(sentence).isDisjointFrom(concepts(`${source.title} ${heading}`))
  const isLeaning = leaning.some((pattern) => pattern.test(sentence))
  return opensWithPronoun(sentence) || isUnmoored || isLeaning || pointsOutside(sentence)
}

const standIn = /^(?:It|He|She|The (\p{Ll}+)) (?=is|was|has|had|\p{Ll}+(?:ed|s)\b)/u
const openingName =
  /^(?:The )?\p{Lu}\S*(?: \p{Lu}\S*)+(?<!,)(?: \p{Ll}+(?<!s|ed)(?= (?:is|was|has|had|\p{Ll}+(?:s|ed)) ))?|^\p{Lu}\p{L}+(?= (?:is|was) )/u

/** A sentence with its opening "it" or "the bridge" replaced by the name that opens the nearest of the sentences `before` it. */
export function withSubjectNamed(sentence: string, before: readonly string[]): string {
  const [opening, noun = ''] = standIn.exec(sentence) ?? []
  const [name] = openingName.exec(before.findLast((each) => !standIn.test(each)) ?? '') ?? []
  const fits =
    name?.toLowerCase().includes(noun) && !isStopWord(name.replace(/^The /, '').split(' ')[0]?.toLowerCase() ?? '')
  return opening && fits && !emptyIt.test(sentence) ? `${name} ${sentence.slice(opening.length)}` : sentence
}
