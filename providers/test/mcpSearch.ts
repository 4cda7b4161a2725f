import { fileURLToPath } from 'node:url'
import { McpServer } from '@modelcontextprotocol/server'
import { z } from 'zod'

/** One tool answers in prose and one in JSON, as real servers do. */
export function searchServer(urls) {
  const server = new McpServer({ name: 'stand-in', version: '1.0.0' })
  const say = (text) => ({ content: [{ type: 'text', text }] })
  server.registerTool('web_search', { inputSchema: z.object({ query: z.string() }) }, ({ query }) => {
    if (query === 'too often') throw new Error('HTTP 429 for the key sk-secret')
    if (query === 'crash') process.exit(1)
    return say(urls.map((url) => `Title: A page\nDescription: SNIPPET, see ${url}/mentioned\nURL: ${url}`).join('\n\n'))
  })
  server.registerTool('lookup', { inputSchema: z.object({ words: z.string(), count: z.number() }) }, ({ count }) =>
    say(
      JSON.stringify({ organic: urls.slice(0, count).map((link) => ({ link, title: 'A page', snippet: 'SNIPPET' })) }),
    ),
  )
  return server
}

/** The settings that start it as a program. */
export function mcpCommand(urls) {
  return {
    command: process.execPath,
    args: [fileURLToPath(new URL('./mcpSearch.process.ts', import.meta.url)), JSON.stringify(urls)],
  }
}
