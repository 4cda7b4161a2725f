import { once } from 'node:events'
import type { Server, ServerResponse } from 'node:http'
import { InputError, messageOf } from '@scholar-swarm/sdk'

/** Listens until `stack` is disposed of, and returns the port. `flag` is how the user chooses another. */
export async function listenOn(
  stack: AsyncDisposableStack,
  server: Server,
  { host, port, flag }: { host: string; port: number; flag: string },
): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening')
  } catch (cause) {
    throw new InputError(`Cannot listen on ${host}:${port}: ${messageOf(cause)}`, {
      fix: `Stop what is using the port, or choose another with ${flag}.`,
      cause,
    })
  }
  stack.defer(() => {
    server.close()
    server.closeAllConnections()
  })
  const address = server.address()
  return typeof address === 'object' && address ? address.port : port
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
}
