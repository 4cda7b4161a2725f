import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { addressOf } from '../../../cli/test/scratchHome.ts'
import { listenOn, sendJson } from '../system/httpServer.ts'
import { checkClock } from './chain.ts'
import { checkSearch } from './machine.ts'
import { checkSharedStore } from './storage.ts'

async function answering(status, body) {
  const stack = new AsyncDisposableStack()
  onTestFinished(() => stack.disposeAsync())
  const server = createServer((_, response) => sendJson(response, status, body))
  return `http://127.0.0.1:${await listenOn(stack, server, { host: '127.0.0.1', port: 0, flag: '' })}`
}

test.each([
  [0, 1, 'ok', 'within'],
  [600, 1, 'fail', '10 min behind'],
  [-10_800, 1, 'fail', '3.0 h ahead of'],
  [-600, 0, 'warn', 'or the chain is idle'],
])('a chain that is %d s ahead of the clock, and moves on by %d s, is %s', async (seconds, pace, status, detail) => {
  let time = Date.now() / 1000 + seconds
  const accounts = { time: async () => (time += pace) }
  expect(await checkClock({ accounts })).toMatchObject({ status, detail: expect.stringContaining(detail) })
})

test.each([
  [200, 'ok'],
  [403, 'fail'],
])('a search service that answers with %d is %s', async (code, status) => {
  const config = { search: { searxng: { url: await answering(code, { results: [] }) } } }
  expect(await checkSearch(['searxng'], config, new AbortController().signal)).toMatchObject([{ status }])
})

test.each([
  [true, [{}], 'names 1 storage node'],
  [true, null, 'names no storage node'],
  [false, [{}], 'no Flow contract'],
])('0G Storage needs its contract and a node (%#)', async (hasCode, trusted, detail) => {
  const settings = { indexer: await answering(200, { result: { trusted } }), flow: addressOf(1) }
  const target = { chainId: 31337, accounts: { hasCode: async () => hasCode } }
  expect((await checkSharedStore(settings, target)).detail).toContain(detail)
})
