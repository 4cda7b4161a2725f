// A chat model that gives each role a usable reply, made from its prompt, and takes a fixed time over it.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { type ChatModel, estimateTokens } from '@scholar-swarm/sdk'
import { z } from 'zod'

const requestSchema = z.object({
  messages: z.tuple([z.object({ content: z.string() }), z.object({ content: z.string() })]),
  tools: z.array(z.unknown()).optional(),
})
const callsSchema = z.object({ calls: z.array(z.object({ name: z.string(), arguments: z.unknown() })) })

function replyTo(system: string, user: string): unknown {
  const question = /^Question: (.*)/m.exec(user)?.[1] ?? ''
  if (system.startsWith('You plan')) {
    const aspects = ['Workings and history', 'Costs and prices', 'Risks and limits']
    return {
      kind: 'report',
      tasks: aspects.map((aspect) => ({ aspect, question: `${aspect}: ${question}`, queries: [] })),
    }
  }
  if (system.startsWith('You direct')) return { tasks: [] }
  if (system.startsWith('You research')) {
    const claims = [...user.matchAll(/^(L\d+) ([A-Z][^{\n]{60,300})$/gm)].map(([, from, text]) => ({ from, text }))
    return { calls: [{ name: 'note', arguments: { claims: claims.slice(0, 8), done: true } }] }
  }
  // It must get the critic's trial right, or it would not be used as a judge.
  if (system.startsWith('You check')) {
    const items = [...user.matchAll(/^(\d+)\. \w+ on .*/gm)]
    return {
      verdicts: items.map(([text, n]) => ({
        n: Number(n),
        ok: !/good condition|have been funded|of flooding/.test(text),
      })),
    }
  }
  if (!system.startsWith('You write')) throw new Error(`The stand-in has no reply to: ${system.slice(0, 80)}`)
  return [...user.matchAll(/^(\[c\d+\]) (.*?\.) \(/gm)].map(([, id, text]) => `${text} ${id}`).join('\n')
}

function complete(system: string, user: string) {
  const reply = replyTo(system, user)
  const text = typeof reply === 'string' ? reply : JSON.stringify(reply)
  return {
    text,
    cutOff: false,
    usage: { inputTokens: estimateTokens(system + user), outputTokens: estimateTokens(text) },
  }
}

/** An OpenAI-compatible endpoint on loopback that answers any number of calls at once. */
export async function serveChat(callMs: number) {
  const served = { calls: 0 }
  const server = createServer(async (request, response) => {
    const send = (body: unknown) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body))
    if (request.method === 'GET') return send({ object: 'list', data: [{ id: 'stand-in' }] })
    const [body] = await Promise.all([json(request), setTimeout(callMs)])
    const {
      messages: [system, user],
      tools,
    } = requestSchema.parse(body)
    const { text, usage } = complete(system.content, user.content)
    served.calls++
    const call = tools && callsSchema.parse(JSON.parse(text)).calls[0]
    const asked = call && {
      id: 'call00001',
      type: 'function',
      function: { ...call, arguments: JSON.stringify(call.arguments) },
    }
    const message = { role: 'assistant', ...(asked ? { content: null, tool_calls: [asked] } : { content: text }) }
    return send({
      object: 'chat.completion',
      choices: [{ index: 0, message, finish_reason: asked ? 'tool_calls' : 'stop' }],
      usage: { prompt_tokens: usage.inputTokens, completion_tokens: usage.outputTokens },
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  return { baseUrl, served, [Symbol.asyncDispose]: () => server[Symbol.asyncDispose]() }
}

/**
 * The longest chain of calls that wait on one another. Every call is held until the work can go no further, and then
 * all are answered together. The work must wait on nothing else that takes time.
 */
export async function longestChain(work: (chat: ChatModel) => Promise<unknown>): Promise<number> {
  const held: (() => void)[] = []
  const chat: ChatModel = {
    id: 'stand-in',
    contextTokens: 16_384,
    complete: ({ system, user }) => new Promise((resolve) => held.push(() => resolve(complete(system, user)))),
  }
  let done = false
  const working = work(chat).finally(() => {
    done = true
  })
  let length = 0
  for (await setImmediate(); !done; await setImmediate()) {
    if (held.length > 0) length++
    for (const release of held.splice(0)) release()
  }
  await working
  return length
}
