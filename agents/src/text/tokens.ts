import { type Figure, readFigure } from './figures.ts'
import { contentWords, isStopWord, stem, words } from './terms.ts'

export type Token = {
  /** As written, between the two offsets. */
  text: string
  start: number
  end: number
  /** The same for forms of one word, and for ways of writing one figure. */
  key: string
  kind: 'figure' | 'date' | 'name' | 'negation' | 'word' | 'stop'
  figure?: Figure
}

const unspaced = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}'
const piece = new RegExp(
  [
    String.raw`(?:(?<=^|[\s(])(?<![\d%]\s)[-−–])?\d+(?:[.,]\d+|[\u00a0\u2009\u202f]\d{3}(?!\d)| 000(?!\d))*(?:(?:st|nd|rd|th|s)\b)?`,
    `[${unspaced}]`,
    String.raw`\p{Lu}(?:\.\p{Lu}(?!\p{L}))+\.?`,
    String.raw`(?:[OD]['’](?=\p{Lu}))?(?:(?![${unspaced}])[\p{L}\p{M}\u00ad])+(?:['’](?:t|s)\b)?`,
    String.raw`°\s?[CF]\b|[%$€£¥¢<>≤≥~≈]|\p{No}`,
  ].join('|'),
  'gu',
)

const tableScale = /\([^()]*\b(?:(m|mn|millions?)|(bn|billions?)|k|thousands?)\b[^()]*\):? ?$/i
const aliases = new Map([
  ['britain', 'uk'],
  ['usa', 'us'],
  ['america', 'us'],
])

const months = 'january february march april may june july august september october november december'.split(' ')
const weekday = /^(?:mon|tues|wednes|thurs|fri|satur|sun)days?$/
const englishNegation = /^(?:not|no|never|none|nor|neither|nobody|nothing|nowhere|cannot|without|non|\p{L}+n['’]t)$/u
const otherNegation =
  /^(?:not|no|never|nicht|kein\p{L}{0,2}|nie|niemals|ohne|pas|jamais|aucune?|sans|nunca|sin|non|mai|senza|não|sem|niet|geen|nooit|inte|ikke|не|нет|ни|никогда|без|لا|لم|لن|ليس|[不没沒未无無非])$/u
function monthOf(word: string, neighbours: string): number {
  if (!/^\p{Lu}/u.test(word)) return -1
  const lower = word.toLowerCase()
  const dated = /\d/.test(neighbours)
  if (lower === 'may' && !dated && !/^(?:in|of|since|until|by) /i.test(neighbours)) return -1
  return months.findIndex(
    (month) => month === lower || (dated && lower.length >= 3 && lower.length <= 4 && month.startsWith(lower)),
  )
}

/** Cuts a sentence into words and figures, and says what kind each is. */
export function tokenize(text: string, english: boolean): Token[] {
  const matches = [...text.matchAll(piece)]
  const pieces = matches.map(([match]) => (/[₀-₉]/.test(match) ? match.normalize('NFKC') : match.replace(/^°\s/, '°')))
  const content = english ? undefined : new Set(contentWords(text))
  const tokens: Token[] = []
  let taken = 0

  for (const [at, { 0: word, index: start }] of matches.entries()) {
    if (at < taken) continue
    const read = readFigure(pieces, at, english)
    taken = at + (read?.length ?? 1)
    const last = matches[taken - 1]
    const end = last ? last.index + last[0].length : start
    const push = (kind: Token['kind'], key: string) =>
      tokens.push({ text: text.slice(start, end), start, end, key, kind, figure: read?.figure })
    if (read) {
      // A table may give the scale in its heading, as in "Revenue (EUR m): 12.5".
      const scale = tableScale.exec(text.slice(Math.max(0, start - 40), start))
      if (scale) read.figure.values.push((read.figure.values[0] ?? 0) * (scale[1] ? 1e6 : scale[2] ? 1e9 : 1e3))
      push('figure', `#${read.figure.values[0]?.toPrecision(12)}`)
      continue
    }

    const lower = word.toLowerCase()
    const next = pieces[at + 1] ?? ''
    const plain = words(word.replace(/['’]s$|[.\u00ad]/g, '')).join('') || word
    const month = english ? monthOf(word, `${pieces[at - 1]} ${next}`) : -1
    const opens = at === 0 || /[:.!?|"“(]\s*$/.test(text.slice(Math.max(0, start - 3), start))
    const capital = /^\p{Lu}/u.test(word)
    const negates =
      (english ? englishNegation : otherNegation).test(lower) && (opens || !capital || word === word.toUpperCase())
    const idiom =
      /^not (?:only|just|until)$|^no\. ?\d/i.test(text.slice(start, end + 1) + next) ||
      /^or not$/i.test(`${pieces[at - 1]} ${word}`)
    const stop = content
      ? /^[\p{sc=Latin}\p{sc=Cyrillic}]/u.test(plain) && words(word).every((part) => !content.has(part))
      : isStopWord(plain)
    const acronym = /^\p{Lu}\.?\p{Lu}/u.test(word)

    if (month >= 0) push('date', `@${month + 1}`)
    else if (weekday.test(lower)) push('date', stem(plain))
    else if (negates && !idiom) push('negation', 'not')
    else if (stop && !acronym) push('stop', stem(plain))
    else
      push(capital && (!opens || acronym || /^\p{Lu}/u.test(next)) ? 'name' : 'word', aliases.get(plain) ?? stem(plain))
  }
  return tokens
}

export const pronoun = /^(?:it|its|he|his|she|her|they|their)$/i

export const isContent = ({ kind }: Token) => kind !== 'stop'
export const isNegation = ({ kind }: Token) => kind === 'negation'

/** The keys of the tokens that carry meaning. */
export function keysOf(tokens: readonly Token[]): Set<string> {
  return new Set(tokens.filter(({ kind }) => kind !== 'stop' && kind !== 'negation').map(({ key }) => key))
}

/** The words that some tokens of a text cover, in quotation marks, for a reason. */
export function cite(text: string, tokens: readonly Token[]): string {
  const covered = text.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0).replace(/\s+/g, ' ')
  return `“${covered.length > 80 ? `${covered.slice(0, 79).toWellFormed()}…` : covered}”`
}
