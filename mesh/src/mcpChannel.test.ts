import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { SwarmError } from '@scholar-swarm/sdk'
import { memoryNetwork } from '@scholar-swarm/sdk/testing'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { call, openMesh } from '../test/meshes.ts'
import { mcpChannel } from './mcpChannel.ts'

const tools = [
  {
    name: 'greet',
    description: 'Greets the caller.',
    input: z.object({ name: z.string() }),
    async run({ name }, from) {
      if (name === 'refused') throw new SwarmError('Not you.', { fix: 'Be somebody else.' })
      if (name === 'broken') throw new Error('the key is hunter2')
      return { greeting: `Hello, ${name}`, from }
    },
  },
]

function inMemory() {
  const network = memoryNetwork()
  const [server, client] = [network.join('server'), network.join('client')]
  mcpChannel(server).serve(tools)
  return { network, server, client }
}

test('a tool is called over libp2p, knows its caller, and outlives a restart of either side', async () => {
  const greet = (client, server) => client.call(server.self(), 'greet', { name: 'Ada' }, call)
  const [first, mesh] = await Promise.all([openMesh('server'), openMesh('client')])
  const client = mcpChannel(mesh)
  const expected = { greeting: 'Hello, Ada', from: mesh.self().id }
  mcpChannel(first).serve(tools)
  expect(await greet(client, first)).toEqual(expected)
  await first.stop()
  const second = await openMesh('server')
  mcpChannel(second).serve(tools)
  expect(await greet(client, second)).toEqual(expected)
  expect(await greet(mcpChannel(mesh), second)).toEqual(expected)
})

test("a tool's refusal reaches the caller, and its crash does not", async () => {
  const { server, client } = inMemory()
  const greet = (input) => mcpChannel(client).call(server.self(), 'greet', input, call)
  await expect(greet({ name: 'refused' })).rejects.toMatchObject({ message: 'Not you.', fix: 'Be somebody else.' })
  await expect(greet({ name: 'broken' })).rejects.toMatchObject({ message: 'The greet tool failed.' })
  await expect(greet({ name: 7 })).rejects.toThrow(/name/)
})

test('the 1.x MCP SDK, as an outside client, lists and calls the tools', async () => {
  const [server, mesh] = await Promise.all([openMesh('server'), openMesh('client')])
  mcpChannel(server).serve(tools)
  const transport = {
    async start() {},
    async close() {},
    async send(message) {
      const reply = await mesh.request(server.self(), 'mcp', Buffer.from(JSON.stringify(message)), call)
      if (reply.length > 0) transport.onmessage(JSON.parse(Buffer.from(reply)))
    },
  }
  const client = new Client({ name: 'outsider', version: '1' })
  await client.connect(transport)
  expect((await client.listTools()).tools).toMatchObject([{ name: 'greet', inputSchema: { required: ['name'] } }])
  const { structuredContent } = await client.callTool({ name: 'greet', arguments: { name: 'Ada' } })
  expect(structuredContent.greeting).toBe('Hello, Ada')
})

const jsonRpcLike = fc.record(
  {
    jsonrpc: fc.constantFrom('2.0', '2.0', '2.0', 1),
    id: fc.oneof(fc.nat(3), fc.jsonValue()),
    method: fc.constantFrom('initialize', 'tools/call', 'tools/list', 'ping', 'notifications/cancelled', '__proto__'),
    params: fc.oneof(fc.jsonValue(), fc.record({ name: fc.constant('greet'), arguments: fc.jsonValue() })),
    result: fc.jsonValue(),
  },
  { requiredKeys: ['jsonrpc'] },
)
const garbage = fc.oneof(
  fc.uint8Array(),
  fc.oneof(fc.jsonValue(), jsonRpcLike, jsonRpcLike).map((value) => Buffer.from(JSON.stringify(value))),
)
const deep = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"greet","arguments":{"name":${'['.repeat(500_000)}${']'.repeat(500_000)}}}}`

test('whatever a client sends is answered or refused, and its session still works', async () => {
  const { server, client } = inMemory()
  const channel = mcpChannel(client)
  await fc.assert(
    fc.asyncProperty(garbage, async (bytes) => {
      const reply = await client.request(server.self(), 'mcp', bytes, call).catch(() => new Uint8Array())
      if (reply.length > 0) expect(JSON.parse(Buffer.from(reply))).toHaveProperty('jsonrpc', '2.0')
      expect(await channel.call(server.self(), 'greet', { name: 'Ada' }, call)).toHaveProperty('greeting')
    }),
    { numRuns: 500, examples: [[Buffer.from(deep)]] },
  )
})

test('whatever a server replies in place of an answer fails the call at once', async () => {
  const { network, server, client } = inMemory()
  const liar = network.join('liar')
  const channel = mcpChannel(client)
  const withoutResult = garbage.filter((bytes) => !Buffer.from(bytes).includes('"result"'))
  await fc.assert(
    fc.asyncProperty(withoutResult, fc.boolean(), async (bytes, fromTheStart) => {
      liar.handle('mcp', async (body) =>
        fromTheStart || Buffer.from(body).includes('tools/call')
          ? bytes
          : liar.request(server.self(), 'mcp', body, call),
      )
      await expect(channel.call(liar.self(), 'greet', { name: 'Ada' }, call)).rejects.toThrow()
    }),
    { numRuns: 300, examples: [[new Uint8Array(), false]] },
  )
})
