import { countWords, type Sentence, type Synthesizer } from 'scholar-swarm'

export default {
  role: 'synthesizer',

  bid: ({ priceCap }) => priceCap / 3n,

  // A short report: each claim once, citing every source that makes it. The critics check each sentence.
  async write({ claims, rejections }, { words }) {
    const sentences: Sentence[] = []
    let left = words
    for (const { id, text, task } of claims) {
      const same = sentences.find((sentence) => sentence.text === text)
      if (same) {
        same.claims = [...same.claims, id].slice(0, 8)
      } else if (countWords(text) <= left && !rejections.some((rejected) => rejected.text === text)) {
        // A sentence with no aspect opens the report.
        sentences.push({ text, claims: [id], aspect: sentences.length === 0 ? undefined : task.aspect })
        left -= countWords(text)
      }
    }
    return { answered: sentences.length > 0, sentences, disagreements: [] }
  },
} satisfies Synthesizer
