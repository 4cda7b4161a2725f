import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'

/** Processes listen on the near address, and tell others to dial the far one. Linux puts both on loopback. */
export const near = '127.0.0.1'
export const far = '127.0.0.2'

/** Passes TCP from the far address to the same port of the near one, half a round trip late in each direction. */
export function slowLine(stack: AsyncDisposableStack) {
  const line = { roundTripMs: 0, openPort }

  function carry(from: Socket, to: Socket, notBeforeMs: number): void {
    let passing = Promise.resolve()
    const later = (act: () => void) => {
      const dueMs = Math.max(performance.now(), notBeforeMs) + line.roundTripMs / 2
      passing = passing.then(async () => {
        const waitMs = dueMs - performance.now()
        if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs))
        act()
      })
    }
    from.on('data', (chunk) => later(() => to.write(chunk)))
    from.on('close', () => later(() => to.end()))
    from.on('error', () => {})
  }

  async function openPort(): Promise<number> {
    const server = createServer({ noDelay: true }, (caller) => {
      const callee = connect({ host: near, port, noDelay: true })
      // TCP's own handshake costs a round trip before the first byte leaves.
      carry(caller, callee, performance.now() + line.roundTripMs)
      carry(callee, caller, 0)
    })
    await once(server.listen(0, far), 'listening')
    stack.defer(() => void server.close())
    const { port } = server.address() as AddressInfo
    return port
  }
  return line
}
