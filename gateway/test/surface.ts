import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { onTestFinished, test } from 'vitest'
import { expectSurface } from '../../cli/test/surface.ts'

export function surfaceTests(node) {
  test('the OpenAPI document', async () => expectSurface('openapi', await node.call('/openapi.json')))

  test('the MCP tools', async () => {
    const client = new Client({ name: 'test', version: '1' })
    const requestInit = { headers: { authorization: `Bearer ${node.token}` } }
    await client.connect(new StreamableHTTPClientTransport(new URL(`${node.url}/mcp`), { requestInit }))
    onTestFinished(() => client.close())
    await expectSurface('mcp', (await client.listTools()).tools)
  })
}
