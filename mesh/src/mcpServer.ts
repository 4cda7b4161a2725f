import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  McpServer,
  parseJSONRPCMessage,
  type RequestId,
  type Transport,
} from '@modelcontextprotocol/server'
import { type Handler, SwarmError, type Tool, ToolRefusalError } from '@scholar-swarm/sdk'

const maxSessions = 256

/** Hands a peer's messages to its server, and each reply back to the request that is waiting for it. */
class InboundTransport implements Transport {
  onmessage?: Transport['onmessage']
  onclose?: () => void
  readonly #waiting = new Map<RequestId, (reply: JSONRPCMessage | undefined) => void>()
  #nextId = 0

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    if ('id' in message && message.id !== undefined && !('method' in message)) this.#waiting.get(message.id)?.(message)
  }

  async close(): Promise<void> {
    for (const answer of this.#waiting.values()) answer(undefined)
    this.onclose?.()
  }

  /** Requests get ids of this side's own, because a peer that restarts uses its old ids again. */
  async exchange(message: JSONRPCMessage): Promise<unknown> {
    // No notification bears on a tool call here: a call that is cancelled runs to its end, and its reply is dropped.
    if (!isJSONRPCRequest(message)) return undefined
    const id = this.#nextId++
    const reply = await new Promise<JSONRPCMessage | undefined>((resolve) => {
      this.#waiting.set(id, resolve)
      this.onmessage?.({ ...message, id })
    })
    this.#waiting.delete(id)
    if (!reply) throw new Error('The session was closed.')
    return { ...reply, id: message.id }
  }
}

async function openSession(tools: readonly Tool[], peer: string): Promise<InboundTransport> {
  const server = new McpServer({ name: 'scholar-swarm', version: '1' })
  for (const { name, description, input, run } of tools) {
    server.registerTool(name, { description, inputSchema: input }, async (args, context) => {
      const { signal, _meta: meta } = context.mcpReq
      const extra = {}
      const onMeta = (_meta: object) => void Object.assign(extra, { _meta })
      try {
        return { content: [], structuredContent: await run(args, peer, { signal, meta, onMeta }), ...extra }
      } catch (error) {
        if (error instanceof ToolRefusalError) {
          const content = [{ type: 'text' as const, text: JSON.stringify(error.details) }]
          return { isError: true, content, structuredContent: error.details }
        }
        const { message, fix } =
          error instanceof SwarmError ? error : { message: `The ${name} tool failed.`, fix: "Ask the node's operator." }
        return { isError: true, content: [message, fix].map((text) => ({ type: 'text' as const, text })) }
      }
    })
  }
  const transport = new InboundTransport()
  await server.connect(transport)
  return transport
}

/** One MCP server for each peer, so that a tool knows its caller. The longest idle makes room for a new one. */
export function mcpHandler(tools: readonly Tool[]): Handler {
  const sessions = new Map<string, Promise<InboundTransport>>()
  return async (body, from) => {
    const message = parseJSONRPCMessage(JSON.parse(new TextDecoder().decode(body)))
    const session = sessions.get(from) ?? openSession(tools, from)
    sessions.delete(from)
    sessions.set(from, session)
    const [idlest] = sessions
    if (idlest && sessions.size > maxSessions) {
      sessions.delete(idlest[0])
      void idlest[1].then((transport) => transport.close())
    }
    const reply = await (await session).exchange(message)
    return reply === undefined ? new Uint8Array() : new TextEncoder().encode(JSON.stringify(reply))
  }
}
