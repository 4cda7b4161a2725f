import { fork } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { libp2pMesh, mcpChannel } from '@scholar-swarm/mesh'

const warmUpBlocks = 10
const blocks = 40
const callsPerBlock = 50

/** Times one call after another to a tool in another process. The two ways take turns, so both meet the same noise. */
export async function timeToolCalls(): Promise<Record<'mesh' | 'http', number[]>> {
  await using stack = new AsyncDisposableStack()
  const server = stack.adopt(fork(new URL('./echoTool.process.ts', import.meta.url)), (child) => void child.kill())
  const [{ peer, address }] = await once(server, 'message')
  const mesh = stack.adopt(await libp2pMesh({ seed: randomBytes(32), wide: {} }), (opened) => opened.stop())
  const channel = mcpChannel(mesh)
  const client = stack.adopt(new Client({ name: 'bench', version: '1' }), (opened) => opened.close())
  await client.connect(new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${address.port}/`)))

  const input = { text: 'x'.repeat(256) }
  const { signal } = new AbortController()
  const ways = {
    mesh: () => channel.call(peer, 'echo', input, { signal }),
    http: async () => (await client.callTool({ name: 'echo', arguments: input })).structuredContent,
  }
  const times = { mesh: [] as number[], http: [] as number[] }
  for (let block = -warmUpBlocks; block < blocks; block++) {
    for (const way of ['mesh', 'http'] as const) {
      for (let count = 0; count < callsPerBlock; count++) {
        const startMs = performance.now()
        const output = await ways[way]()
        if (block >= 0) times[way].push(performance.now() - startMs)
        if (JSON.stringify(output) !== JSON.stringify(input)) throw new Error(`The tool did not echo over ${way}.`)
      }
    }
  }
  return times
}
