import { type Quantity, quantitiesIn } from '../text/quantities.ts'
import type { Span } from '../text/sentences.ts'
import { contentWords, isStopWord, stem, words } from '../text/terms.ts'
import { clip } from '../text/wording.ts'

export type Token = Span & {
  /** The same for forms of one word, and for ways of writing one figure. */
  key: string
  kind: 'figure' | 'date' | 'name' | 'negation' | 'word' | 'stop'
  figure?: Quantity
}

const unspaced = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}'
const piece = new RegExp(
  String.raw`[${unspaced}]|\p{Lu}(?:\.\p{Lu}(?!\p{L}))+\.?|(?<!\d)\p{L}(?:(?![${unspaced}])[\p{L}\p{M}\p{N}\u00ad]|-(?=\d))*(?:['’][ts]\b)?`,
  'gu',
)
const date =
  /^(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|(?:Nov|Dec)(?:ember)?|\w+day)$/
const englishNegation = /^(?:not|no|never|none|nor|neither|nobody|nothing|nowhere|cannot|without|non|\p{L}+n['’]t)$/iu
const otherNegation =
  /^(?:not|no|never|nicht|kein\p{L}{0,2}|nie|niemals|ohne|pas|jamais|aucune?|sans|nunca|sin|non|mai|senza|não|sem|niet|geen|nooit|inte|ikke|не|нет|ни|никогда|без|لا|لم|لن|ليس|[不没沒未无無非])$/iu

/** Cuts a sentence into words and figures, and says what kind each is. */
export function tokenize(text: string, english: boolean): Token[] {
  const figures = quantitiesIn(text, english ? 'en' : 'und').map((figure): Token => {
    const start = figure.start - figure.lead.length
    const end = figure.end + (/^(?:s|\w\w[- ]century)\b/.exec(text.slice(figure.end))?.[0].length ?? 0)
    return { text: text.slice(start, end), start, end, key: `#${figure.value}`, kind: 'figure', figure }
  })
  const content = new Set(english ? [] : contentWords(text))
  const others = [...text.matchAll(piece)].flatMap(({ 0: word, index: start }): Token[] => {
    const end = start + word.length
    if (figures.some((figure) => figure.start < end && start < figure.end)) return []
    const plain = words(word.replace(/['’]s$|[.\u00ad]/g, '')).join('') || word
    const as = (kind: Token['kind'], key = stem(plain)) => [{ text: word, start, end, kind, key }]
    const opens = start === 0 || /(?:[:!?|"“(]|\P{Lu}\.)\s*$/u.test(text.slice(Math.max(0, start - 3), start))
    const isAcronym = /^\p{Lu}\.?[\p{Lu}\d]/u.test(word)
    const isName = /^\p{Lu}/u.test(word) && (!opens || isAcronym || /^ \p{Lu}/u.test(text.slice(end, end + 2)))
    const isIdiom = /^not (?:only|just|until)\b|^no\. ?\d/i.test(text.slice(start, end + 7))
    if (english && date.test(word)) return as('date', plain.slice(0, 3))
    if ((english ? englishNegation : otherNegation).test(word) && (opens || !isName) && !isIdiom)
      return as('negation', 'not')
    const isStop = english ? isStopWord(plain) : /^[\p{sc=Latin}\p{sc=Cyrillic}]/u.test(plain) && !content.has(plain)
    return as(isStop && !isAcronym ? 'stop' : isName ? 'name' : 'word')
  })
  return [...figures, ...others].sort((a, b) => a.start - b.start)
}

export const isContent = ({ kind }: Token) => kind !== 'stop' && kind !== 'negation'
export const isNegation = ({ kind }: Token) => kind === 'negation'

/** The words that some tokens of a text cover, in quotation marks, for a reason. */
export const cite = (text: string, tokens: readonly Token[]) =>
  `“${clip(text.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0).replace(/\s+/g, ' '), 80)}”`

/** Whether a figure in a source bears out a claimed one: the same, converted, or rounded and said to be. */
function bearsOut(stated: Quantity, claimed: Quantity): boolean {
  const isAlike = stated.dimension === claimed.dimension
  if (stated.dimension && claimed.dimension && !isAlike) return false
  if (new Set([stated.bound, claimed.bound]).isSupersetOf(new Set(['above', 'below']))) return false
  const gap = isAlike ? stated.size - claimed.size : stated.value - claimed.value
  const size = Math.abs(claimed.size)
  if (Math.abs(gap) <= size * 1e-9) return true
  if (isAlike && claimed.dimension === 'share' && (stated.isVague || claimed.isVague))
    return Math.abs(gap) <= (claimed.bound ? 4 : 1)
  // 258 is "over 100". A figure of quite another size is about something else.
  if (isAlike && !stated.bound && claimed.bound && claimed.bound !== 'about')
    return claimed.bound === 'above' ? gap > 0 && gap < 2 * size : gap < 0 && -gap < size / 1.5
  // A year is never a rounded other year, and nothing rounds to a finer figure.
  const isYear = !claimed.bound && /^(?:1\d|20)\d\d$/.test(claimed.text)
  if (!isAlike || isYear || stated.slack >= claimed.slack) return false
  const isSaidRounded = claimed.bound || claimed.slack >= 500 || !Number.isInteger(stated.value)
  return Boolean(isSaidRounded) && Math.abs(gap) <= Math.min(claimed.slack, size / (claimed.bound ? 10 : 25))
}

/** Whether a word of a source can be what a word of a claim was taken from. */
export function matches(stated: Token, claimed: Token): boolean {
  const years = /0s$/.test(claimed.text) ? 10 : /century$/.test(claimed.text) ? 100 : 0
  const from = years === 100 ? 100 * (claimed.figure?.value ?? 0) - 100 : (claimed.figure?.value ?? 0)
  if (stated.figure && stated.figure.value >= from && stated.figure.value < from + years) return true
  if (stated.figure && claimed.figure) return bearsOut(stated.figure, claimed.figure)
  if (stated.key === claimed.key) return true
  // An initial, or a short form such as "Dan" for "Daniel".
  const [short = '', long = ''] = [stated.key, claimed.key].sort((a, b) => a.length - b.length)
  return claimed.kind === 'name' && stated.kind === 'name' && short.length !== 2 && long.startsWith(short)
}
