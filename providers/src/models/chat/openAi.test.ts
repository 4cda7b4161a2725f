import { expect, test } from 'vitest'
import { chatServer, chunk, refuses, says, sends } from '../../../test/chatServer.ts'
import { openAiChat } from './openAi.ts'

const request = { system: 'Be brief.', user: 'Name a river.', maxTokens: 100 }
const call = { signal: new AbortController().signal }

async function connect(replies, options = {}) {
  const server = await chatServer(replies)
  const chat = openAiChat({ baseUrl: server.baseUrl, model: 'scribe', retryMs: 1, ...options })
  return { ...server, chat, ask: (more = {}) => chat.complete({ ...request, ...more }, call) }
}

test('streams a reply, and counts its tokens and cost', async () => {
  const { ask, requests, chats } = await connect([says('The Rhône 🌊')], {
    apiKey: 'sk-1',
    prices: { input: 2, output: 10 },
  })
  expect(await ask()).toEqual({
    text: 'The Rhône 🌊',
    cutOff: false,
    usage: { inputTokens: 1000, outputTokens: 50, costUsd: 0.0025 },
  })
  expect(requests[0].headers.authorization).toBe('Bearer sk-1')
  expect(chats[0]).toMatchObject({ model: 'scribe', stream: true, max_tokens: 100 })
})

test('reads a server that neither streams nor counts', async () => {
  const { ask } = await connect([
    sends(200, { choices: [{ message: { content: 'The Nile' }, finish_reason: 'stop' }] }),
  ])
  expect(await ask()).toEqual({ text: 'The Nile', cutOff: false, usage: { inputTokens: 7, outputTokens: 3 } })
})

test.each([
  ['<think>Maybe {"a": 1}.</think>\nThe Nile', 'The Nile'],
  ['The template opened it.</think>The Nile', 'The Nile'],
  ['<thinking>I never finish', ''],
  ['{"quote": "close it with </think>"}', '{"quote": "close it with </think>"}'],
])('takes the thinking out of %j', async (content, text) => {
  const { ask } = await connect([says(content)])
  expect((await ask()).text).toBe(text)
})

test.each(['length', 'break', 'stall'])('keeps what came of a reply that ends in a %s', async (end) => {
  const { ask } = await connect([says('The', { end })], { stallMs: 50 })
  expect(await ask({ maxTokens: 1 })).toMatchObject({ text: 'The', cutOff: true })
})

test('retries 429, 5xx, a dropped connection and an error inside the stream', async () => {
  const inStream = (response) => response.end('data: {"error":{"message":"Overloaded"}}\n\n')
  const failures = [
    refuses(429, 'Slow down', { 'retry-after': '0' }),
    refuses(503, 'Busy'),
    (response) => response.destroy(),
    inStream,
  ]
  const { ask, chats } = await connect([...failures, says('The Nile')])
  expect((await ask()).text).toBe('The Nile')
  expect(chats).toHaveLength(5)
})

test.each([
  [refuses(500, 'Out of memory'), 5, /500, Out of memory/],
  [refuses(429, 'Come back tomorrow', { 'retry-after': '86400' }), 1, /429/],
  [sends(429, { error: { message: 'No credit', code: 'insufficient_quota' } }), 1, /No credit/],
  [refuses(401, 'Incorrect API key provided: sk-secret'), 1, /401, Incorrect API key provided: \[key\]\.$/],
  [(response) => response.end('<html>Welcome</html>'), 1, /not a chat completion/],
  [sends(307, {}, { location: '/elsewhere' }), 1, /307/],
])('gives up with the cause (%#)', async (reply, tries, message) => {
  const { ask, requests } = await connect([reply], { apiKey: 'sk-secret' })
  await expect(ask()).rejects.toThrow(message)
  expect(requests).toHaveLength(tries)
})

test('gives up on a server that never writes a token', async () => {
  const { ask } = await connect([says('', { end: 'stall' })], { firstTokenMs: 50 })
  await expect(ask()).rejects.toThrow(/stopped answering/)
})

