import type { Synthesizer } from '@scholar-swarm/sdk'
import { priceAt } from '../evidence/price.ts'
import { readQuestion } from '../question/reading.ts'
import { draftFact } from './factDraft.ts'
import { draftTopics } from './topicDraft.ts'

/** Writes the report from approved claims alone: the answer first, then a section for each aspect. */
export function synthesizer(): Synthesizer {
  return {
    role: 'synthesizer',
    bid: (offer) => priceAt(0.6 + 0.005 * offer.claims + 0.05 * offer.load, offer),
    async write(input, context) {
      const reading = readQuestion(context.question)
      const draft =
        reading.shape === 'fact' ? await draftFact(input, context) : await draftTopics(reading, input, context)
      return { ...draft, disagreements: [] }
    },
  }
}
