// Every request crosses AXL as one JSON-RPC call on its MCP path. Its other path, `/send` and `/recv`, is not used:
// that inbox holds 100 messages, drops the oldest unseen, and diverts any payload that looks like an MCP call.
import { maxFrameBytes } from '@scholar-swarm/sdk'
import { z } from 'zod'

export const axlService = 'scholar-swarm'
export const axlVersion = 1
/** A full frame in base64, and room for the JSON around it. */
export const maxJsonBytes = Math.ceil(maxFrameBytes / 3) * 4 + 4096

export const keySchema = z.string().regex(/^[0-9a-f]{64}$/)
// Bodies are base64, because the daemons re-encode JSON on the way.
const bodySchema = z.base64()

export const callSchema = z.object({
  /** The caller's whole key, which the daemon does not report. */
  from: keySchema,
  /** Names the request across the calls that it takes, so that asking again does not run it again. */
  ticket: z.uuid(),
  /** Left out when the caller only asks whether the reply is ready. */
  request: z.object({ service: z.string().max(255), body: bodySchema }).optional(),
})
export type AxlCall = z.infer<typeof callSchema>

export const outcomeSchema = z.discriminatedUnion('state', [
  z.object({ state: z.literal('replied'), body: bodySchema }),
  z.object({ state: z.literal('refused'), reason: z.string().max(300) }),
  z.object({ state: z.literal('pending') }),
  z.object({ state: z.literal('other-version') }),
])
export type Outcome = z.infer<typeof outcomeSchema>

/** The id under which AXL reports a sender: its key's leading zero bits and the next 113, and then ones. */
export function truncatedId(key: string): string {
  const value = BigInt(`0x${key}`)
  const lostBits = BigInt(Math.max(0, value.toString(2).length - 113))
  return (value | ((1n << lostBits) - 1n)).toString(16).padStart(64, '0')
}

/** `undefined` if there are more bytes than a call may have. */
export async function readText(chunks: AsyncIterable<Uint8Array>): Promise<string | undefined> {
  const parts: Uint8Array[] = []
  let length = 0
  for await (const chunk of chunks) {
    length += chunk.length
    if (length > maxJsonBytes) return undefined
    parts.push(chunk)
  }
  return Buffer.concat(parts).toString()
}

export function parseJson<Value>(text: string | undefined, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(text ?? '')).data
  } catch {
    return undefined
  }
}
