// The parts of a sentence that tell of what was only proposed, hoped for, alleged or refused, and so is not the case.
import { findAmounts } from '@scholar-swarm/sdk'
import { suppositionsIn } from './conditions.ts'
import { lacking, wordsOf } from './words.ts'

type Scope = { start: number; end: number }

const anyOf = (words: string) => new RegExp(`\\b(?:${words.trim().replace(/\s*\n\s*/g, '|')})\\b`, 'gi')

const proposing = anyOf(String.raw`
  propos(?:e[ds]?|ing)|suggested|(?<!\b(?:the|an?) )recommend(?:s|ed)?|moved that|requested|demanded|urged|put forward|floated|sought
  (?:ask(?:s|ed|ing)|appl(?:ies|ied)|(?<!\bso-)call(?:s|ed|ing)|(?:push|press|petition|campaign)(?:ed|ing)) for|(?:considered|considering|discussed|debated) (?:\w+ing|whether)`)
const intending = anyOf(String.raw`
  would|might|could be|(?:plan|aim|hope|want|intend|seek)(?:s|e?d|ned|ning|ing)? to|(?:is|are|had|has|have) (?:\w+ly )?planned
  (?:expect|anticipate?|predict|forecast|target)(?:ed|ing)|(?:expect|anticipate|predict|forecast)s?|projected|guided to|budgeted
  on (?:course|track) (?:for|to)|in talks|(?:want|wish|intend)(?:s|e[sd])?(?= [^,;]* to )|(?:likely|poised) to`)
const alleging = anyOf(`
  (?:claim|fear|believe|think|hope|warn|argue|assume|suppose|insist|speculate|doubt)(?:s|e?d)? that|whether(?! or not)
  alleg(?:e[ds]|edly)|rumou?red|suspected|wrongly|mistakenly|incorrectly`)
const refusing = anyOf(`
  rejected|refused|denied|(?:failed|declined) to|(?:was|were) (?:declined|withdrawn)|(?:motion|proposal|amendment|resolution) was (?:defeated|lost)
  (?:turned|voted) (?:it |this |that )?down|(?:decided|voted) against|(?:did not|not to) (?:accept|approve|adopt|proceed)`)
const aNoun =
  /\b(?:(?:target|goal|projection|guidance)s? (?:of|is|was|were|are)|(?:proposal|request|motion|recommendation)s? (?:to|for|that))\b/gi
const possibly = /\b(?:could|may)\b(?! not)/g
const fallenThrough =
  /\b(?:agreed|decided|resolved|voted) to\b(?=.*\b(?:collapsed|fell through|abandoned|cancell?ed|called off)\b)/gi
const formerly = anyOf('originally|initially|at first|used to be|previously')

const asksOfIdea =
  /\b(?:propos|suggest|recommend|request|demand|ask|appl[yi]|consider|discuss|put forward|s(?:eek|ought)|petition|offer|likely|motion|would|might|could|plan(?!t)|aim|hope|want|inten[dt]|expect|anticipat|predict|forecast|project(?:ed|ion)|guid|target|goal|budgeted|estimat)/i
const asksOfRefusal = /\b(?:reject|refus|fail|den[yi]|declin|defeat|withdr|against|(?:turn|vot)\w* down)/i
const asksAhead = /\b(?:will|going to|due|next)\b|^when (?:is|are|does|do)\b/i
const asksBack = /\b(?:was|were|did|had)\b|^(?:has|have)\b|^\w+ \w+ed\b/i

/** Whether a question is about what was put forward or refused, whatever came of it. */
export const asksOfProposal = (question: string) => asksOfIdea.test(question) || asksOfRefusal.test(question)

/** Each way of not asserting a thing, and the questions that it answers all the same. */
const stances: [marks: RegExp, answers: (question: string) => boolean][] = [
  [proposing, asksOfProposal],
  [aNoun, asksOfProposal],
  [intending, (question) => asksOfIdea.test(question) || asksAhead.test(question)],
  [
    alleging,
    (question) =>
      /\b(?:claim|alleg|rumou?r|suspect|wrong|accus|say|said|fear|believ|think|hope|warn|argu|assum|suppos|insist|speculat|doubt|whether)/i.test(
        question,
      ),
  ],
  [refusing, asksOfProposal],
  [
    possibly,
    (question) =>
      !asksBack.test(question) || /\b(?:could|may|able|allow|permit)/i.test(question) || asksOfIdea.test(question),
  ],
  [fallenThrough, (question) => /\b(?:agree|decid|resolv|vot)/i.test(question)],
  [formerly, (question) => asksBack.test(question) || /\b(?:original|initial|first|previous|use)/i.test(question)],
  [
    /\bwill\b/g,
    (question) =>
      !asksBack.test(question) || asksOfIdea.test(question) || /\b(?:will|say|agree|decid|approv)/i.test(question),
  ],
]

const clauseBreak =
  /;|,? \b(?:but|whereas|although|though|while)\b|, (?:and|so|which|\p{Ll}+ing(?<!including))\b| and (?=(?:\p{Ll}+ed|is|are|was|were|has|have|had|will|now) )/gu
/** "As expected" and "more than forecast" set a fact beside what was hoped for. */
const beside = /\b(?:as|than) (?:\w+ )?$/i

const breaksIn = (sentence: string) => [...sentence.matchAll(clauseBreak)].map(({ index }) => index)
const clauseStart = (sentence: string, index: number) => breaksIn(sentence).findLast((at) => at < index) ?? 0

