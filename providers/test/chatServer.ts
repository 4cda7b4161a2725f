import { serve } from './site.ts'

const event = (data) => `data: ${JSON.stringify(data)}\n\n`
export const chunk = (delta, finish_reason = null) =>
  event({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] })

/** Streams a reply as OpenAI does. `end` is its finish reason, or `stall` or `break` for a stream that gets no further. */
export function says(
  content,
  {
    end = 'stop',
    reasoning = '',
    field = 'reasoning_content',
    usage = { prompt_tokens: 1000, completion_tokens: 50 },
  } = {},
) {
  return (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.write(`: waiting\n\n${chunk({ role: 'assistant', content: '' })}`)
    if (reasoning) response.write(chunk({ [field]: reasoning }))
    for (const piece of content.match(/.{1,7}/gsu) ?? []) response.write(chunk({ content: piece }))
    if (end === 'stall') return
    if (end === 'break') return response.write('', () => response.socket.end())
    response.write(chunk({}, end))
    response.write(event({ choices: [], usage }))
    response.end('data: [DONE]\n\n')
  }
}

export function sends(status, body, headers = {}) {
  return (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
}

export const refuses = (status, message, headers) => sends(status, { error: { message } }, headers)

/** An OpenAI-compatible API that gives its replies in turn, and repeats the last. */
export async function chatServer(replies, models = [{ id: 'scribe', owned_by: 'test' }]) {
  const chats = []
  const server = await serve((request, response) => {
    if (request.url.pathname === '/v1/models') return sends(200, { object: 'list', data: models })(response)
    if (request.url.pathname !== '/v1/chat/completions') return refuses(404, 'Not found')(response)
    chats.push(JSON.parse(request.body))
    return replies[Math.min(chats.length, replies.length) - 1](response, chats.at(-1))
  })
  return { ...server, baseUrl: `${server.url}/v1`, chats }
}
