// Two habits of the libp2p stack that together took a quarter of a busy node's time. Neither change alters the wire format.
import { noise } from '@chainsafe/libp2p-noise'
import type { MessageStream, Stream } from '@libp2p/interface'

/** Noise, and Node's ciphers under it, throw and catch an error for each frame. What costs is recording its stack. */
export function withoutStacks<T>(work: () => T): T {
  const limit = Error.stackTraceLimit
  Error.stackTraceLimit = 0
  try {
    return work()
  } finally {
    Error.stackTraceLimit = limit
  }
}

function decryptingCheaply(connection: MessageStream): MessageStream {
  const dispatch = connection.dispatchEvent.bind(connection)
  connection.dispatchEvent = (event) => withoutStacks(() => dispatch(event))
  return connection
}

export const tunedNoise: typeof noise = (init) => (components) => {
  const plain = noise(init)(components)
  const [inbound, outbound] = [plain.secureInbound.bind(plain), plain.secureOutbound.bind(plain)]
  plain.secureInbound = (connection, options) => inbound(decryptingCheaply(connection), options)
  plain.secureOutbound = (connection, options) => outbound(decryptingCheaply(connection), options)
  return plain
}

/** The parts of a yamux stream that it does not declare. A stream without them is left as it is. */
type Windowed = { recvWindow?: number; recvWindowCapacity?: number; sendWindowUpdate?(): void }

/** Yamux answers each frame with a window update, which doubles the packets. Once half is used is soon enough. */
export function updateWindowLazily(stream: Stream & Windowed): void {
  const update = stream.sendWindowUpdate?.bind(stream)
  if (!update) return
  stream.sendWindowUpdate = () => {
    const { recvWindow = 0, recvWindowCapacity = 0 } = stream
    if (recvWindowCapacity <= recvWindow / 2) update()
  }
}
