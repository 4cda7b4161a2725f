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

/** Text as the index takes it. Scripts without spaces become overlapping pairs of characters, which need no dictionary. */
export function indexedText(text: string): string {
  return spaced(text, pairs)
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

/** An FTS5 expression that matches any of the query's words. */
export function matchExpression(query: string): string | undefined {
  const text = spaced(query, (run) => pairs(run).slice(0, Math.max(1, [...run].length - 1)))
  const terms = keywords(text).slice(0, maxQueryTerms)
  return terms.map((term) => `"${term}"${unspacedCharacter.test(term) ? '*' : ''}`).join(' OR ') || undefined
}
