import { splitSentences } from '../text/sentences.ts'
import { isNegation, keysOf, pronoun, type Token } from '../text/tokens.ts'
import { type Line, lineOf, type Reading } from './reading.ts'

const connectiveWords = `however|also|moreover|furthermore|further|additionally|in addition|therefore|thus|hence|so
  |consequently|as a result|nevertheless|nonetheless|meanwhile|similarly|likewise|conversely|(?:in|by) contrast
  |on the other hand|for (?:example|instance)|in fact|indeed|alternatively|notably|finally|overall|in particular
  |specifically|still|instead|first|second|third|accordingly|in general|in other words|at the same time|even so|that said`.replace(
  /\n */g,
  '',
)
const opening = new RegExp(`^(?:(?:${connectiveWords}),|but|and|yet|thus|therefore|hence) `, 'i')
const interjected = new RegExp(`, (?:${connectiveWords}), `, 'gi')
const aside = /\s*(?:\([^()]*\)|\[\d{1,3}\])/g

const spelling = (token: Token | undefined) =>
  token?.text
    .normalize()
    .toLowerCase()
    .replace(/[’\s]/g, (mark) => (mark === '’' ? "'" : ' '))

/** The words in which two sentences differ, once their common start and end are taken away. */
function difference(stated: readonly Token[], claimed: readonly Token[]) {
  const most = Math.min(stated.length, claimed.length)
  let head = 0
  while (head < most && spelling(stated[head]) === spelling(claimed[head])) head++
  let tail = 0
  while (tail < most - head && spelling(stated.at(-1 - tail)) === spelling(claimed.at(-1 - tail))) tail++
  return { dropped: stated.slice(head, stated.length - tail), added: claimed.slice(head, claimed.length - tail) }
}

/** Whether a pronoun in a line can stand for these words: the source's title, or what opens a sentence just before. */
function isSubject(words: Token[], line: Line, source: Reading): boolean {
  const keys = keysOf(words)
  if (keys.size === 0 || words.some(isNegation)) return false
  const at = source.lines.indexOf(line)
  const openings = source.lines
    .slice(Math.max(0, at - 6), at)
    .map(({ tokens }) => keysOf(tokens.slice(0, words.length + 3)))
  return [source.about.keys, ...openings].some((subject) => keys.isSubsetOf(subject))
}

function restates(sentence: string, line: Line, source: Reading): boolean {
  if (/[?？]$/.test(line.text) !== /[?？]$/.test(sentence)) return false
  const tokensOf = (text: string) => lineOf(text, source.english).tokens
  const claimed = tokensOf(sentence)
  const plain = withoutLabel(line.text, source).replace(opening, '')
  const bare = plain.replace(aside, (text) => (/\b(?:not|no|only|except|unless|false|if)\b/i.test(text) ? text : ''))
  return [...new Set([line.text, plain, plain.replace(interjected, ' '), bare])].some((text) => {
    const { dropped, added } = difference(tokensOf(text), claimed)
    if (dropped.length + added.length === 0) return claimed.length > 0
    return dropped.length === 1 && pronoun.test(dropped[0]?.text ?? '') && isSubject(added, line, source)
  })
}

/** Takes away a leading "Label: " whose words all come from the source's title or headings. */
export function withoutLabel(text: string, { about, english }: Reading): string {
  const labels = [...text.slice(0, 160).matchAll(/: (?=\S)/g)].filter(({ index }) => {
    const { keys, tokens } = lineOf(text.slice(0, index), english)
    const known = (token: Token) => token.kind !== 'negation' || about.tokens.some(isNegation)
    return keys.size > 0 && keys.isSubsetOf(about.keys) && tokens.every(known)
  })
  const last = labels.at(-1)
  return last ? text.slice(last.index + 2) : text
}

/**
 * The whole sentences of a source that a claim repeats, if that is all it does. It may drop a connective or an aside,
 * spell out a pronoun, and begin with a label. No model is needed to judge such a claim.
 */
export function findRestated(claim: string, candidates: readonly Line[], source: Reading): Line[] | undefined {
  for (const text of new Set([claim, withoutLabel(claim, source)])) {
    const sentences = splitSentences(text)
    for (const candidate of candidates) {
      const from = source.lines.indexOf(candidate)
      const lines = source.lines.slice(from, from + sentences.length)
      const whole = sentences.length > 0 && lines.length === sentences.length
      if (whole && lines.every((line, at) => restates(sentences[at]?.text ?? '', line, source))) return lines
      if (sentences.length > 1 && restates(text, candidate, source)) return [candidate]
    }
  }
  return undefined
}
