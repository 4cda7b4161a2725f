// How particular servers depart from OpenAI's ways.
import { expect, test, vi } from 'vitest'
import { chatServer, chunk, refuses, says, sends } from '../../../test/chatServer.ts'
import { thinks } from '../../../test/ollamaServer.ts'
import { openAiChat } from './openAi.ts'

const request = { system: 'Be brief.', user: 'Name a river.', maxTokens: 200 }
const call = { signal: new AbortController().signal }

/** A clock that moves only when told to. With `skipsPausesUnderMs`, such a wait is over at once. */
function handClock(skipsPausesUnderMs = 0) {
  let nowMs = 0
  const timers = new Set()
  const clock = {
    set: 0,
    nowMs: () => nowMs,
    after(delayMs, callback) {
      const timer = { atMs: nowMs + delayMs, callback }
      timers.add(timer)
      clock.set++
      if (delayMs < skipsPausesUnderMs) setImmediate(() => clock.moveTo(timer.atMs))
      return () => timers.delete(timer)
    },
    moveTo(atMs) {
      nowMs = Math.max(nowMs, atMs)
      for (const timer of timers) if (timer.atMs <= nowMs && timers.delete(timer)) timer.callback()
    },
  }
  return clock
}

async function connect(replies, options = {}) {
  const server = await chatServer(replies)
  const chat = openAiChat({ baseUrl: server.baseUrl, model: 'scribe', retryMs: 1, ...options })
  return { ...server, chat, ask: (more = {}) => chat.complete({ ...request, ...more }, call) }
}

test('waits for an answer that is queued again after its thinking', async () => {
  const clock = handClock()
  const queuedAgain = async (response) => {
    response.write(chunk({ reasoning: 'Let me see.' }))
    await vi.waitUntil(() => clock.set === 2, { timeout: 60_000 })
    clock.moveTo(150_000)
    response.end(chunk({ content: 'The Nile' }, 'stop'))
  }
  const { ask, chats } = await connect([queuedAgain], { clock })
  expect(await ask()).toMatchObject({ text: 'The Nile', cutOff: false })
  expect(chats).toHaveLength(1)
})

test('sends Ollama one call at a time', async () => {
  const clock = handClock()
  const begun = []
  // Each call sets a timer as it begins, and one for its answer's only token.
  const reply = (response) => begun.push(clock.set) && says('Nile')(response)
  const { ask } = await connect([reply], { ollama: true, clock })
  await Promise.all([ask(), ask(), ask()])
  expect(begun).toEqual([1, 3, 5])
})

const evidence = 'word '.repeat(1800)

test.each([
  ['turns thinking off in a small window', { canStop: true }, 4096, ['none']],
  ['asks for little of it from a model that cannot stop', { canStop: false }, 4096, ['none', 'low']],
  ['leaves it on in a large window', { canStop: true }, 32_768, [undefined, undefined]],
])('with a thinking model in Ollama, it %s', async (_, model, window, efforts) => {
  const reply = thinks('The Nile', { thought: 2000, window, ...model })
  const { ask, chats } = await connect([reply], { ollama: true, contextTokens: window })
  expect(await ask({ user: evidence })).toMatchObject({ text: 'The Nile', cutOff: false })
  expect(chats.map((chat) => chat.reasoning_effort)).toEqual(efforts)
})

test('keeps part of the window for thinking, and turns it off where that is too little', async () => {
  const { ask, chat, chats } = await connect([thinks('The Nile', { thought: 5000, window: 4096 })], {
    contextTokens: 4096,
  })
  expect((await ask()).text).toBe('The Nile')
  expect(chats.map((sent) => sent.reasoning_effort)).toEqual([undefined, undefined, 'none'])
  expect(chat.contextTokens).toBe(2048)
})

test('leaves the effort that the user chose', async () => {
  const reply = thinks('The Nile', { thought: 5000, window: 4096 })
  const { ask, chats } = await connect([reply], { ollama: true, contextTokens: 4096, reasoningEffort: 'high' })
  expect(await ask()).toMatchObject({ text: '', cutOff: true })
  expect(chats.map((chat) => chat.reasoning_effort)).toEqual(['high', 'high'])
})

