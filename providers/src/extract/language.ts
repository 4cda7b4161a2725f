import type { Content } from './content.ts'

/** Several places vote, because a cover or an abstract may be in another language than the rest. */
const maxSamples = 7
/** The detector stops after about 350 bytes of words, and a table may have few words in this much text. */
const sampleLength = 1500
const fewestLetters = 12

/** The language of most of a text, as a BCP 47 tag, or `undefined` when it has too few words to tell. */
export async function languageOf(text: string): Promise<string | undefined> {
  const { eld } = await import('eld/extrasmall')
  const step = Math.max(sampleLength, Math.ceil(text.length / maxSamples))
  const votes: string[] = []
  for (let start = 0; start < text.length; start += step) {
    const words = text.slice(start, start + sampleLength).replace(/[^\p{L}\p{M}]+/gu, ' ')
    const found = words.length >= fewestLetters ? eld.detect(words) : undefined
    if (found?.language && found.isReliable()) votes.push(found.language)
  }
  const tally = [...Map.groupBy(votes, (vote) => vote)]
  return tally.sort(([, a], [, b]) => b.length - a.length)[0]?.[0]
}

/** To tell the language of every row takes longer than to index it, so this many speak for a file where they all agree. */
const rowsSampled = 48

/** The rows of one file, each with its language. */
export async function withLanguages(rows: readonly Content[]): Promise<Content[]> {
  const languagesOf = (some: readonly Content[]) =>
    Promise.all(some.map((row) => languageOf(row.passages[0]?.text ?? '')))
  const step = Math.ceil(rows.length / rowsSampled)
  const [shared, ...others] = new Set((await languagesOf(rows.filter((_, at) => at % step === 0))).filter(Boolean))
  const each = step === 1 || others.length > 0 ? await languagesOf(rows) : undefined
  return rows.map((row, at) => ({ ...row, language: each ? each[at] : shared }))
}
