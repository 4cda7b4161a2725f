import type { Content } from './content.ts'

/** Several places vote, because a cover or an abstract may be in another language than the rest. */
const maxSamples = 7
/** The detector stops after about 350 bytes of words, and a table may have few words in this much text. */
const sampleLength = 1500
const fewestLetters = 12

/** In English prose about every fifth word is one of these. */
const englishWords = /\b(?:the|and|of|to|that|with|from|which|this|were|have|has|his|its|are|their|been|by|for)\b/gi

/** The detector takes 100 MiB, and as long to load as thousands of passages do to index. Plain English does not need it. */
function isPlainEnglish(sample: string): boolean {
  const found = sample.match(englishWords) ?? []
  return found.length * 75 >= sample.length && new Set(found).size >= 3
}

async function detect(sample: string): Promise<string | undefined> {
  if (isPlainEnglish(sample)) return 'en'
  const words = sample.replace(/[^\p{L}\p{M}]+/gu, ' ')
  if (words.length < fewestLetters) return undefined
  const { eld } = await import('eld/extrasmall')
  const found = eld.detect(words)
  return (found.isReliable() && found.language) || undefined
}

/** The language of most of a text, as a BCP 47 tag, or `undefined` when it has too few words to tell. */
export async function languageOf(text: string): Promise<string | undefined> {
  const count = Math.min(maxSamples, Math.ceil(text.length / sampleLength))
  const samples = Array.from({ length: count }, (_, at) => {
    const start = Math.floor((at * text.length) / count)
    return text.slice(start, start + sampleLength)
  })
  if (samples.filter(isPlainEnglish).length * 2 > count) return 'en'
  const votes = (await Promise.all(samples.map(detect))).filter((vote) => vote !== undefined)
  return [...Map.groupBy(votes, (vote) => vote)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0]
}

/** To tell the language of every row takes longer than to index it, so this many speak for the rest where they all agree. */
const rowsSampled = 48

/** The rows of one file, each with its language. Where a long file is mostly plain English, that of its other rows is unknown. */
export async function withLanguages(rows: readonly Content[]): Promise<Content[]> {
  const sampleOf = ({ passages }: Content) => passages[0]?.text ?? ''
  const unclear = rows.filter((row) => !isPlainEnglish(sampleOf(row)))
  const languages = new Map<Content, string | undefined>(unclear.map((row) => [row, undefined]))
  if (unclear.length <= rowsSampled || unclear.length * 4 > rows.length) {
    const step = Math.ceil(unclear.length / rowsSampled)
    const sampled = await Promise.all(unclear.filter((_, at) => at % step === 0).map((row) => detect(sampleOf(row))))
    const [shared, ...others] = new Set(sampled.filter(Boolean))
    const isShared = step > 1 && others.length === 0
    for (const row of unclear) languages.set(row, isShared ? shared : await detect(sampleOf(row)))
  }
  return rows.map((row) => ({ ...row, language: languages.has(row) ? languages.get(row) : 'en' }))
}

/** A few names and keywords can pass for any language in Latin letters. */
const fewestQuestionWords = 4
const englishQuestion = /\b(?:the|and|of|what|which|who|when|where|why|how|did|does|from|with)\b/

/** The language that a question is asked in. One that is too short to tell is taken to be English. */
export async function languageOfQuestion(question: string): Promise<string> {
  const words = question.match(/[\p{L}\p{M}]+/gu) ?? []
  const foreign = words
    .join(' ')
    .replace(/\p{sc=Latin}+/gu, ' ')
    .trim()
  if (englishQuestion.test(question.replace(/^\p{Lu}/u, (first) => first.toLowerCase()))) return 'en'
  const isOtherScript = foreign.replace(/[\s\p{M}]/gu, '').length >= fewestQuestionWords
  if (!isOtherScript && words.length < fewestQuestionWords) return 'en'
  const { eld } = await import('eld/extrasmall')
  const found = eld.detect(isOtherScript ? foreign : words.join(' '))
  const scores = found.getScores()
  const isClear = isOtherScript || (found.isReliable() && (scores.en ?? 0) < 0.85 * (scores[found.language] ?? 0))
  return (isClear && found.language) || 'en'
}
