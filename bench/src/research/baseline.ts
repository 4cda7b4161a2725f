import { splitSentences } from '@scholar-swarm/agents'
import { countWords, type Library } from '@scholar-swarm/sdk'
import { directContext } from '../direct.ts'

/** The sentences of the best BM25 passages for a question, up to the first that would pass a length. */
export async function topPassages(library: Library, question: string, words: number): Promise<string[]> {
  const hits = await directContext(question, { library, models: {}, words }).tools.search(question, { limit: 50 })
  let used = 0
  return hits
    .flatMap(({ text }) => splitSentences(text).map((sentence) => sentence.text))
    .filter((text) => {
      used += countWords(text)
      return used <= words
    })
}
