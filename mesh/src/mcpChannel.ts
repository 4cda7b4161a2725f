import type { Mesh, ToolChannel } from '@scholar-swarm/sdk'

/** MCP over a mesh's unary requests: one JSON-RPC message in, and at most one out. */
export function mcpChannel(mesh: Mesh): ToolChannel {
  // A node needs one half at most, and each half is slow to load.
  let client: Promise<ToolChannel['call']> | undefined
  return {
    serve(tools) {
      const server = import('./mcpServer.ts').then(({ mcpHandler }) => mcpHandler(tools))
      mesh.handle('mcp', async (body, from) => (await server)(body, from))
    },
    async call(...request) {
      client ??= import('./mcpClient.ts').then(({ mcpCaller }) =>
        mcpCaller((to, body, signal) => mesh.request(to, 'mcp', body, { signal })),
      )
      return (await client)(...request)
    },
  }
}
