/** A reader that picks the first of these that a text has, and a judge that agrees with everything. */
export const picking = (spans, supports = 0.99) => ({
  models: {
    checker: { id: 'c', check: async (pairs) => pairs.map(() => ({ supports, contradicts: 0 })) },
    answerer: {
      id: 'a',
      answer: async (_, texts) =>
        texts.map((text) => {
          const span = spans.find((each) => text.includes(each))
          return (
            span && {
              text: span,
              start: text.lastIndexOf(span),
              end: text.lastIndexOf(span) + span.length,
              score: 0.95,
            }
          )
        }),
    },
  },
})
