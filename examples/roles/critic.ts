import type { Critic, Judgement } from 'scholar-swarm'

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []

/** A strict rule: no number that the evidence lacks, and few words that it lacks. */
function judge(text: string, evidence: string, newShare = 1 / 4): Judgement {
  const known = new Set(wordsOf(evidence))
  const added = wordsOf(text).filter((word) => !known.has(word))
  const number = added.find((word) => /\d/.test(word))
  if (number) return { vote: 'no', reason: `The evidence does not have the number ${number}.` }
  if (added.length > wordsOf(text).length * newShare)
    return { vote: 'abstain', reason: 'It is worded too freely to tell.' }
  return { vote: 'yes', reason: 'Its words and numbers are in the evidence.' }
}

export default {
  role: 'critic',

  // The node has already read each source and found the quote in it. What is left is whether the quote bears the claim.
  review: async ({ claims }) =>
    claims.map(({ text, quote, passage, calculation, tally }) => {
      const evidence = `${passage.source.title} ${quote}`
      const worked = calculation ?? tally
      if (!worked) return judge(text, evidence)
      // The node has checked the arithmetic too. No source has its result, or the words that say what was done.
      const given = calculation?.operands.map(({ figure, quote }) => `${figure.measure} ${quote}`) ?? []
      const conditions = tally?.query.where.map(({ column, value }) => `${column} ${value}`) ?? []
      return judge(text, [evidence, ...given, ...conditions, worked.result?.value].join(' '), 1 / 2)
    }),

  reviewReport: async ({ sentences }) =>
    sentences.map(({ sentence, claims }) => judge(sentence.text, claims.map(({ text }) => text).join(' '))),

  // For an ask. This one takes a side only in a choice, and only if the approved claims name exactly one option.
  async answer({ format, claims }) {
    const named = (format.type === 'choice' ? format.options : []).flatMap((option, value) => {
      const naming = claims.filter(({ text }) =>
        ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(option).join(' ')} `),
      )
      return naming.slice(0, 1).map(({ id }) => ({ value, claims: [id], reason: 'No other option is named.' }))
    })
    const [only, rival] = named
    return only && !rival ? only : { claims: [], reason: 'The claims do not single out an answer.' }
  },
} satisfies Critic
