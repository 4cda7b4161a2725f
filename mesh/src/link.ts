import { setImmediate, setTimeout } from 'node:timers/promises'
import type { Stream } from '@libp2p/interface'
import { byteStream } from '@libp2p/utils'
import { maxFrameBytes } from '@scholar-swarm/sdk'
import type { Services } from './services.ts'
import { updateWindowLazily, withoutStacks } from './tuning.ts'

// A frame is its length (4 bytes), then: kind (1), call id (4), length of the service's name (1), that name, the body.
// The length is not a varint, because libp2p's reader of those will follow an endless one for ever.
const kinds = { request: 0, reply: 1, failure: 2 } as const
const headerBytes = 6
const maxNameBytes = 255
const maxWireBytes = maxFrameBytes + headerBytes + maxNameBytes
const maxBufferedBytes = 8 * maxWireBytes
/** After this many of one peer's requests in a row, other peers get a turn. */
const requestsPerTurn = 32

type Frame = { kind: number; id: number; service: string; body: Uint8Array }

/** With its length in front. */
export function encodeFrame({ kind, id, service, body }: Frame): Buffer {
  const name = Buffer.from(service)
  if (name.length > maxNameBytes) throw new RangeError(`A service's name may have ${maxNameBytes} bytes.`)
  const header = Buffer.from([0, 0, 0, 0, kind, 0, 0, 0, 0, name.length])
  header.writeUInt32BE(headerBytes + name.length + body.length, 0)
  header.writeUInt32BE(id, 5)
  return Buffer.concat([header, name, body])
}

/** Reads what follows the length. `undefined` for bytes that are not a frame. */
export function decodeFrame(frame: Uint8Array): Frame | undefined {
  const bytes = Buffer.from(frame.buffer, frame.byteOffset, frame.byteLength)
  if (bytes.length < headerBytes) return undefined
  const kind = bytes.readUInt8(0)
  const bodyAt = headerBytes + bytes.readUInt8(5)
  if (kind > kinds.failure || bodyAt > bytes.length || bytes.length - bodyAt > maxFrameBytes) return undefined
  const service = bytes.toString('utf8', headerBytes, bodyAt)
  return { kind, id: bytes.readUInt32BE(1), service, body: bytes.subarray(bodyAt) }
}

function framed(stream: Stream) {
  const wire = byteStream(stream, { maxBufferSize: maxBufferedBytes })
  stream.maxReadBufferLength = 2 * maxBufferedBytes
  updateWindowLazily(stream)
  // libp2p lets only one writer at a time wait for a full stream to drain.
  let writing: Promise<unknown> = Promise.resolve()
  let unwrittenBytes = 0
  return {
    async read(): Promise<Frame> {
      const length = (await wire.read({ bytes: 4 })).getUint32(0)
      const fits = length >= headerBytes && length <= maxWireBytes
      const frame = fits && decodeFrame((await wire.read({ bytes: length })).subarray())
      if (!frame) throw new Error('The peer sent a malformed frame.')
      return frame
    },
    write(frame: Frame): Promise<void> {
      const bytes = encodeFrame(frame)
      unwrittenBytes += bytes.length
      const written = writing.then(() => withoutStacks(() => wire.write(bytes)))
      const settle = () => {
        unwrittenBytes -= bytes.length
      }
      writing = written.then(settle, settle)
      return written
    },
    /** Something to wait for, if the peer is not reading what it has been sent. */
    backlog: () => (unwrittenBytes > maxBufferedBytes ? writing : undefined),
  }
}

/** The request may or may not have run. */
export class LinkClosedError extends Error {}

export type Caller = {
  request(service: string, body: Uint8Array, signal: AbortSignal): Promise<Uint8Array>
  isAwaited(): boolean
  closed: Promise<void>
}

/** Makes many calls at once over one kept stream, which is five times faster than a stream for each. */
export function callOver(stream: Stream): Caller {
  const frames = framed(stream)
  const pending = new Map<number, PromiseWithResolvers<Uint8Array>>()
  const closedError = (cause: unknown) => new LinkClosedError('The connection closed before the reply came.', { cause })
  let nextId = 0

  async function readReplies(): Promise<never> {
    for (;;) {
      const { kind, id, body } = await frames.read()
      if (id >= nextId) throw new Error('The peer answered a request that was never made.')
      if (kind === kinds.reply) pending.get(id)?.resolve(body)
      else pending.get(id)?.reject(new Error(new TextDecoder().decode(body.subarray(0, 300))))
    }
  }
  const closed = readReplies().catch((cause) => {
    const error = closedError(cause)
    stream.abort(error)
    for (const { reject } of pending.values()) reject(error)
  })

  return {
    closed,
    isAwaited: () => pending.size > 0,
    async request(service, body, signal) {
      signal.throwIfAborted()
      const id = nextId++ % 2 ** 32
      const reply = Promise.withResolvers<Uint8Array>()
      const abort = () => reply.reject(signal.reason)
      frames.write({ kind: kinds.request, id, service, body }).catch((cause) => reply.reject(closedError(cause)))
      pending.set(id, reply)
      signal.addEventListener('abort', abort)
      try {
        return await reply.promise
      } finally {
        pending.delete(id)
        signal.removeEventListener('abort', abort)
      }
    },
  }
}

/**
 * Answers a peer's requests until the stream ends or breaks the framing. A peer that passes its rate, or leaves its
 * replies unread, is not read from for a while: that costs this node nothing, where even a refusal would.
 */
export async function answerOver(stream: Stream, services: Services, from: string): Promise<void> {
  const frames = framed(stream)
  const respond = async ({ id, service, body }: Frame) => {
    const answer = await services.answer(service, body, from)
    const frame =
      'reply' in answer
        ? { kind: kinds.reply, body: answer.reply }
        : { kind: kinds.failure, body: Buffer.from(answer.refusal) }
    await frames.write({ ...frame, id, service: '' }).catch(() => {})
  }
  try {
    for (let count = 1; ; count++) {
      const frame = await frames.read()
      if (frame.kind !== kinds.request) throw new Error('The peer sent a reply where a request belongs.')
      const waitMs = services.charge(from, frame.body.length)
      const wait = waitMs > 0 ? setTimeout(waitMs, undefined, { ref: false }) : frames.backlog()
      if (wait) {
        stream.pause()
        await wait
        stream.resume()
      } else if (count % requestsPerTurn === 0) await setImmediate()
      void respond(frame)
    }
  } catch (cause) {
    stream.abort(new Error('The stream ended.', { cause }))
  }
}
