// What an asker should hear before paying. A warning is a reason not to ask, and a note is something to know.
import { type AnswerFormat, type AskPreview, type Engine, splitWarnings } from '@scholar-swarm/sdk'

/** `engines` has one entry for each critic, which is `undefined` for a role of the user's own. */
type Panel = { engines: readonly (Engine | undefined)[]; threshold: number }

const signed =
  /\b(?:negative|minus|below zero|change[ds]?|growth|gr[eo]w|difference|net|loss|deficit|margin|cash flow|celsius|fahrenheit)\b|°/i
const negativeNote =
  'A uint cannot be negative, so the critics abstain if this number is. If it may be, ask for its sign as a bool.'
const lexicalNote =
  "The lexical engine answers only what a sentence or a table's cell says in the question's own words. Word the question as the source does, or use the local or llm engine."

export async function checkBeforePaying(
  question: string,
  format: AnswerFormat,
  { engines, threshold }: Panel,
  today: string,
): Promise<Pick<AskPreview, 'warnings' | 'notes'>> {
  const isNeeded = (...kinds: Engine[]) => engines.filter((each) => !each || !kinds.includes(each)).length < threshold
  const warnings: AskPreview['warnings'] = splitWarnings(question, format, today)
  if (isNeeded('lexical', 'local') && !warnings.some(({ kind }) => kind === 'wrong-type')) {
    const message = (await import('@scholar-swarm/agents')).keylessObstacle(question, format)
    if (message) warnings.push({ kind: 'engine', message })
  }
  const mayBeNegative = format.type === 'uint' && signed.test(`${question} ${format.unit ?? ''}`)
  return { warnings, notes: [...(mayBeNegative ? [negativeNote] : []), ...(isNeeded('lexical') ? [lexicalNote] : [])] }
}
