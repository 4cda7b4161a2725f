import {
  type Attestation,
  type ChatModel,
  type ChatReply,
  type ChatRequest,
  type ChatTurn,
  ContextOverflowError,
  estimateTokens,
  promptTokens,
  retrying,
  ToolsRefusedError,
} from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import { causeOf, idleWatch } from '../network.ts'
import { ChatFailedError, fixFor, overflowIn, readError, serverMessage } from './errors.ts'
import { type Completion, parseJson, readCompletion, withoutThinking } from './stream.ts'

const maxAttempts = 5
const maxStalls = 2
const maxCallsAtOnce = 64
const maxPauseMs = 60_000
const smallestWindow = 256
/** Thinking counts against the reply's tokens, so a model that was seen to think gets this many more. */
const thinkingTokens = 4096

/** Sends a request in place of `fetch`, and gives what the provider signed of the reply. */
export type Post = (
  url: URL,
  init: RequestInit & { body: string; headers: Record<string, string> },
  signal: AbortSignal,
) => Promise<{ response: Response; attestation?: Attestation }>

const plainPost: Post = async (url, init) => ({ response: await fetch(url, init) })

export type ChatOptions = {
  /** Up to and including `/v1`. */
  baseUrl: string
  apiKey?: string
  model: string
  contextTokens?: number
  /** US dollars per million tokens. */
  prices?: { input: number; output: number }
  /** How long the first token may take. A server on a CPU has to load the model and read the prompt first. */
  firstTokenMs?: number
  /** How long each further token may take. */
  stallMs?: number
  /** The first pause after a failure. Each further one is twice as long. */
  retryMs?: number
  /** With it, replies are not streamed, because a signature covers a whole one. */
  post?: Post
}

type Failure = { status: number; body: string; pauseMs?: number; stalled?: boolean }

export function endpointUrl(baseUrl: string, path: string): URL {
  const url = new URL(baseUrl)
  url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, '')}/${path}`
  return url
}

export function authorization(apiKey: string | undefined): Record<string, string> {
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {}
}

/** Parameters that some servers refuse, and the words by which their refusal is known. */
const optional = {
  max_tokens: /max_completion_tokens/,
  temperature: /temperature/,
  stream_options: /stream_options|include_usage/,
  response_format: /response_format|json.schema|grammar|failed to parse input/i,
  system: /system (role|message|instruction)|does not support 'system'/i,
  stream: /['"]stream['"]|streaming/i,
}

/** llama.cpp unrolls a limit into its grammar, and gives the grammar up when that gets long. Callers check limits anyway. */
function withoutLongLimits(schema: object): unknown {
  const isLong = (key: string, value: unknown) =>
    /^max(?:Length|Items)$/.test(key) && typeof value === 'number' && value > 200
  return JSON.parse(JSON.stringify(schema, (key, value) => (isLong(key, value) ? undefined : value)))
}

const toolRefusal =
  /(?:not|n't) support\w* (?:for )?(?:tool|function)|(?:tool|function)[\w\s"'`]{0,40}(?:not (?:supported|enabled|allowed)|unsupported|requires? -)|(?:unknown|unrecognized|unsupported)[\w\s:"'`]{0,40}tools|support tool use/i

function messageOf(turn: ChatTurn) {
  if (turn.role === 'tool') return { role: 'tool', tool_call_id: turn.id, content: turn.text }
  const calls = turn.calls.map(({ id, name, arguments: written, echo }) => ({
    id,
    type: 'function',
    // Servers parse earlier calls, and refuse the whole request for one that is malformed.
    function: { name, arguments: parseJson(written) === undefined ? '{}' : written },
    ...(echo !== undefined && { extra_content: echo }),
  }))
  return { role: 'assistant', content: turn.text, ...(calls.length > 0 && { tool_calls: calls }) }
}

function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get('retry-after')
  if (!value) return undefined
  const ms = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return Number.isNaN(ms) ? undefined : Math.max(0, ms)
}

/**
 * A model behind any endpoint that speaks OpenAI's chat completions. It retries what may pass, and learns from refusals
 * which parameters the server takes and how large its window is.
 *
 * @example openAiChat({ baseUrl: 'http://127.0.0.1:11434/v1', model: 'qwen3:8b' })
 */
