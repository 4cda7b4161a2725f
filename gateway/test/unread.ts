import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { expect, onTestFinished, test } from 'vitest'
import { notes } from './node.ts'

const brokenLease = { name: 'lease.pdf', text: '%PDF-1.4 cut short' }

export function unreadTests(node) {
  const asked = { question: 'When does the warehouse lease end?', budget: '10000000', documents: [notes, brokenLease] }
  const capLeft = async () => (await node.call('/swarm')).cap.left

  test('a quote names them, and a posting can be refused for them, for free', async () => {
    const left = await capLeft()
    const unread = [{ subject: 'lease.pdf', message: expect.stringContaining('corrupt'), likely: true }]
    expect(await node.call('/quotes', asked)).toMatchObject({ unread })
    expect(await node.call('/asks/quotes', { ...asked, format: { type: 'text' } })).toMatchObject({ unread })
    const { error } = await node.call('/bounties', { ...asked, ifUnread: 'refuse' })
    expect(error).toMatchObject({
      name: 'Gateway.Unread',
      message: expect.stringContaining('lease.pdf: It is corrupt'),
    })
    expect(await capLeft()).toBe(left)
  })

  test('MCP refuses until it is told to go on, and then the report names the file first', async () => {
    const client = new Client({ name: 'test', version: '1' })
    const requestInit = { headers: { authorization: `Bearer ${node.token}` } }
    await client.connect(new StreamableHTTPClientTransport(new URL(`${node.url}/mcp`), { requestInit }))
    onTestFinished(() => client.close())
    const { budget, ...input } = { ...asked, budgetTokens: 10, waitSeconds: 110 }
    const research = (more) =>
      client.callTool({ name: 'research', arguments: { ...input, ...more } }, { timeout: 120_000 })

    expect(await research()).toMatchObject({ isError: true, content: [{ text: expect.stringContaining('lease.pdf') }] })
    const { bounty, report } = (await research({ ifUnread: 'proceed' })).structuredContent
    expect(report).toContain('?\n\n**A likely source could not be read: lease.pdf**')
    expect((await node.call(`/bounties/${bounty}`)).unread).toEqual({ sources: ['lease.pdf'], likely: true })
  })
}
