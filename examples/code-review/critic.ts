import type { Critic, Judgement } from 'scholar-swarm'
import { findingAt, rules } from './rules.ts'

const no = (reason: string): Judgement => ({ vote: 'no', reason })

export default {
  role: 'critic',
  // `passage` is the line as this critic read it for itself.
  review: async ({ task, claims }) =>
    claims.map(({ text, passage }) => {
      const rule = rules.find(({ name }) => name === task.aspect)
      if (!rule || text !== findingAt(passage.source.id, passage.index, rule))
        return no('It names another file or line.')
      const code = passage.text.replace(/(['"`])(?:\\.|(?!\1).)*\1|\/\/.*|^\/?\*.*/g, '')
      return rule.pattern.test(code)
        ? { vote: 'yes', reason: 'That line does so.' }
        : no('That is in a comment or a string.')
    }),
  reviewReport: async ({ sentences }) =>
    sentences.map(({ sentence, claims }) =>
      claims.some(({ text }) => text === sentence.text)
        ? { vote: 'yes', reason: 'It is the finding.' }
        : no('No finding says this.'),
    ),
} satisfies Critic
