import { expect, onTestFinished, test } from 'vitest'
import { addressOf } from '../../../cli/test/scratchHome.ts'
import { listenOn } from '../system/httpServer.ts'
import { publicRpc } from './publicRpc.ts'
import { rateLimit } from './rateLimit.ts'

async function open() {
  const reached = []
  const backend = {
    call: async (method) => ({ result: reached.push(method) }),
    fund: async (address) => void reached.push(address),
  }
  const stack = new AsyncDisposableStack()
  onTestFinished(() => stack.disposeAsync())
  const port = await listenOn(stack, publicRpc(backend), { host: '127.0.0.1', port: 0, flag: '' })
  const post = (body, path = '/', headers = {}) =>
    fetch(`http://127.0.0.1:${port}${path}`, {
      method: 'POST',
      headers,
      body: typeof body === 'string' ? body : JSON.stringify(body),
    })
  return { post, reached }
}

test('passes on only what a public node offers, in a batch too', async () => {
  const { post, reached } = await open()
  const barred = [
    ...['anvil_setBalance', 'anvil_impersonateAccount', 'evm_increaseTime', 'debug_traceCall', 'constructor'],
    ...['eth_sendTransaction', 'eth_sendUnsignedTransaction', 'eth_accounts', 'eth_sign', 'ETH_CHAINID'],
  ].map((method) => ({ method }))
  const unsafe = [
    { method: 'eth_call', params: [{}, 'latest', { [addressOf(1)]: { balance: '0x1' } }] },
    { method: 'eth_sendRawTransaction', params: ['0x7ef800'] },
    [{ method: 'anvil_reset' }],
  ]
  const replies = await (await post([...barred, ...unsafe, { id: 'last', method: 'eth_chainId' }])).json()
  expect(replies.pop()).toEqual({ jsonrpc: '2.0', id: 'last', result: 1 })
  expect(replies.map(({ error }) => error.code)).toEqual([...barred.map(() => -32601), -32602, -32602, -32600])
  expect(await (await post(barred[0])).json()).toMatchObject({ error: { code: -32601 } })
  expect(reached).toEqual(['eth_chainId'])
})

test('refuses what is too large, malformed or from a web page', async () => {
  const { post, reached } = await open()
  const call = { method: 'eth_chainId' }
  expect((await post({ ...call, padding: 'x'.repeat(2 ** 20) })).status).toBe(413)
  expect((await post(Array(101).fill(call))).status).toBe(400)
  expect((await post('{')).status).toBe(400)
  expect((await post(call, '/', { origin: 'http://example.test' })).status).toBe(403)
  expect((await post({ address: 'me' }, '/faucet')).status).toBe(400)
  expect(reached).toEqual([])
})

test('the faucet serves one wallet ten times an hour', async () => {
  const { post, reached } = await open()
  const ask = (digit) => post({ address: addressOf(digit) }, '/faucet')
  for (let asked = 0; asked < 10; asked++) await ask(1)
  const refused = await ask(1)
  expect(refused.status).toBe(429)
  expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0)
  expect((await ask(2)).status).toBe(200)
  expect(reached).toHaveLength(11)
})

test('a rate limit lifts when its window ends', () => {
  let nowMs = 0
  const wait = rateLimit(2, 60, () => nowMs)
  expect([wait('a', 2), wait('a'), wait('b')]).toEqual([0, 60, 0])
  nowMs = 60_000
  expect(wait('a')).toBe(0)
})
