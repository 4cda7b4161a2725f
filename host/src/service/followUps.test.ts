import { expect, test, vi } from 'vitest'
import { ollamaServer, thinks } from '../../../providers/test/ollamaServer.ts'
import { setupOf } from '../swarm/setup.ts'
import { sourcesAfter, understandingOf } from './followUps.ts'

const id = `0x${'1'.repeat(64)}`
const result = {
  question: "What was Acme's revenue in 2023?",
  private: true,
  claims: [],
  report: { answer: { text: '$12 million', claims: [] }, sentences: [] },
}
const history = { find: () => undefined, readableResult: (bounty) => (bounty === id ? result : undefined) }

async function understand(reply: string, order = {}) {
  const ollama = await ollamaServer({ 'qwen3:8b': undefined }, { reply: thinks(reply, { thought: 10, window: 4096 }) })
  vi.stubEnv('OLLAMA_HOST', ollama.host)
  const context = { history, screen: { warn() {} }, signal: new AbortController().signal, check: (each) => each }
  const given = { question: 'And 2022?', after: { id }, ...order }
  const understood = await understandingOf(context, setupOf({ model: 'qwen3:8b' }), {})(given).finally(vi.unstubAllEnvs)
  return { ...understood, chats: ollama.chats }
}

test('the chat model completes a follow-up from the earlier question and answer, within the cap', async () => {
  const { question, followUp, chats, maxTokens } = await understand('{"question": "How much in 2022?"}', {
    maxTokens: 50_000,
  })
  expect({ question, followUp }).toEqual({ question: 'How much in 2022?', followUp: { of: id, asked: 'And 2022?' } })
  expect(JSON.stringify(chats)).toMatch(/Acme's revenue in 2023.*\$12 million/)
  expect(maxTokens).toBeLessThan(50_000)
})

test('the rules complete it if the reply is of no use or the cap is low, and the poster may have the last word', async () => {
  const byRule = "What was Acme's revenue in 2022?"
  expect((await understand('Sure!')).question).toBe(byRule)
  expect(await understand('{"question": "No?"}', { maxTokens: 100 })).toMatchObject({ question: byRule, chats: [] })
  expect(await understand('', { after: { id, understood: 'Mine?' } })).toMatchObject({ question: 'Mine?', chats: [] })
  await expect(understand('', { after: { id: '0x22' } })).rejects.toThrow('no question of bounty 0x22')
})

test('a follow-up to a private question never falls back on sources that would hear it', () => {
  const earlier = { id, isPrivate: true, sources: undefined }
  expect(() => sourcesAfter(earlier, setupOf({}), false)).toThrow('does not say which documents it had')
  expect(sourcesAfter(earlier, setupOf({ docs: ['others'] }), false)).toBeUndefined()
})
