// Whether a question wants one fact, or a report.
import { isEnglish, type Task } from '@scholar-swarm/sdk'
import { readAsked } from './asked.ts'
import { asksOneFact } from './otherLanguages.ts'
import { type Part, readQuestion } from './reading.ts'

/** A question that defines its terms or says how to round wants a figure, however many sentences it takes. */
export function isFactual(written: string): boolean {
  const { question, definitions, places, scale } = readAsked(written)
  if (definitions.length > 0 || places !== undefined || scale !== undefined) return true
  const { shape } = readQuestion(question)
  if (!isEnglish(question)) return shape !== 'parts' && asksOneFact(question)
  return shape === 'fact' || (shape === 'open' && /^why (?:did|was|were)\b/i.test(question))
}

/** A task that wants one claim wants one fact. So does each task of a question of fact, whoever planned it. */
export const wantsFact = (task: Task, question: string) => task.claims === 1 || isFactual(question)

/** Only a clause of the asker's own, which is its own heading, can be a question of fact. */
export const isFactPart = ([aspect, question]: Part) => aspect === question && isFactual(question)

/** The questions of fact that a question is made of. None, if any part of it is broad. */
export function factsIn(question: string): string[] {
  if (isFactual(question)) return [question]
  const reading = readQuestion(question)
  const parts = reading.shape === 'parts' ? reading.parts : []
  return parts.every(isFactPart) ? parts.map(([asked]) => asked) : []
}
