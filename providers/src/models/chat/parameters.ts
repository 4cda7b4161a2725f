import type { ChatRequest } from '@scholar-swarm/sdk'
import type { Failure } from './errors.ts'

/** Parameters that some servers refuse, and the words by which their refusal is known. */
const optional = {
  max_tokens: /max_completion_tokens/,
  temperature: /temperature/,
  reasoning_effort: /reasoning.effort|reasoning value|support thinking/i,
  reasoning_content: /reasoning_content/,
  stream_options: /stream_options|include_usage/,
  response_format: /response_format|json.schema|grammar|failed to parse input/i,
  system: /system (role|message|instruction)|does not support 'system'/i,
  stream: /['"]stream['"]|streaming/i,
}

/** The parameter that a failure refuses, of those that were still sent. */
export function refusedIn({ status, body }: Failure, refused: ReadonlySet<string>): string | undefined {
  if (![0, 400, 422, 500].includes(status)) return undefined
  return Object.entries(optional).find(([name, words]) => !refused.has(name) && words.test(body))?.[0]
}

/** llama.cpp unrolls a limit into its grammar, and gives the grammar up when that gets long. Callers check limits anyway. */
function withoutLongLimits(schema: object): unknown {
  const isLong = (key: string, value: unknown) =>
    /^max(?:Length|Items)$/.test(key) && typeof value === 'number' && value > 200
  return JSON.parse(JSON.stringify(schema, (key, value) => (isLong(key, value) ? undefined : value)))
}

export function parametersOf(
  { schema, tools }: ChatRequest,
  { limit, effort, refused }: { limit: number; effort: string | undefined; refused: ReadonlySet<string> },
): Record<string, unknown> {
  const unless = (name: keyof typeof optional, value: unknown) => (refused.has(name) ? {} : { [name]: value })
  const format = schema && { type: 'json_schema', json_schema: { name: 'reply', schema: withoutLongLimits(schema) } }
  return {
    [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: limit,
    ...unless('temperature', 0),
    ...unless('reasoning_effort', effort),
    ...unless('stream', true),
    ...(!refused.has('stream') && unless('stream_options', { include_usage: true })),
    ...(!tools?.length && unless('response_format', format)),
  }
}
