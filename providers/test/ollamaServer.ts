import { refuses, says, sends } from './chatServer.ts'
import { serve } from './site.ts'

/**
 * Answers as a model that needs `thought` tokens of thinking before its answer, all within the request's limit. A
 * `hidden` one shows none of it, counts it only in the total, and still gives a few words when it is cut off.
 */
export function thinks(answer, { thought, hidden = false, window = Number.POSITIVE_INFINITY, canStop = true }) {
  return (response, body) => {
    const efforts = { none: canStop ? 0 : thought, low: thought / 4 }
    const needed = efforts[body.reasoning_effort] ?? thought
    const prompt = Math.ceil(JSON.stringify(body.messages).length / 4)
    const limit = Math.min(body.max_tokens, window - prompt)
    const isCut = needed + 20 > limit
    const total = prompt + Math.min(limit, needed + 20)
    const usage = { prompt_tokens: prompt, completion_tokens: hidden ? 20 : total - prompt, total_tokens: total }
    const reasoning = hidden || needed === 0 ? '' : 'Let me see.'
    const said = isCut ? answer.slice(0, hidden ? 3 : 0) : answer
    return says(said, { end: isCut ? 'length' : 'stop', reasoning, field: 'reasoning', usage })(response)
  }
}

/** Ollama's `/v1`, and what its own API tells. `models` maps each name to the host that it is relayed to, if any. */
export async function ollamaServer(models, { window = 4096, reply = says('Hello') } = {}) {
  const loaded = new Set()
  const chats = []
  const names = Object.keys(models)
  const routes = {
    '/v1/models': () => sends(200, { object: 'list', data: names.map((id) => ({ id, owned_by: 'library' })) }),
    '/api/tags': () => sends(200, { models: names.map((name) => ({ name, model: name, remote_host: models[name] })) }),
    '/api/ps': () => sends(200, { models: [...loaded].map((name) => ({ name, model: name, context_length: window })) }),
    '/api/chat': ({ model }) => loaded.add(model) && sends(200, { model, done: true, done_reason: 'load' }),
    '/v1/chat/completions': (body) => chats.push(body) && reply,
  }
  const server = await serve((request, response) => {
    const body = request.body ? JSON.parse(request.body) : undefined
    return (routes[request.url.pathname]?.(body) ?? refuses(404, 'Not found'))(response, body)
  })
  return { ...server, baseUrl: `${server.url}/v1`, chats, loaded }
}
