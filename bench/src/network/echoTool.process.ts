// One tool, served over the mesh and over the MCP SDK's Streamable HTTP.
import { randomBytes, randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js'
import { libp2pMesh, mcpChannel } from '@scholar-swarm/mesh'
import { z } from 'zod'

const input = z.object({ text: z.string() })
const mesh = await libp2pMesh({ seed: randomBytes(32), wide: {} })
mcpChannel(mesh).serve([{ name: 'echo', description: 'Echoes.', input, run: async (args) => input.parse(args) }])

// One kept session with JSON replies is the fastest way to run the HTTP transport.
const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, enableJsonResponse: true })
const tools = new McpServer({ name: 'echo', version: '1' })
tools.registerTool('echo', { inputSchema: input }, async (args) => ({ content: [], structuredContent: args }))
await tools.connect(transport)
const server = createServer((request, response) => transport.handleRequest(request, response))
await once(server.listen(0, '127.0.0.1'), 'listening')

process.on('disconnect', () => process.exit())
process.send?.({ peer: mesh.self(), address: server.address() })
