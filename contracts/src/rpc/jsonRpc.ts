import { Agent, type IncomingMessage, request } from 'node:http'

/** The node answered, and its answer is an error. Anything else that a call throws means that no answer came. */
export class RpcError extends Error {
  override readonly name = 'RpcError'
  readonly code: number
  readonly data: unknown

  constructor({ code, message, data }: { code: number; message: string; data?: unknown }) {
    super(message)
    this.code = code
    this.data = data
  }
}

export type JsonRpc = {
  call<Result>(method: string, params?: readonly unknown[], signal?: AbortSignal): Promise<Result>
  close(): void
}

const timeoutMs = 30_000
const maxBodyBytes = 256 * 2 ** 20

export async function readJson(message: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = []
  let bytes = 0
  for await (const chunk of message) {
    bytes += chunk.length
    if (bytes > maxBodyBytes) throw new RangeError(`The message is larger than ${maxBodyBytes} bytes.`)
    chunks.push(chunk)
  }
  return JSON.parse(Buffer.concat(chunks).toString())
}

/** JSON-RPC on kept connections. It uses `node:http`, because loading `fetch` would slow every process's start. */
export function jsonRpc(url: string): JsonRpc {
  const options = { keepAlive: true, maxSockets: 8 }
  const agent =
    new URL(url).protocol === 'https:'
      ? new (process.getBuiltinModule('node:https').Agent)(options)
      : new Agent(options)
  return {
    async call<Result>(method: string, params: readonly unknown[] = [], signal?: AbortSignal) {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const headers = { 'content-type': 'application/json' }
        const sent = request(url, { method: 'POST', agent, headers, signal, timeout: timeoutMs }, resolve)
        sent.on('error', reject).on('timeout', () => sent.destroy(new Error(`no answer in ${timeoutMs / 1000} s`)))
        sent.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }))
      })
      const status = response.statusCode ?? 0
      const reply = (await readJson(response).catch(() => undefined)) as
        | { result?: Result; error?: RpcError }
        | undefined
      if (typeof reply?.error?.message === 'string' && status !== 429) throw new RpcError(reply.error)
      if (reply?.result === undefined) throw new Error(`HTTP ${status} with no JSON-RPC result`)
      return reply.result
    },
    close: () => agent.destroy(),
  }
}
