import { execFile } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { notes, question } from './node.ts'

export function apiTests(node) {
  const asked = {
    question,
    budget: '10000000',
    critics: 2,
    documents: [notes, { name: '../../outside.md', text: 'Ferries ran before.' }],
  }
  let bounty
  let openApi
  const conforms = (path, method, value) => {
    const [success] = Object.values(openApi.paths[`/v1${path}`][method].responses)
    z.fromJSONSchema(Object.values(success.content)[0].schema).parse(value)
  }

  /** `fetch` will not send a Host or a length of the caller's choosing. */
  const statusOf = (path, headers, method = 'GET') =>
    new Promise((resolve, reject) => {
      const sent = request(node.url + path, {
        method,
        headers: { authorization: `Bearer ${node.token}`, ...headers },
        agent: false,
      })
      sent.on('error', reject).on('response', ({ statusCode }) => {
        resolve(statusCode)
        sent.destroy()
      })
      sent.flushHeaders()
    })

  test('it listens on loopback, and wants its token, its own host name and its own origin', async () => {
    expect(node.url).toMatch(/^http:\/\/127\.0\.0\.1:/)
    expect(await statusOf('/v1/swarm', {})).toBe(200)
    expect(await statusOf('/v1/swarm', { origin: node.url })).toBe(200)
    for (const path of ['/v1/swarm', '/v1/bounties', '/mcp']) {
      for (const authorization of ['', `Bearer ${node.token}x`])
        expect(await statusOf(path, { authorization })).toBe(401)
      for (const origin of ['null', 'http://127.0.0.1:1', 'https://other.example'])
        expect(await statusOf(path, { origin })).toBe(403)
    }
    for (const path of ['/', '/v1/swarm']) expect(await statusOf(path, { host: 'other.example' })).toBe(403)
    expect((await fetch(node.url)).headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'self';/,
    )
  })

  test('a bad request is told its cause, and escrows nothing', async () => {
    const refusals = [
      [{ question: ' ' }, /question is empty/],
      [{ question, budget: '1' }, /cannot cover the fees/],
      [{ question, budget: 50 }, /^budget:/],
      [{ question, critics: 16 }, /panel cannot have 16/],
      [{ question, budget: '500000001' }, /may spend 500.00 pUSD in 24 hours/],
      [{ question, docs: ['docs'] }, /Unrecognized key: "docs"/],
      [{ question, with: ['careless.ts'] }, /Unrecognized key: "with"/],
      [{ question, documents: [{ name: 'a', url: node.url }] }, /either text or base64/],
      [{ question, documents: [{ name: 'a', base64: '%%%' }] }, /not base64/],
      [{ question, documents: [{ name: 'empty.txt', text: '' }] }, /None of the documents can be read.*empty\.txt/s],
      [{ question, documents: Array(201).fill(notes) }, /^documents: Too big/],
      [{ question, search: ['unoffered'] }, /does not offer/],
      ['{"question":', /not valid JSON/],
    ]
    for (const [body, message] of refusals) {
      const { error } = await node.call('/bounties', body)
      expect(error.message).toMatch(message)
      expect(error.message).not.toContain(node.box.home)
    }
    expect(await statusOf('/v1/bounties', { 'content-length': 2 ** 27 }, 'POST')).toBe(413)
    expect((await node.call('/bounties', asked, { 'content-type': 'text/plain' })).error.name).toBe('Gateway.NotJson')
    expect(await node.call('/bounties')).toEqual({ items: [] })
    expect((await node.call('/swarm')).cap.left).toBe('500000000')
  })

  test('the same key posts once, and a larger panel is started for it', async () => {
    const post = (body) => node.call('/bounties', body, { 'idempotency-key': 'first' })
    const [first, second] = await Promise.all([post(asked), post(asked)])
    bounty = first
    expect(second.id).toMatch(/^0x/)
    expect(first).toMatchObject({ id: second.id, documents: ['_.._outside.md', 'notes.md'] })
    expect((await post({ ...asked, words: 99 })).error.name).toBe('Gateway.KeyReused')

    const timeline = await node.events(bounty.id)
    expect(timeline.map(({ id }) => id)).toEqual(timeline.map((_, at) => at + 1))
    expect(timeline[0].event.critics).toHaveLength(2)
    expect(timeline.at(-1).event).toMatchObject({ type: 'ended', status: 'answered' })
    expect(await node.events(bounty.id, { 'last-event-id': '3' })).toEqual(timeline.slice(3))
    const { refund } = timeline.at(-1).event.settlement
    expect((await node.call('/swarm')).cap.left).toBe(`${490_000_000n + BigInt(refund)}`)
  })

  test('its answers are as its OpenAPI document says', async () => {
    openApi = await (await fetch(`${node.url}/v1/openapi.json`)).json()
    for (const path of [
      '/swarm',
      '/bounties',
      '/agents',
      '/bounties/{id}',
      '/bounties/{id}/result',
      '/bounties/{id}/audit',
    ])
      conforms(path, 'get', await node.call(path.replace('{id}', bounty.id)))
    for (const entry of await node.events(bounty.id)) conforms('/bounties/{id}/events', 'get', entry)
    conforms('/quotes', 'post', await node.call('/quotes', { question }))
    expect(() => conforms('/swarm', 'get', {})).toThrow()
  })

  test('the bundle downloads and verifies, and the audit notices a changed file', async () => {
    const word = await (await node.fetch(`/v1/bounties/${bounty.id}/files/report.docx`)).bytes()
    expect(Buffer.from(word).includes('word/footnotes.xml')).toBe(true)
    expect((await node.fetch(`/v1/bounties/${bounty.id}/files/table-9.csv`)).status).toBe(400)
    const zip = await (await node.fetch(`/v1/bounties/${bounty.id}/files/bundle.zip`)).bytes()
    node.box.write(Object.fromEntries(Object.entries(unzipSync(zip)).map(([path, bytes]) => [`out/${path}`, bytes])))
    expect((await node.box.json(['verify', 'out'])).sound).toBe(true)
    expect((await node.fetch(`/v1/bounties/${bounty.id}/files/manifest.json`)).status).toBe(400)

    const path = join(node.box.home, 'bounties', bounty.id, 'report.md')
    const original = readFileSync(path)
    writeFileSync(path, 'Something else.')
    expect(await node.call(`/bounties/${bounty.id}/audit`)).toMatchObject({
      sound: false,
      faults: [{ file: 'report.md' }],
    })
    writeFileSync(path, original)
  })

  test('a rating reaches the chain once, and agents come a page at a time, with their earnings', async () => {
    await node.call(`/bounties/${bounty.id}/rating`, { rating: 4 })
    expect((await node.call(`/bounties/${bounty.id}/rating`, { rating: 1 })).rating).toBe(4)
    const first = await node.call('/agents?limit=4')
    const rest = await node.call(`/agents?after=${first.next}`)
    const agents = [...first.items, ...rest.items]
    expect([agents.length, rest.next]).toEqual([7, undefined])
    const { payouts } = (await node.call(`/bounties/${bounty.id}/result`)).settlement
    expect(agents.find(({ role }) => role === 'synthesizer')).toMatchObject({
      online: true,
      reputation: { ratings: 1, ratingSum: 4 },
      earned: payouts.find(({ role }) => role === 'synthesizer').amount,
    })
  })

  test("skill.md's commands work as they are written", async (context) => {
    if (!existsSync('/usr/bin/curl')) context.skip('There is no curl.')
    const skill = await (await fetch(`${node.url}/skill.md`)).text()
    const env = { PATH: process.env.PATH, TOKEN: node.token, KEY: 'skill', ID: '' }
    const outputs = []
    for (const [, script] of skill.matchAll(/```sh\n(.*?)```/gs)) {
      outputs.push((await promisify(execFile)('sh', ['-c', script], { env })).stdout)
      if (outputs.length === 2) env.ID = JSON.parse(outputs[1]).id
    }
    expect(JSON.parse(outputs[3]).report.markdown).toContain('May 1931')
    expect(JSON.parse(outputs[4]).results[0].verdict).toBe('unsupported')
    expect(JSON.parse(outputs[5]).disclosure).toContain('will be public')
    expect((await node.call('/bounties?limit=1')).next).toBe(env.ID)
  })
}
