import { stemmerOf } from '@scholar-swarm/sdk'

const unspacedRun =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]+/gu
const unspacedCharacter = new RegExp(`^${unspacedRun.source.slice(0, -1)}$`, 'u')
/** Vowel marks that Arabic and Hebrew may be written with or without. */
const optionalMarks = /[\u064B-\u065F\u0640\u0670\u0591-\u05BD\u05C1\u05C2]/g
const maxQueryTerms = 64

/** They match nearly every passage, so scoring them is most of a search's cost and none of its use. */
const stopWords = new Set(
  `a about an and are as at be been but by did do does for from had has have he her his how i if in into is it its of on
  or s she so than that the their them then there these they this those to was were what when where which who whom whose
  why with would`.split(/\s+/),
)

function pairs(run: string): string[] {
  const characters = [...run]
  return characters.map((character, index) => character + (characters[index + 1] ?? ''))
}

function spaced(text: string, split: (run: string) => string[]): string {
  if (!/[\u0250-\u1FFF\u2070-\uFFFF\u00B2\u00B3]/.test(text)) return text
  return text
    .normalize('NFKC')
    .replace(optionalMarks, '')
    .replace(unspacedRun, (run) => ` ${split(run).join(' ')} `)
}

export function isStopWord(word: string): boolean {
  return stopWords.has(word)
}

/** Letters and digits, with the marks that join them into a code such as KX-410-B or E-21.1. */
const compound = /[a-z\d]+(?:[-‑._][a-z\d]+)*/gi
const letterMeetsDigit = /[a-z][-‑._]?\d|\d[-‑._]?[a-z]/i
/** A letter that no stemmer strips and no language of the Latin script has, so that a code is one term. */
const codeMark = 'ǀ'

/** The code in a compound as one term, and what is left of it: "E-21-related" is a code and a word. */
function splitCode(written: string): { code?: string; words: string[] } {
  const words = written.split(/[-‑._]/)
  const code = written.replace(/(?:^|[-‑._])[A-Z]?[a-z]{4,}(?=$|[-‑._])/g, '').replace(/^[-‑._]/, '')
  if (!letterMeetsDigit.test(code) || /^\d+(?:s|st|nd|rd|th)$/.test(code)) return { words }
  // A mark between a letter and a digit may be left out: 10-K is 10K. Between digits it tells E-21.1 from E-211.
  const term = code
    .toLowerCase()
    .replace(/(?<=\d)[-‑._](?=\d)/g, codeMark)
    .replace(/[-‑._]/g, '')
  return { code: term + codeMark, words: words.filter((word) => /^(?:[A-Za-z]{5,}|[A-Z]?[a-z]{4})$/.test(word)) }
}

/**
 * Text as the index takes it. Scripts without spaces become overlapping pairs of characters, which need no dictionary,
 * and each code is added as one term.
 */
export function indexedText(text: string): string {
  const words = spaced(text, pairs)
  if (!letterMeetsDigit.test(words)) return words
  const codes = words.match(compound)?.flatMap((each) => (letterMeetsDigit.test(each) && splitCode(each).code) || [])
  return `${words} ${codes?.join(' ')}`
}

/** Keeps a stem apart from a word that is spelt like it. */
const stemMark = 'ǁ'

/** The stems of a text in a language other than English, whose stems the index makes itself. They go beside its words. */
export function stemsOf(text: string, language: string | undefined): string[] {
  const stem = stemmerOf(language)
  if (!stem) return []
  const words =
    text
      .normalize('NFKC')
      .replace(optionalMarks, '')
      .toLowerCase()
      .match(/[\p{L}\p{M}]{3,}/gu) ?? []
  return words.map((word) => stem(word) + stemMark)
}

/** A query's codes as whole terms. FY2019, FY19 and mid-2019 also stand for their year. */
function withWholeCodes(query: string): string {
  return query.replace(compound, (written) => {
    const { code, words } = splitCode(written)
    if (!code) return written
    const years = written.matchAll(
      /(?:^|-)(?:[FC]Y-?(?:(\d{4})|(\d\d))|(?:Q\d|H\d|mid|end|pre)-?(\d{4})|(\d{4})(?=-?[QH]\d))(?!\d)/gi,
    )
    return [
      code,
      ...words,
      ...years.map(([, long, short, after, before]) => long ?? after ?? before ?? `20${short}`),
    ].join(' ')
  })
}

/** The words of a query that tell texts apart, each once, without punctuation or anything that could be an operator. */
export function keywords(query: string): string[] {
  const words = query.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
  // IT and WHO are names.
  const telling = words.filter((word) => !stopWords.has(word.toLowerCase()) || /^(?!AND$|OR$)[A-Z]{2,}$/.test(word))
  return [
    ...new Set(
      (telling.length > 0 ? telling : words).map((word) => word.replace(/[A-Z]+/g, (part) => part.toLowerCase())),
    ),
  ]
}

/** An FTS5 expression that matches any of the query's words. Two that stand together count again in a row's labels. `languages` are those of the sources. */
export function matchExpression(query: string, languages: Iterable<string> = []): string | undefined {
  const text = withWholeCodes(spaced(query, (run) => pairs(run).slice(0, Math.max(1, [...run].length - 1))))
  const terms = keywords(text).slice(0, maxQueryTerms)
  const neighbours = text
    .toLowerCase()
    .matchAll(/(?<![\p{L}\p{N}])(\p{LC}+) (?=(\p{LC}+)(?![\p{L}\p{N}]))/gu)
    .filter(([, first = '', second = '']) => terms.includes(first) && terms.includes(second))
    .map(([, first, second]) => `labels : "${first} ${second}"`)
  const words = terms.map((term) => `"${term}"${unspacedCharacter.test(term) ? '*' : ''}`)
  const stems = new Set([...languages].flatMap((language) => stemsOf(terms.join(' '), language)))
  return (
    [...words, ...[...stems].map((stem) => `"${stem}"`), ...new Set(neighbours.take(maxQueryTerms))].join(' OR ') ||
    undefined
  )
}
