// Claims that only repeat sentences of their source. No model is needed to judge those.
import { dropConnective } from '../evidence/references.ts'
import { splitSentences } from '../text/sentences.ts'
import { type Line, lineOf, type Reading } from './reading.ts'
import { isContent, isNegation } from './tokens.ts'

const aside = /\s*(?:\((?![^()]*\b(?:not|no|only|except|unless|false|if)\b)[^()]*\)|\[\d{1,3}\])/g
const pronoun = /\b(?:it|its|he|his|she|her|they|their)\b/g

const spelling = (text: string) =>
  text
    .normalize()
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .replace(/[\s.。]+$/, '')

/** Whether a pronoun in a line can stand for these words: the source's title, or what opens a sentence just before. */
function isSubject(words: string, line: Line, source: Reading): boolean {
  const { keys, tokens } = lineOf(words, source.english)
  const at = source.lines.indexOf(line)
  const openings = source.lines.slice(Math.max(0, at - 6), at).map((each) => each.tokens.slice(0, tokens.length + 3))
  const subjects = [source.about.tokens, ...openings].map(
    (each) => new Set(each.filter(isContent).map(({ key }) => key)),
  )
  return keys.size > 0 && !tokens.some(isNegation) && subjects.some((subject) => keys.isSubsetOf(subject))
}

function restates(sentence: string, line: Line, source: Reading): boolean {
  const claimed = spelling(sentence)
  const plain = dropConnective(withoutLabel(line.text, source))
  return [line.text, plain, plain.replace(aside, '')].map(spelling).some(
    (stated) =>
      stated === claimed ||
      [...stated.matchAll(pronoun)].some(({ 0: word, index }) => {
        const [head, tail] = [stated.slice(0, index), stated.slice(index + word.length)]
        const name = claimed.slice(index, claimed.length - tail.length)
        return claimed === head + name + tail && isSubject(name, line, source)
      }),
  )
}

/** Takes away a leading "Label: " whose words all come from the source's title or headings. */
export function withoutLabel(text: string, { about, english }: Reading): string {
  const last = [...text.slice(0, 160).matchAll(/: (?=\S)/g)].findLast(({ index }) => {
    const { keys, tokens } = lineOf(text.slice(0, index), english)
    return keys.size > 0 && keys.isSubsetOf(about.keys) && (!tokens.some(isNegation) || about.tokens.some(isNegation))
  })
  return last ? text.slice(last.index + 2) : text
}

/** The whole sentences that a claim repeats. It may drop a connective or an aside, spell out a pronoun, and begin with a label. */
export function findRestated(claim: string, candidates: readonly Line[], source: Reading): Line[] | undefined {
  for (const text of new Set([claim, withoutLabel(claim, source)])) {
    const sentences = splitSentences(text)
    for (const candidate of candidates) {
      if (restates(text, candidate, source)) return [candidate]
      const lines = source.lines.slice(source.lines.indexOf(candidate)).slice(0, sentences.length)
      const isWhole = lines.length > 1 && lines.length === sentences.length
      if (isWhole && lines.every((line, at) => restates(sentences[at]?.text ?? '', line, source))) return lines
    }
  }
  return undefined
}
