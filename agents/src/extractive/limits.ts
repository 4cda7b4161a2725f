// What can be told from an ask alone about how critics with no chat model will fare.
import { type AnswerFormat, isEnglish } from '@scholar-swarm/sdk'
import { assertionOf } from '../question/restate.ts'

/** Why `opine` is all but sure to abstain whatever the sources say, and what to do about it. */
export function keylessObstacle(question: string, { type }: AnswerFormat): string | undefined {
  if (type !== 'bool' && type !== 'uint') return undefined
  if (type === 'bool' && assertionOf(question)) return undefined
  if (!isEnglish(question))
    return `Without a chat model, critics give ${type === 'bool' ? 'a yes or a no' : 'a number'} only to a question in English. Ask in English, or use the llm engine.`
  return type === 'bool'
    ? 'Without a chat model, critics give a yes or a no only to an English question that opens with a verb such as "Is", "Did" or "Can". Reword it, or use the llm engine.'
    : undefined
}
