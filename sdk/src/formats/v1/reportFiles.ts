// Version 1 kept no blocks beside its report files, so they are read against the result and that version's own words.
import { keccak } from '../../crypto/hash.ts'
import { linkOf } from '../../report/outline.ts'
import { excerpt, readPage, wordsIn, wordsInMarkdown } from '../../report/readBack.ts'

export type ReportFile = 'report.md' | 'report.html'

/** What a version-1 report must say, and all that it may. */
export type Expected = {
  /** Every text in it may be printed. */
  result: object
  /** Each is printed unbroken, in one of its spellings. */
  statements(file: ReportFile): (string | string[])[]
  /** The words that the renderers added, in lower case. */
  vocabulary: string
  styleHash: string
}

/** Each text in a result, also as the renderers cut or encoded it. */
function textsIn(value: unknown): string[] {
  if (typeof value !== 'string') return value instanceof Object ? Object.values(value).flatMap(textsIn) : []
  const link = linkOf({ id: '', title: '', uri: value }) ?? ''
  const short = /^0x[\da-f]{40}$/.test(value) ? value.slice(0, 10) : ''
  return [value, value.replace(/\.$/, ''), link, link.replaceAll('*', ''), short]
}

/** Where the first word stands that is neither part of a whole text of the result nor one of the renderers'. */
function firstStranger(words: string[], { result, vocabulary }: Expected): number {
  const own = new Set(vocabulary.split(/\s+/))
  const texts = Map.groupBy([...new Set(textsIn(result))].map(wordsIn), ([first]) => first)
  let coveredTo = 0
  return words.findIndex((word, at) => {
    for (const text of texts.get(word) ?? [])
      if (at + text.length > coveredTo && text.every((each, step) => words[at + step] === each))
        coveredTo = at + text.length
    return at >= coveredTo && /\p{L}/u.test(word) && !own.has(word.toLowerCase())
  })
}

export function reportProblem(file: ReportFile, text: string, expected: Expected): string | undefined {
  const { words, style } = file === 'report.md' ? { words: wordsInMarkdown(text), style: undefined } : readPage(text)
  if (style !== undefined && keccak(Buffer.from(style)) !== expected.styleHash) return 'Its style sheet was changed.'
  const spaced = (run: string[]) => ` ${run.join(' ')} `
  const whole = spaced(words)
  for (const statement of expected.statements(file)) {
    const spellings = [statement].flat().map(wordsIn)
    if (!spellings.some((run) => run.length === 0 || whole.includes(spaced(run))))
      return `It lacks or changes the passage that begins “${excerpt(spellings[0] ?? [], 0)}”.`
  }
  const at = firstStranger(words, expected)
  return at < 0 ? undefined : `It adds to what was signed, near “${excerpt(words, at)}”.`
}
