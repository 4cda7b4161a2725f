// Words around a statement that keep a source from asserting it.
import type { Line, Reading } from './reading.ts'
import { isContent, type Token } from './tokens.ts'

const denial = `(?:myths?|misconceptions?|false(?:ly|hood)?|untrue|wrong(?:ly)?|incorrect(?:ly)?|mistaken(?:ly)?|erroneous(?:ly)?|hoax|unfounded|baseless|unproven|debunked|disproved|disproven|refuted?|discredited|retracted)`
const doubt = String.raw`(?:den(?:y|ies|ied)|doubts?|doubtful|unlikely|unclear|rumou?r(?:s|ed)?|alleg(?:es?|ed|ations?)|disputed?|reject(?:s|ed)?|fail(?:s|ed)? to|little evidence|once (?:thought|believed)|not|no|never|nobody|none|neither|nothing|cannot|\w+n['’]t)`

/** Words before a statement that keep the sentence from asserting it. Each must reach the statement without a break. */
const governing = [
  /\b(?:\w+ly )?(?:claim(?:s|ed)?|argue[sd]?|assert(?:s|ed)?|insist(?:s|ed)?|contend(?:s|ed)?|speculate[sd]?|fear(?:s|ed)?|hope[sd]?) that\W*$/i,
  /\bcontrary to [^,;.]{0,50} that\W*$|\b(?:falsely|wrongly|mistakenly) \w+ $|(?:\bnot|n['’]t) (?:confirm|show|prove|mean|say|think|believe) $/i,
  new RegExp(
    String.raw`\b(?:${denial}|${doubt})\b(?! only)(?:(?!\b(?:but|and|doubt|surpris\w+|secret|question|coincidence)\b)[^,;:.]){0,70}\b(?:that|whether)\W*$`,
    'i',
  ),
  new RegExp(String.raw`\b${denial}(?: \w+)?\s*[:—–]\W*$`, 'i'),
  /\b(?:if|unless|whether|suppose|supposing|imagine|assuming|not|no|never|neither|nor|none of|few|hardly any|den(?:y|ies|ied)|no (?:evidence|proof|sign|study|studies) \w+)\s+(?:the |an? )?["“]?$/i,
  /\b(?:stimmt nicht|falsch|Mythos|faux|falso|mito|mythe)\b[^.;]{0,30}\b(?:dass|que|che)\W*$/i,
]
const harmless =
  /\b(?:no|little|without) (?:doubt|question|surprise|secret|wonder)\b|\bnot (?:only|surprising)\b|\b(?:cannot|can't) be denied\b|\bno one (?:doubts|denies)\b/i

/** Words after a statement that take it back or make it conditional. */
const retracting = [
  new RegExp(
    String.raw`^\W*(?:\w+ ){0,2}(?:is|are|was|were|has been|have been|proved|turned out to be) (?:\w+ ){0,2}(?:${denial}|not true)\b`,
    'i',
  ),
  new RegExp(
    String.raw`^\W*(?:but|which|though|although|yet|a claim)\b[^.;]{0,50}\b(?:${denial}|not true|not the case|no evidence|(?:does|do|did|is|are|was) not\W*$)`,
    'i',
  ),
  /^\W*(?:only (?:if|when|in|for|under|at|with)|unless|except)\b/i,
]
const rebuttal = new RegExp(
  String.raw`^(?:but |however, )?(?:(?:this|that|it)(?: (?:claim|belief|idea|statement|story))? (?:is|was|has been) (?:\w+ ){0,2}(?:${denial}|not true|not the case)(?:\W*$|[,;:])|(?:false|wrong|not true)[.!]$)`,
  'i',
)
const introduction = /^\W*(?:\w+ ){0,4}(?:myths?|misconceptions?|false (?:claims?|statements?))(?: \S+){0,3}:\W*$/i

const excerpt = (text: string) => `“${text.replace(/^[\s,;:"“”]+|[\s,;:"“”.]+$/g, '')}”`

/** Why the part of a sentence that a claim uses does not say, within its sentence, what it says alone. */
export function cutShort(claim: Line, line: Line): string | undefined {
  const shared = claim.tokens.filter((token) => isContent(token) && line.keys.has(token.key))
  const first = line.tokens.findIndex(({ key }) => key === shared[0]?.key)
  const last = line.tokens.findLast(({ key }) => key === shared.at(-1)?.key)
  const isKept = new RegExp(
    String.raw`\b(?:${denial}|${doubt}|if|unless|whether|only|except|few|according|sa(?:ys?|id)|claim\w*|argu\w+|believ\w+|view)\b`,
    'i',
  ).test(claim.text)
  // The words that were taken may begin with some small ones.
  const isStart = ({ start }: Token, at: number, lead: Token[]) =>
    !harmless.test(line.text.slice(0, start)) && lead.slice(at, -1).every(({ kind }) => kind === 'stop')
  const starts = line.tokens
    .slice(0, first + 1)
    .slice(-4)
    .filter(isStart)
  const [before] = starts.flatMap(({ start }) =>
    governing.flatMap((each) => each.exec(line.text.slice(0, start))?.[0] ?? []),
  )
  if (before && (!isKept || line.text.includes(claim.text.slice(1, -1))))
    return `The source puts ${excerpt(before)} before these words, which the claim leaves out.`
  const [after] = retracting.flatMap((each) => (last && each.exec(line.text.slice(last.end))?.[0]) || [])
  return after && !isKept ? `The source goes on with ${excerpt(after)}, which the claim leaves out.` : undefined
}

/** Why a sentence is not the source's own word, going by the sentences around it. */
export function disowned(claim: Line, line: Line, { lines }: Reading): string | undefined {
  if (new RegExp(`\\b(?:${denial}|not true)\\b`, 'i').test(claim.text)) return undefined
  const at = lines.indexOf(line)
  const [before = '', after = ''] = [lines[at - 1]?.text, lines[at + 1]?.text]
  if (introduction.test(before)) return `The source lists this under ${excerpt(before)}.`
  const found = rebuttal.exec(after)?.[0]
  return found && `The source goes on to say ${excerpt(found)}.`
}
