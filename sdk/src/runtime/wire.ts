// The two requests that nodes make of each other, besides MCP.
import { z } from 'zod'
import { SwarmError } from '../errors.ts'
import type { Mesh, Peer } from '../ports/mesh.ts'
import { cardSchema } from '../protocol/card.ts'
import { decodeJson, encodeJson, hashSchema, labelSchema, parseWhole, protocolVersion } from '../protocol/fields.ts'
import { envelopeSchema } from '../protocol/message.ts'

export const maxCards = 1000
export const maxEnvelopesPerPacket = 256

type Service<Request, Reply> = { name: string; request: z.ZodType<Request>; reply: z.ZodType<Reply> }

/** "Here is my card." The reply holds the cards that the other node knows, and how many beats each has been silent. */
export const hello = {
  name: 'hello',
  request: z.object({ card: cardSchema }),
  reply: z.object({ cards: z.array(cardSchema).max(maxCards), silences: z.array(z.int().nonnegative()).max(maxCards) }),
}

/** Messages about one bounty. The reply names the messages that they refer to and the receiver lacks. */
export const deliver = {
  name: 'deliver',
  request: z.object({
    bounty: hashSchema,
    envelopes: z.array(envelopeSchema).max(maxEnvelopesPerPacket),
    cards: z.array(cardSchema).max(maxCards),
    key: hashSchema.optional(),
  }),
  reply: z.object({ missing: z.array(hashSchema).max(4096) }),
}
export type Packet = z.infer<typeof deliver.request>

const frameSchema = z.object({ version: z.int(), payload: z.unknown().optional(), refusal: labelSchema.optional() })

/** The peer was reached, and said no. */
export class PeerRefusedError extends SwarmError {
  override readonly name = 'Mesh.PeerRefusedError'
  constructor(reason: string) {
    super(reason, {
      fix: 'Check that both nodes run the same release, on the same network. Its invitation may have changed.',
    })
  }
}

export function serve<Request, Reply>(
  mesh: Mesh,
  service: Service<Request, Reply>,
  handle: (request: Request, from: string) => Promise<Reply>,
): void {
  const refuse = (refusal: string) => encodeJson({ version: protocolVersion, refusal })
  mesh.handle(service.name, async (bytes, from) => {
    const frame = decodeJson(bytes, frameSchema)
    if (frame && frame.version !== protocolVersion) {
      return refuse(
        `The peer speaks protocol version ${protocolVersion}, and was spoken to in version ${frame.version}. Upgrade Scholar Swarm on the node with the lower one.`,
      )
    }
    const request = parseWhole(service.request, frame?.payload)
    if (request === undefined) return refuse(`The peer could not read the ${service.name} request.`)
    try {
      return encodeJson({ version: protocolVersion, payload: await handle(request, from) })
    } catch (error) {
      if (error instanceof PeerRefusedError) return refuse(error.message)
      throw error
    }
  })
}

export async function send<Request, Reply>(
  mesh: Mesh,
  to: Peer,
  service: Service<Request, Reply>,
  payload: Request,
  signal: AbortSignal,
): Promise<Reply> {
  const bytes = await mesh.request(to, service.name, encodeJson({ version: protocolVersion, payload }), { signal })
  const frame = decodeJson(bytes, frameSchema)
  const reply = frame?.version === protocolVersion ? parseWhole(service.reply, frame.payload) : undefined
  if (reply === undefined)
    throw new PeerRefusedError(frame?.refusal ?? `The peer's reply to ${service.name} could not be read.`)
  return reply
}
