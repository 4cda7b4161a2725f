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
