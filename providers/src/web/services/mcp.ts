import type { Client, Tool } from '@modelcontextprotocol/client'
import { outboundEnv } from '@scholar-swarm/sdk/outbound'
import { publicationDate } from '../../extract/dates.ts'
import { networkError, statusError, WebError } from '../errors.ts'
import { untilAborted } from '../waiting.ts'
import type { Lead, SearchService } from './service.ts'

export type McpServerOptions = {
  name: string
  /** By default the first tool with "search" in its name. */
  tool?: string
  /** Sent with every query. */
  arguments?: Record<string, unknown>
} & (
  | { command: string; args?: string[]; env?: Record<string, string> }
  | { url: string; headers?: Record<string, string> }
)

type Connection = { tool: string; queryArgument: string }

const startTimeoutMs = 60_000

/** MCP has no format for search results, so the pages are taken from wherever they are: objects with a URL, or prose. */
function leadsIn(value: unknown, depth = 0): Lead[] {
  if (depth > 8) return []
  if (typeof value === 'string') {
    try {
      return leadsIn(JSON.parse(value), depth + 1)
    } catch {
      const urls = (text: string) => text.match(/https?:\/\/(?:[^\s<>"'()[\]]|\([^\s()]*\))+/g) ?? []
      // Where results are labelled, other links are only mentioned in their snippets.
      const labelled = value.match(/^\W*(?:url|link|source)\W+https?:.*/gim)
      return urls(labelled?.join('\n') ?? value).map((url) => ({ url: url.replace(/[.,;:*]+$/, '') }))
    }
  }
  if (typeof value !== 'object' || !value) return []
  const fields: Record<string, unknown> = { ...value }
  const url = [fields.url, fields.link, fields.uri, fields.href].find((each) => typeof each === 'string')
  if (typeof url !== 'string') return Object.values(fields).flatMap((each) => leadsIn(each, depth + 1))
  const title = typeof fields.title === 'string' ? fields.title : undefined
  return [{ url, title, publishedAt: publicationDate(fields.publishedDate ?? fields.published_date ?? fields.date) }]
}

function chooseTool(tools: readonly Tool[], options: McpServerOptions): Connection {
  const tool = tools.find(({ name }) => (options.tool ? name === options.tool : /search/i.test(name)))
  const { properties = {}, required = [] } = tool?.inputSchema ?? {}
  const queryArgument = ['query', 'q', ...required].find(
    (name) => name in properties && !(name in (options.arguments ?? {})),
  )
  if (tool && queryArgument) return { tool: tool.name, queryArgument }
  throw new WebError('down', `It has no tool ${options.tool ? `"${options.tool}" ` : ''}that takes a query.`, {
    fix: `Set search.mcp.${options.name}.tool to one of: ${tools.map(({ name }) => name).join(', ')}.`,
    isFinal: true,
  })
}

/** A tool's error is free text that may hold a key, so it is sorted and not repeated. */
function toolFailure(text: string): WebError {
  const kind = /\b429\b|rate.?limit|too many/i.test(text)
    ? 'rate-limited'
    : /\b40[123]\b|unauthori|forbidden|api.?key/i.test(text)
      ? 'blocked'
      : 'down'
  const what = { 'rate-limited': 'a rate limit', blocked: 'that access was refused', down: 'a failure' }[kind]
  return new WebError(kind, `Its search tool reported ${what}.`, { fix: "Check the server's own settings and log." })
}

export function mcpSearch(options: McpServerOptions): SearchService {
  let client: Client | undefined
  let connection: Promise<Connection> | undefined
  let isClosed = false

  async function connect(): Promise<Connection> {
    const [{ Client, StreamableHTTPClientTransport }, { StdioClientTransport }] = await Promise.all([
      import('@modelcontextprotocol/client'),
      import('@modelcontextprotocol/client/stdio'),
    ])
    await client?.close()
    if (isClosed) throw new Error('closed')
    const opened = new Client({ name: 'scholar-swarm', version: '1' })
    client = opened
    const transport =
      'url' in options
        ? new StreamableHTTPClientTransport(new URL(options.url), { requestInit: { headers: options.headers } })
        : new StdioClientTransport({
            command: options.command,
            args: options.args,
            env: { ...outboundEnv(), ...options.env },
            stderr: 'ignore',
          })
    await opened.connect(transport, { timeout: startTimeoutMs })
    return chooseTool((await opened.listTools()).tools, options)
  }

  return {
    name: options.name,
    async search({ text, signal }) {
      connection ??= connect()
      const used = connection
      const result = await untilAborted(used, signal)
        .then(({ tool, queryArgument }) =>
          client?.callTool({ name: tool, arguments: { ...options.arguments, [queryArgument]: text } }, { signal }),
        )
        .catch((error) => {
          signal.throwIfAborted()
          // The server may have exited or forgotten the session, so the next search starts afresh.
          if (connection === used) connection = undefined
          const status = error?.status
          throw typeof status === 'number'
            ? statusError(status, { ifRefused: `Check search.mcp.${options.name}.headers.` })
            : networkError(error)
        })
      if (result?.isError) throw toolFailure(JSON.stringify(result.content))
      const structured = leadsIn(result?.structuredContent)
      return structured.length > 0 ? structured : leadsIn(result?.content)
    },
    async close() {
      isClosed = true
      await client?.close()
    },
  }
}
