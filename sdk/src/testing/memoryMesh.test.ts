import { describe, expect, test } from 'vitest'
import { describeMesh } from './describeMesh.ts'
import { memoryNetwork } from './memoryMesh.ts'

describeMesh({ describe, test }, 'memory', memoryNetwork)

test('an interceptor can repeat a request and lose its reply', async () => {
  const network = memoryNetwork({
    async intercept(_, deliver) {
      await deliver()
      await deliver()
      throw new Error('lost')
    },
  })
  const [a, b] = [network.join('a'), network.join('b')]
  const callers = []
  b.handle('count', async (body, from) => callers.push(from) && body)
  const signal = new AbortController().signal
  await expect(a.request(b.self(), 'count', new Uint8Array(), { signal })).rejects.toThrow('lost')
  expect(callers).toEqual(['a', 'a'])
})
