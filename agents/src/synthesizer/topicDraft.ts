import type { Context, Draft, Sentence } from '@scholar-swarm/sdk'
import type { Reading } from '../question/reading.ts'
import { type Material, Page } from './page.ts'

export async function draftTopics(
  _reading: Reading,
  material: Material,
  context: Context,
): Promise<Omit<Draft, 'disagreements'>> {
  const page = new Page(material, context.words)
  const sections = [...Map.groupBy(material.claims, ({ task }) => task.aspect)]
  const opening = sections.slice(0, 1).flatMap(([, [claim]]) => (claim && page.state(claim)) || [])
  const body: Sentence[] = []
  for (let round = 0; round < 32; round++) {
    for (const [aspect, claims] of sections) {
      const claim = claims[round]
      const sentence = claim && page.state(claim, aspect)
      if (sentence) body.push(sentence)
    }
  }
  return {
    answered: body.length > 0,
    sentences: [...opening, ...sections.flatMap(([aspect]) => body.filter((each) => each.aspect === aspect))],
  }
}
