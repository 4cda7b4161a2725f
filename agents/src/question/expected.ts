import { concepts } from '../text/concepts.ts'
import { findNames } from '../text/names.ts'
import { shareIn } from '../text/terms.ts'

/** The sort of thing that would answer a question of fact. */
export type Expected = 'date' | 'figure' | 'person' | 'place' | 'thing'

const signs: [Expected, RegExp][] = [
  [
    'figure',
    /\bhow (?:many|much|long|old|tall|high|far|big|large|deep|wide)\b|\bwhat (?:[\w-]+ ){0,4}(?:percentage|share|population|number|cost|price|efficiency|capacity|rate|size|height|length)\b/i,
  ],
  [
    'date',
    /^(?:\w+ )?when\b|\bwhen\W*$|\b(?:what|which) (?:(?:is|was) the )?(?:\w+ )?(?:year|date|day|month|decade|century)\b/i,
  ],
  [
    'place',
    /^where\b|\bwhere\W*$|\b(?:what|which) (?:\w+ ){0,2}(?:country|county|city|town|state|region|province|island)\b/i,
  ],
  ['person', /^who\b|\bwhom?\W*$|, who (?:is|was|did|does)\b/i],
]

export function expectedBy(question: string): Expected {
  return signs.find(([, sign]) => sign.test(question))?.[0] ?? 'thing'
}

const date = /\b(?:1\d{3}|20\d\d)s?\b|\b\d+(?:th|st|nd|rd)[ -]century|\b\d+ (?:BCE?|AD)\b/g
const figure =
  /\d[\d,.]*\d|\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|twenty|hundred|thousand|half)\b/gi

/** Whether a text has something of the expected sort that the question does not already have. */
export function offersAnswer(question: string, text: string): boolean {
  const expected = expectedBy(question)
  const isNew = (found: string) => !question.includes(found)
  if (expected === 'date') return text.match(date)?.some(isNew) ?? false
  if (expected === 'figure') return text.replace(date, '').match(figure)?.some(isNew) ?? false
  return expected === 'thing' || findNames(text).some((name) => shareIn(concepts(name.text), concepts(question)) < 1)
}