test('makes room for thinking that Gemini hides, and counts it', async () => {
  const { ask, chats } = await connect([thinks('The Nile', { thought: 1300, hidden: true })])
  expect(await ask()).toMatchObject({ text: 'The Nile', usage: { outputTokens: 200 + 1320 } })
  expect((await ask()).usage.outputTokens).toBe(1320)
  expect(chats.map((chat) => chat.max_tokens)).toEqual([200, 4296, 4296])
})

test('infers hidden thinking from a reply that is cut off after a few words', async () => {
  const { ask } = await connect([says('The', { end: 'length' }), says('The Nile')])
  expect((await ask()).text).toBe('The Nile')
})

test('takes a 400 that asks for more tokens as a reply that was cut off', async () => {
  const spent = refuses(
    400,
    'Could not finish the message because max_tokens or model output limit was reached. Please try again with higher max_tokens.',
  )
  const { ask, chats } = await connect([spent, spent, says('The Nile')], { contextTokens: 128_000 })
  expect((await ask()).text).toBe('The Nile')
  expect(chats.map((chat) => chat.max_tokens)).toEqual([200, 4296, 16_584])
})

test("a cache that llama.cpp's slots filled together does not shrink the window", async () => {
  const crowded = refuses(500, 'Context size has been exceeded.')
  const { ask, chat } = await connect([crowded, says('The Nile')], { contextTokens: 8192 })
  expect((await ask()).text).toBe('The Nile')
  expect(chat.contextTokens).toBe(8192)
})

test('a refusal that names no window leaves one that evidence fits in', async () => {
  const { ask, chat } = await connect([refuses(500, 'Context size has been exceeded.')], { contextTokens: 8192 })
  await expect(ask()).rejects.toMatchObject({ name: 'Models.ContextOverflowError' })
  expect(chat.contextTokens).toBe(2048)
})

const tooLong = { error: 'Cannot truncate prompt with n_keep (9000) >= n_ctx (4096)' }

test.each([
  sends(400, tooLong),
  sends(200, tooLong),
  (response) => response.end(`event: error\ndata: ${JSON.stringify(tooLong)}\n\n`),
])("learns the window from LM Studio's refusal (%#)", async (reply) => {
  const { ask, chat } = await connect([reply])
  await expect(ask({ user: 'word '.repeat(9000) })).rejects.toMatchObject({ name: 'Models.ContextOverflowError' })
  expect(chat.contextTokens).toBe(4096)
})

const gemini = (seconds) => {
  const details = [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: `${seconds}s` }]
  return sends(429, [{ error: { code: 429, message: 'You exceeded your current quota.', details } }])
}
const skipping = () => ({ clock: handClock(1e6), firstTokenMs: 1e9, stallMs: 1e9, retryMs: 500 })

test.each([
  ['in the body', gemini],
  ['in a header', (seconds) => refuses(429, 'Slow down', { 'retry-after': `${seconds}` })],
  ['nowhere', () => refuses(429, 'Slow down')],
])('gets 20 calls through a limit of five a minute, with the delay %s', async (_, refusal) => {
  const options = skipping()
  const minutes = []
  const limited = (response) => {
    const nowMs = options.clock.nowMs()
    const minute = Math.floor(nowMs / 60_000)
    if (minutes.filter((each) => each === minute).length === 5)
      return refusal(Math.ceil(60 - (nowMs % 60_000) / 1000))(response)
    minutes.push(minute)
    return says('The Nile')(response)
  }
  const { ask } = await connect([limited], { ...options, callsAtOnce: 4 })
  const replies = await Promise.all(Array.from({ length: 20 }, () => ask()))
  expect(replies.map(({ text }) => text)).toEqual(Array(20).fill('The Nile'))
})

test("gives up, in the server's words, on a limit that never lifts", async () => {
  const { ask, chats } = await connect([gemini(59)], skipping())
  await expect(ask()).rejects.toThrow(/failed: 429, You exceeded your current quota\.$/)
  expect(chats).toHaveLength(7)
})

test.each([
  says('', { end: 'content_filter' }),
  sends(400, { error: { message: 'Filtered', code: 'content_filter' } }),
])('blames a content filter, and not the model (%#)', async (reply) => {
  const { ask } = await connect([reply])
  await expect(ask()).rejects.toMatchObject({ name: 'Models.ReplyWithheldError' })
})
