import { once } from 'node:events'
import { Hono } from 'hono'
import { expect, test, vi } from 'vitest'
import { reportCheckRoute } from './reportCheckRoute.ts'

test('four reports are checked at once, and a caller who leaves makes room for another', async () => {
  async function* report(_, signal) {
    yield { type: 'report', sentences: [] }
    if (!signal.aborted) await once(signal, 'abort')
  }
  const app = new Hono().post('/', reportCheckRoute({ report }, () => {}).answer)
  app.onError((error, c) => c.text(error.message, error.status))
  const body = JSON.stringify({ report: { name: 'a.md', text: 'It rained.' } })
  const post = () => app.request('/', { method: 'POST', headers: { 'content-type': 'application/json' }, body })

  const running = await Promise.all([post(), post(), post(), post()])
  expect(await (await post()).text()).toBe('4 reports are being checked already.')
  await Promise.all(running.map((response) => response.body.cancel()))
  await vi.waitFor(async () => {
    const reply = await post()
    await reply.body.cancel()
    expect(reply.status).toBe(200)
  })
})
