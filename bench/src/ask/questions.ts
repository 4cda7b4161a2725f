import { readFileSync } from 'node:fs'
import { critic } from '@scholar-swarm/agents'
import { type AnswerFormat, type Library, type Models, type Opinion, toUint } from '@scholar-swarm/sdk'
import { directContext, gatherClaims } from '../direct.ts'

/** `docs` is a folder of the evaluation data. `expected` is absent where that has no answer. */
export type Row = { docs: string; question: string; format: AnswerFormat; expected?: string }

function formatOf(type: string, details: string): AnswerFormat {
  if (type === 'choice') return { type, options: details.split('; ') }
  if (type === 'bool' || type === 'text') return { type }
  const [, unit, scale = '0'] = /^(.+?)(?: (\d+))?$/.exec(details) ?? []
  return { type: 'uint', unit, scale: Number(scale), rounding: 'nearest' }
}

export function readQuestions(file: URL | string): Row[] {
  const lines = readFileSync(file, 'utf8').split('\n')
  let docs = 'library/articles'
  return lines.flatMap((line) => {
    if (line.startsWith('@ ')) docs = line.slice(2)
    if (!line || /^[#@]/.test(line)) return []
    const [type = '', question = '', expected, details = ''] = line.split(' | ')
    return { docs, question, format: formatOf(type, details), expected: expected === '-' ? undefined : expected }
  })
}

/** An opinion's value as a row would write it. */
function written({ value }: Opinion, format: AnswerFormat): string | undefined {
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (format.type === 'choice' && typeof value === 'number') return format.options[value]
  if (format.type !== 'uint' || typeof value !== 'object') return value?.toString()
  const number = toUint(value, format)
  return typeof number === 'bigint' ? String(number) : undefined
}

/** An ask without its swarm. Any answer to a question that the library cannot answer is wrong. */
export async function askDirectly({ question, format, expected }: Row, library: Library, models: Models) {
  const context = { ...directContext(question, { library, models, words: 600 }), format }
  const judge = critic()
  const { claims } = await gatherClaims(context, judge)
  const opinion = await judge.answer?.({ format, claims }, context)
  const answer = opinion && written(opinion, format)
  const isRight = expected
    ?.split('; ')
    .some((alias) => (format.type === 'text' ? answer?.toLowerCase().includes(alias.toLowerCase()) : answer === alias))
  const result: 'right' | 'wrong' | 'abstained' = answer === undefined ? 'abstained' : isRight ? 'right' : 'wrong'
  return { result, answer, opinion, claims }
}