/** From a mark to the end of its clause. A passive with nothing to follow, as in "a loan was refused", has its subject. */
function scopeOf(sentence: string, { 0: mark, index }: RegExpExecArray, isNoun: boolean): Scope {
  const [before, after] = [sentence.slice(0, index), sentence.slice(index + mark.length)]
  // What is set off by commas ends at one.
  const isAside = isNoun || /, (?:which|who|whose) [^,]*$/.test(before)
  const comma = isAside && after.includes(', ') ? sentence.indexOf(', ', index) : sentence.length
  const isPassive = /\b(?:was|were|been)\b/.test(`${before.slice(-6)}${mark}`) && /^(?: by\b|\W*$)/.test(after)
  return {
    start: isPassive ? clauseStart(sentence, index) : index,
    end: Math.min(comma, breaksIn(sentence).find((at) => at > index) ?? sentence.length),
  }
}

/** The words after which "to do" says that it was done. */
const achieving =
  /\b(?:manag\w+|beg[aiu]n\w*|start\w+|continu\w+|went on|came|able|used|forced|had|help\w*|led|resolved|decided|voted|chose|(?:first|second|last|only|\w+est)\b[^,;]*) $/i

/** "Did it buy the yard?" is not borne out by any talk, wish or agreement "to buy the yard". */
function onlyToBeDone(sentence: string, question: string): Scope[] {
  if (!/\bdid\b|^(?:has|have)\b|^who \w+ed\b/i.test(question) || asksOfIdea.test(question)) return []
  const isAsked = (verb: string) =>
    lacking(wordsOf(verb), question.replace(/\b(?:to|the|an?|of|in|for) \p{Ll}+/gu, '')).length < wordsOf(verb).length
  return [...sentence.matchAll(/\bto (\p{Ll}+)(?<!ing|[^s]s)\b/gu)]
    .filter(({ 1: verb = '', index }) => isAsked(verb) && !achieving.test(sentence.slice(0, index)))
    .map((found) => scopeOf(sentence, found, false))
}

/** That something follows "if the rent is late" does not say whether it is. */
function onlySupposed(sentence: string, question: string): Scope[] {
  const isOfFact =
    /^(?:is|are|was|were|do|does|did|has|have)\b(?!.*\b(?:if|when|where|for|in the event|in case)\b)/i.test(question)
  return isOfFact ? suppositionsIn(sentence) : []
}

/** "Its previous rating" is not its rating, and a manager who "has since left" is not its manager. */
function bygone(sentence: string, question: string): Scope[] {
  if (asksBack.test(question) || /\b(?:previous|former|old|le(?:ft|av)|resign|retir)/i.test(question)) return []
  const earlier = [...sentence.matchAll(/\b(?:previous|former|old) (\p{L}+)/giu)]
    .filter(({ 1: noun = '' }) => lacking(wordsOf(noun), question).length < wordsOf(noun).length)
    .map((found) => scopeOf(sentence, found, true))
  const gone =
    /^who\b/i.test(question) && /\b(?:has (?:since |now )?left|resigned|retired|stepped down)\b/.exec(sentence)
  return gone ? [...earlier, { start: clauseStart(sentence, gone.index), end: gone.index }] : earlier
}

/** An estimate is the best that is known, unless its sentence goes on to another figure of that sort. */
function overtakenEstimate(sentence: string, question: string): Scope[] {
  const start = sentence.search(/\bestimat/i)
  const [first, ...later] = findAmounts(sentence).filter((amount) => amount.start > start)
  const isOvertaken = later.some(
    (next) =>
      next.unit &&
      next.unit === first?.unit &&
      /;|\b(?:but|final|actual|end)/.test(sentence.slice(first?.end, next.start)),
  )
  return start >= 0 && first && isOvertaken && !asksOfIdea.test(question) ? [{ start, end: first.end }] : []
}

/**
 * A sentence with blanks for all that it does not assert, other than what the question itself asks about.
 *
 * @example asserted('It has 8 ships and hopes to have 12.', 'How many ships has it?') // 'It has 8 ships and …'
 */
export function asserted(sentence: string, question: string): string {
  const scopes = stances.flatMap(([marks, answers]) =>
    [...(answers(question) ? [] : sentence.matchAll(marks))]
      .filter(({ index }) => !beside.test(sentence.slice(0, index)))
      .map((found) => scopeOf(sentence, found, marks === aNoun)),
  )
  return [
    ...scopes,
    ...onlyToBeDone(sentence, question),
    ...onlySupposed(sentence, question),
    ...bygone(sentence, question),
    ...overtakenEstimate(sentence, question),
  ].reduce((text, { start, end }) => text.slice(0, start) + '…'.padEnd(end - start) + text.slice(end), sentence)
}

const theIdea = '(?:it|this|that|the (?:proposal|motion|request|recommendation|idea|plan|scheme|offer|amendment|bid))'
const dismissal = new RegExp(
  String.raw`^${theIdea} (?:was (?:not (?:supported|approved|accepted|agreed|adopted|pursued|carried|taken)|rejected|refused|declined|defeated|lost|dropped|withdrawn|(?:turned|voted) down)|fell|failed|turned out to be (?:wrong|false))\b|^(?:\S+ ){1,4}(?:(?:rejected|refused|declined|(?:decided|voted) against|did not \w+|turned down) ${theIdea}(?=[.,;]| and| but)|(?:turned|voted) ${theIdea} down)`,
  'i',
)

/** Whether a sentence turns down what the one before it told of: "The board rejected the idea." */
export const isDismissal = (sentence: string) => dismissal.test(sentence)

/** Whether a sentence says that something was refused or denied. */
export const tellsOfRefusal = (sentence: string) => sentence.search(refusing) >= 0
