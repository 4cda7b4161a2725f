import type { ChatCall } from '@scholar-swarm/sdk'
import { createParser } from 'eventsource-parser'
import { z } from 'zod'

/** Far above any reply, with the framing that a stream puts around each token. */
const maxReplyBytes = 32 << 20

const maxCalls = 64

const callSchema = z.object({
  index: z.int().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  /** Gemini's signature of the thinking behind a call. It refuses the next request without it. */
  extra_content: z.unknown().optional(),
})
const partSchema = z.object({
  tool_calls: z.array(callSchema).nullish(),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
  reasoning: z.unknown().optional(),
  reasoning_content: z.unknown().optional(),
})
const chunkSchema = z.object({
  choices: z
    .array(
      z.object({ delta: partSchema.nullish(), message: partSchema.nullish(), finish_reason: z.string().nullish() }),
    )
    .nullish(),
  usage: z
    .object({
      prompt_tokens: z.int().nonnegative(),
      completion_tokens: z.int().nonnegative(),
      cost: z.number().nonnegative().optional().catch(undefined),
    })
    .nullish()
    .catch(undefined),
  error: z.unknown().optional(),
})

export type Completion = {
  /** Whether anything in the format of a completion came at all. */
  recognised: boolean
  content: string
  calls: ChatCall[]
  thought: boolean
  /** Absent when the stream broke off. */
  finish?: string
  usage?: z.infer<typeof chunkSchema>['usage']
  /** What a server says when it fails after it has answered 200. */
  error?: string
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/**
 * Reads a streamed completion as far as it comes, or a whole one from a server that does not stream. Only tokens count
 * as progress, because a proxy can keep a dead stream open with comments.
 */
export async function readCompletion(response: Response, onProgress: () => void): Promise<Completion> {
  const completion: Completion = { recognised: false, content: '', calls: [], thought: false }
  const byIndex = new Map<number | undefined, ChatCall>()
  /** A call comes in pieces under one index. Some servers give every call the same index, or none. */
  function takeCall({ index, id, function: piece, extra_content: echo }: z.infer<typeof callSchema>): void {
    let call = byIndex.get(index ?? undefined)
    if (!call || (piece?.name && call.name && (!id || id !== call.id))) {
      call = { id: id || `call_${completion.calls.length}`, name: '', arguments: '' }
      byIndex.set(index ?? undefined, call)
      if (completion.calls.length < maxCalls) completion.calls.push(call)
    }
    const written = piece?.arguments ?? ''
    call.name ||= piece?.name ?? ''
    call.arguments += typeof written === 'string' ? written : JSON.stringify(written)
    if (echo) call.echo = echo
  }
  function take(data: string): void {
    if (data.trim() === '[DONE]') completion.finish ??= 'stop'
    const chunk = chunkSchema.safeParse(parseJson(data)).data
    const choice = chunk?.choices?.[0]
    const part = choice?.delta ?? choice?.message
    const text = Array.isArray(part?.content) ? part.content.map((item) => item.text ?? '').join('') : part?.content
    const thought = Boolean(part?.reasoning || part?.reasoning_content)
    completion.recognised ||= Boolean(choice || chunk?.error)
    completion.content += text ?? ''
    completion.thought ||= thought
    completion.finish = choice?.finish_reason || (choice?.message ? 'stop' : completion.finish)
    completion.usage = chunk?.usage ?? completion.usage
    if (chunk?.error) completion.error = data
    for (const call of part?.tool_calls ?? []) takeCall(call)
    if (text || thought || part?.tool_calls?.length) onProgress()
  }

  let ended = false
  const parser = createParser({
    onEvent({ data }) {
      take(data)
      ended ||= data.trim() === '[DONE]'
    },
  })
  let body = ''
  try {
    for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      body += text
      parser.feed(text)
      if (ended || body.length > maxReplyBytes) break
    }
    parser.feed('\n\n')
    if (!completion.recognised) take(body)
  } catch {
    // A broken stream shows as a completion with no finish.
    completion.recognised = true
  }
  return completion
}

/** Some chat templates open the thinking themselves, so that only its end shows. One that never ends is all thought. */
export function withoutThinking(content: string): string {
  const leading = /^\s*<(think|thinking|reasoning|thought)>/i.exec(content)
  const end = new RegExp(`</${leading?.[1] ?? 'think'}>`, 'i').exec(content)
  if (end && (leading || !/^\s*[[{]/.test(content))) return content.slice(end.index + end[0].length).trim()
  return leading ? '' : content.trim()
}
