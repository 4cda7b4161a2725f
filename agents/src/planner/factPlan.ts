import type { Context, Task } from '@scholar-swarm/sdk'
import { ownerIn } from '../evidence/factual.ts'
import { searchAll } from '../evidence/ranking.ts'
import { topicOf } from '../question/clauses.ts'
import { expectedBy } from '../question/expected.ts'
import { findDescription, startingFrom } from '../question/hops.ts'
import { findNames } from '../text/names.ts'
import { restoreCapitals } from './capitals.ts'
import { makeTask } from './task.ts'

/** Heads the evidence that may hold the answer, and says what is missing when none does. */
export function answerAspect(question: string): string {
  const expected = expectedBy(question)
  return expected === 'thing' ? 'The point in question' : `The ${expected} in question`
}

/** The task that looks up what a question describes without naming, if it does. */
export function linkTask(question: string, aspect?: string): Task | undefined {
  const description = findDescription(question)
  const name = description && findNames(question).findLast(({ end }) => end <= description.end)?.text
  if (!description || !name) return undefined
  const asked = `What is ${description.text.replace(/^(?:This|this|The) /, 'the ')}?`
  return makeTask(aspect ?? name, asked, [description.text, name], 3)
}

/** The question itself, the link that it leaves unnamed, and what it does name. */
export async function planFact(context: Context): Promise<Task[]> {
  const question = restoreCapitals(context.question, await searchAll([context.question], { limit: 10 }, context))
  const link = linkTask(question)
  const names = [...new Set(findNames(question).map(({ text }) => text))]
  const starts = (names.length > 0 ? names : [ownerIn(question) ?? topicOf(question)])
    .filter((name) => name && name !== link?.aspect)
    .toSorted((a, b) => b.split(' ').length - a.split(' ').length)
    .map((name) => makeTask(name, startingFrom(name, question), [name, `${name} ${question}`], 3))
  return [makeTask(answerAspect(question), question, [question], 6), ...(link ? [link] : []), ...starts].slice(0, 3)
}