test.each([
  refuses(400, "This model's maximum context length is 2048 tokens. However, you requested 9000 tokens."),
  sends(400, {
    error: { message: 'request (9000 tokens) exceeds the available context size (2048 tokens)', n_ctx: 2048 },
  }),
])('learns the size of a small window (%#)', async (reply) => {
  const { ask, chat } = await connect([reply])
  await expect(ask({ user: 'word '.repeat(9000) })).rejects.toMatchObject({ name: 'Models.ContextOverflowError' })
  expect(chat.contextTokens).toBe(2048)
})

test('drops the parameters that a server refuses, for good', async () => {
  const { ask, chats } = await connect([
    refuses(
      400,
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ),
    refuses(400, "Unsupported value: 'temperature' does not support 0 with this model."),
    refuses(400, 'This response_format type is unavailable'),
    refuses(500, 'System role not supported'),
    says('{}'),
  ])
  const schema = { type: 'object', properties: { a: { maxLength: 2000 }, b: { maxLength: 80 } } }
  await ask({ schema })
  await ask({ schema })
  expect(chats[0].response_format.json_schema.schema.properties).toEqual({ a: {}, b: { maxLength: 80 } })
  expect(chats.slice(5)).toEqual([
    {
      model: 'scribe',
      messages: [{ role: 'user', content: 'Be brief.\n\nName a river.' }],
      max_completion_tokens: 100,
      stream: true,
      stream_options: { include_usage: true },
    },
  ])
})

test('stops when the work is no longer wanted', async () => {
  const stop = new AbortController()
  const { chat } = await connect([() => stop.abort(new Error('Too late'))])
  await expect(chat.complete(request, stop)).rejects.toThrow('Too late')
})

const tools = [{ name: 'search', description: 'Finds passages.', parameters: { type: 'object' } }]

test('sends tools and earlier turns, and joins the pieces of each call', async () => {
  const pieces = [
    { index: 0, id: 'b', function: { name: 'search', arguments: '{"query":' } },
    { index: 0, function: { arguments: '"Nile"}' } },
    {
      index: 0,
      id: 'c',
      function: { name: 'search', arguments: '{}' },
      extra_content: { google: { thought_signature: 's' } },
    },
  ]
  const choices = [...pieces.map((piece) => ({ delta: { tool_calls: [piece] } })), { finish_reason: 'tool_calls' }]
  const stream = choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join('')
  const { ask, chats } = await connect([(response) => response.end(stream)])
  const turns = [
    { role: 'assistant', text: '', calls: [{ id: 'a', name: 'search', arguments: '{"que', echo: { signature: 'r' } }] },
    { role: 'tool', id: 'a', text: 'Nothing.' },
  ]
  expect(await ask({ tools, turns })).toMatchObject({
    cutOff: false,
    calls: [
      { id: 'b', name: 'search', arguments: '{"query":"Nile"}' },
      { id: 'c', name: 'search', arguments: '{}', echo: { signature: 's' } },
    ],
  })
  expect(chats[0].tools).toEqual([{ type: 'function', function: tools[0] }])
  const call = {
    id: 'a',
    type: 'function',
    function: { name: 'search', arguments: '{}' },
    extra_content: { google: { thought_signature: 'r' } },
  }
  expect(chats[0].messages.slice(2)).toEqual([
    { role: 'assistant', content: null, tool_calls: [call] },
    { role: 'tool', tool_call_id: 'a', content: 'Nothing.' },
  ])
})

test.each([
  refuses(400, 'registry.ollama.ai/library/gemma3:4b does not support tools'),
  refuses(500, 'tools param requires --jinja flag'),
  refuses(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
  refuses(404, 'No endpoints found that support tool use.'),
])('learns that a server takes no tools (%#)', async (refusal) => {
  const { ask, chat } = await connect([refusal, says('The Nile')])
  expect(chat.callsTools).toBe(true)
  await expect(ask({ tools })).rejects.toMatchObject({ name: 'Models.ToolsRefusedError' })
  expect(chat.callsTools).toBe(false)
  expect((await ask()).text).toBe('The Nile')
})

test('takes [DONE] for the end of a stream that gives no finish reason and stays open', async () => {
  const { ask } = await connect([(response) => response.write(`${chunk({ content: 'The Nile' })}data: [DONE]\n\n`)])
  expect(await ask()).toMatchObject({ text: 'The Nile', cutOff: false })
})
