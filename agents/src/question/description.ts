import { findNames } from '../text/names.ts'
import type { Span } from '../text/sentences.ts'

const noun = String.raw`(?:(?!(?:the|of|that|which|who|where|in|by|is|was) )[\p{L}-]+,? ){1,7}?`
const relative = '(?:(?:in|at|for|on|to|from) which|that|which|who|whom|whose|where|of|by)'
/** "The city where", or with the "that" left out, "the city Ada Lin is from". */
const head = new RegExp(
  String.raw`\b(?:[Tt]he|an?|this) (?:${noun}${relative} |\p{Ll}+ (?=(?:\p{Lu}\S* )+(?:is|was) ))`,
  'gu',
)
/** "In The Tempest, who ...?" has the look of a description and is none. */
const titleOnly = /^The (?:\p{Lu}\S* )+\S+ $/u
/** What ties one name to the next within a description: "played Ada in Big Sky". */
const onward = /^["”]? (?:[a-z]+ )?(?:in|on|of|from|for|with|at) (?:the )?["“]?$/
const tail =
  /^["”,]*(?: (?:is|was) (?:from|in|on)\b| can be [a-z]+|(?: (?!is |was )[a-z]+){0,2} (?:is|was|are|were) (?:an? )?[a-z]+(?: (?:of|in|from|to|for|on)(?=\W*$| (?:is|was)\b))?)?/
const opening = /^(?:\w+ )?(?:what|who|which|when|where)(?: is| was| are| were|'s) (?:the name of )?$/i

/**
 * The words by which a question describes something that it does not name: "the spouse of Ada Lin" in "When was the
 * spouse of Ada Lin born?" Where descriptions nest, this is the innermost, which has to be looked up first.
 */
export function findDescription(question: string): Span | undefined {
  // "Ada Lin's mother's spouse"
  const owned = /(?:\p{Lu}\S* )*\p{Lu}\S*['’]s \p{Ll}+(?=['’]s )/u.exec(question)
  if (owned) return { text: owned[0], start: owned.index, end: owned.index + owned[0].length }
  const names = findNames(question)
  const heads = [...question.matchAll(head)].filter(
    ({ 0: opener, index }) =>
      !titleOnly.test(opener) &&
      !names.some(({ start, end }) => start < index + opener.length && end > index + opener.length),
  )
  // In "the film that has a score by Ada Lin" it is the film that is sought.
  const definite = heads.filter(([opener]) => !/^an? /.test(opener))
  for (const { 0: opener, index: start } of (definite.length > 0 ? definite : heads).reverse()) {
    const [first, ...later] = names.filter((each) => each.start >= start + opener.length)
    if (!first || opener === 'the name of ') continue
    const isClause = !/ (?:of|by) $/.test(opener)
    const last = later.reduce(
      (name, next) => (isClause && onward.test(question.slice(name.end, next.start)) ? next : name),
      first,
    )
    const isSubject = opening.test(question.slice(0, question.search(head)))
    const final = question.replace(/\W+$/, '').length
    // In "Who is the sister of the actor who ...?" no verb of the question's own is left to end the clause.
    const runsOn =
      isClause &&
      isSubject &&
      /^who|^what is/i.test(question) &&
      !/ (?:is|was) .* (?:is|was) /.test(question.slice(start))
    const end = runsOn ? final : last.end + (tail.exec(question.slice(last.end))?.[0].length ?? 0)
    // "Who is the spouse of Ada Lin?" describes nothing but its own answer.
    if (
      opening.test(question.slice(0, start)) &&
      !question.slice(end, final).trim().includes(' ') &&
      !/ (?:born|\w+ed)\W*$/.test(question.slice(end))
    )
      return undefined
    if (/\bwhat\b|\bof which \p{Ll}+ (?:is|was)\b/u.test(question.slice(start, end))) continue
    return { text: question.slice(start, end).replace(/,$/, ''), start, end }
  }
  return undefined
}