export function openAiChat(options: ChatOptions): ChatModel {
  const { model, apiKey, prices, firstTokenMs = 180_000, stallMs = 30_000, retryMs = 500 } = options
  const url = endpointUrl(options.baseUrl, 'chat/completions')
  const { post = plainPost } = options
  const refused = new Set<string>(options.post ? ['stream'] : [])
  let contextTokens = options.contextTokens ?? 16_384
  let thinks = false
  const inTurn = pLimit(maxCallsAtOnce)
  /** The calls that have had no token yet. A server that is answering another call has them queued, and has not stalled. */
  const queued = new Set<ReturnType<typeof idleWatch>>()

  function bodyOf(request: ChatRequest) {
    const { system, user, maxTokens, schema, tools = [], turns = [] } = request
    const room = contextTokens - promptTokens(request)
    const tokens = thinks ? Math.max(maxTokens, Math.min(room, maxTokens + thinkingTokens)) : maxTokens
    const unless = (name: keyof typeof optional, value: unknown) => (refused.has(name) ? {} : { [name]: value })
    return {
      model,
      messages: [
        ...(refused.has('system')
          ? [{ role: 'user', content: `${system}\n\n${user}` }]
          : [
              { role: 'system', content: system },
              { role: 'user', content: user },
            ]),
        ...turns.map(messageOf),
      ],
      ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
      [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: tokens,
      ...unless('temperature', 0),
      ...unless('stream', true),
      ...(!refused.has('stream') && unless('stream_options', { include_usage: true })),
      ...(schema &&
        tools.length === 0 &&
        unless('response_format', {
          type: 'json_schema',
          json_schema: { name: 'reply', schema: withoutLongLimits(schema) },
        })),
    }
  }

  async function send(
    body: object,
    signal: AbortSignal,
  ): Promise<(Completion & { attestation?: Attestation }) | Failure> {
    using watch = idleWatch(signal, firstTokenMs)
    const onToken = () => {
      queued.delete(watch)
      watch.renew(stallMs)
    }
    queued.add(watch)
    try {
      const init = {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...authorization(apiKey) },
        body: JSON.stringify(body),
        // The poster was told which host hears the documents, so they go to no other.
        redirect: 'manual',
        signal: watch.signal,
      } as const
      const { response, attestation } = await post(url, init, signal)
      const { status, headers } = response
      if (!response.ok) return { status, body: await readError(response), pauseMs: retryAfterMs(headers) }
      const completion = await readCompletion(response, onToken)
      if (completion.content) for (const other of queued) other.renew(firstTokenMs)
      if (!completion.recognised) return { status: 404, body: 'its reply is not a chat completion' }
      if (completion.content || (completion.finish && !completion.error)) return { ...completion, attestation }
      return { status: 0, body: completion.error ?? 'the reply broke off', stalled: watch.stalled }
    } catch (error) {
      return { status: 0, body: causeOf(error), stalled: watch.stalled }
    } finally {
      queued.delete(watch)
    }
  }

  function replyOf(request: ChatRequest, { content, calls, thought, finish, usage, error }: Completion): ChatReply {
    const text = withoutThinking(content)
    thinks ||= thought || text !== content.trim() || (!content && finish === 'length')
    const inputTokens = usage?.prompt_tokens ?? promptTokens(request)
    const outputTokens =
      usage?.completion_tokens ?? estimateTokens(content + calls.map((call) => call.arguments).join(''))
    const costUsd = prices ? (inputTokens * prices.input + outputTokens * prices.output) / 1e6 : usage?.cost
    return {
      text,
      ...(calls.length > 0 && { calls }),
      cutOff: !finish || finish === 'length' || Boolean(error),
      usage: { inputTokens, outputTokens, ...(costUsd !== undefined && { costUsd }) },
    }
  }

  return {
    id: model,
    get contextTokens() {
      return contextTokens
    },
    get callsTools() {
      return !refused.has('tools')
    },
    complete(request, { signal }) {
      let stalls = 0
      /** Set by a failure that may pass. `pauseMs` is what the server asked for. */
      let passing: { pauseMs?: number } | undefined
      async function attempt(): ReturnType<ChatModel['complete']> {
        passing = undefined
        const refusedBefore = new Set(refused)
        const result = await inTurn(() => send(bodyOf(request), signal))
        signal.throwIfAborted()
        if (!('status' in result)) {
          const { attestation } = result
          return { ...replyOf(request, result), ...(attestation && { attestation }) }
        }

        const { status, body, stalled } = result
        const overflow = status === 429 ? undefined : overflowIn(body)
        if (overflow) {
          const asked = promptTokens(request) + request.maxTokens
          // If the request should have fitted, this text takes more tokens than estimated, and the window must allow for it.
          const window = overflow.window && overflow.window < asked ? overflow.window : Math.floor(asked * 0.7)
          contextTokens = Math.max(smallestWindow, Math.min(contextTokens, window))
          throw new ContextOverflowError(model, contextTokens)
        }
        if (
          request.tools?.length &&
          [0, 400, 404, 422, 500, 501].includes(status) &&
          toolRefusal.test(serverMessage(body, apiKey))
        ) {
          refused.add('tools')
          throw new ToolsRefusedError(model)
        }
        const unwanted = Object.entries(optional).find(([name, words]) => !refusedBefore.has(name) && words.test(body))
        if (unwanted && [0, 400, 422, 500].includes(status)) {
          refused.add(unwanted[0])
          return attempt()
        }

        const mayPass =
          (status === 0 || status === 408 || status === 429 || status >= 500) && !/insufficient_quota/.test(body)
        if (mayPass && !(stalled && ++stalls >= maxStalls)) passing = result
        const words = stalled ? 'it stopped answering' : serverMessage(body, apiKey)
        const cause = [status || '', words].filter(Boolean).join(', ')
        throw new ChatFailedError(`The model ${model} at ${url.host} failed: ${cause}.`, { fix: fixFor(status) })
      }
      return retrying(attempt, {
        firstMs: retryMs,
        jitter: true,
        tries: maxAttempts,
        signal,
        pauseAfter(_, { pauseMs }) {
          const waitMs = passing && (passing.pauseMs ?? pauseMs)
          return waitMs !== undefined && waitMs <= maxPauseMs ? waitMs : undefined
        },
      })
    },
  }
}
