import { type Handler, type Listener, type Mesh, maxAnnouncementBytes, maxFrameBytes } from '../ports/mesh.ts'

/** One request on its way, or one announcement on its way to one listener. `service` is an announcement's topic. */
type Transit = { kind: 'request' | 'announcement'; from: string; to: string; service: string; body: Uint8Array }

/**
 * Stands between sender and recipient. It may wait before calling `deliver` (a delay), call it twice (a repeat), throw
 * before it (a lost request) or after it (a lost reply), or never settle (a silent loss, which the caller must time out).
 */
export type Interceptor = (transit: Transit, deliver: () => Promise<Uint8Array>) => Promise<Uint8Array>

export type MemoryNetwork = {
  /** An id whose mesh has stopped can join again, as a node that restarts does. */
  join(id: string): Mesh
}

type Member = { handlers: Map<string, Handler>; listeners: Map<string, Listener>; stopping: AbortController }

/** A mesh inside one process. It sets no timer, so it runs the same under a simulated clock. */
export function memoryNetwork({
  intercept = (_, deliver) => deliver(),
}: {
  intercept?: Interceptor
} = {}): MemoryNetwork {
  const members = new Map<string, Member>()

  async function answer({ from, to, service, body }: Transit): Promise<Uint8Array> {
    // As on a real transport, the sender finishes what it is doing before the recipient hears.
    await undefined
    const member = members.get(to)
    if (!member) throw new Error(`The peer ${to} is not on the network.`)
    const handler = member.handlers.get(service)
    if (!handler) throw new Error('The peer does not offer this service.')
    const handle = async () => checked(await handler(Uint8Array.from(body), from), maxFrameBytes)
    return unless(
      [member.stopping.signal],
      handle().catch(() => Promise.reject(new Error('The peer failed to handle the request.'))),
    )
  }

  async function hear({ from, to, service, body }: Transit): Promise<Uint8Array> {
    members.get(to)?.listeners.get(service)?.(Uint8Array.from(body), from)
    return new Uint8Array()
  }

  function join(id: string): Mesh {
    if (members.has(id)) throw new Error(`${id} is on the network already. Stop its mesh before it joins again.`)
    const member: Member = { handlers: new Map(), listeners: new Map(), stopping: new AbortController() }
    const stopped = member.stopping.signal
    members.set(id, member)
    return {
      self: () => ({ id, routes: [] }),
      async request(to, service, body, { signal }) {
        signal.throwIfAborted()
        stopped.throwIfAborted()
        const transit: Transit = { kind: 'request', from: id, to: to.id, service, body: checked(body, maxFrameBytes) }
        return unless(
          [signal, stopped],
          intercept(transit, () => answer(transit)),
        )
      },
      handle: (service, handler) => void member.handlers.set(service, handler),
      gossip: {
        async announce(topic, announced) {
          stopped.throwIfAborted()
          const body = checked(announced, maxAnnouncementBytes)
          for (const [to, { listeners }] of members) {
            if (to === id || !listeners.has(topic)) continue
            const transit: Transit = { kind: 'announcement', from: id, to, service: topic, body }
            intercept(transit, () => hear(transit)).catch(() => {})
          }
        },
        listen: (topic, listener) => void member.listeners.set(topic, listener),
      },
      async stop() {
        if (members.get(id) === member) members.delete(id)
        member.stopping.abort(new Error('The connection closed before the reply came.'))
      },
    }
  }
  return { join }
}

/** A copy, as a real transport would make. */
function checked(body: Uint8Array, maxBytes: number): Uint8Array {
  if (body.length > maxBytes)
    throw new RangeError(`A frame may hold ${maxBytes} bytes, and this one has ${body.length}.`)
  return Uint8Array.from(body)
}

function unless<Value>(signals: AbortSignal[], work: Promise<Value>): Promise<Value> {
  const signal = AbortSignal.any(signals)
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason)
    if (signal.aborted) abort()
    // Node keeps a combined signal alive for as long as it has a listener, and the work may never settle.
    signal.addEventListener('abort', abort, { once: true })
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
