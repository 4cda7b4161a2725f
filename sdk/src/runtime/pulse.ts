// Signs of life. Nothing here is signed: each node goes by what it has heard itself.
import type { Address, Hex } from 'viem'
import { z } from 'zod'
import { pause, within } from '../ports/clock.ts'
import { hashSchema } from '../protocol/fields.ts'
import type { Host } from './host.ts'
import { send } from './wire.ts'

/** "Are you there for this bounty?" A node that cannot work on it refuses. */
export const pulse = { name: 'pulse', request: z.object({ bounty: hashSchema }), reply: z.object({}) }

const answerMs = 45_000

/** A `busy` node has taken the request and not answered, as one does whose model blocks its event loop. */
export type Sign = 'there' | 'busy' | 'gone'

async function signOf(
  { mesh, roster, clock }: Host,
  address: Address,
  bounty: Hex,
  signal: AbortSignal,
): Promise<Sign> {
  const peer = roster.get(address)?.peer
  if (!peer) return 'gone'
  let call: AbortSignal | undefined
  try {
    await within({ clock, signal, limitMs: answerMs }, (limited) => {
      call = limited
      return send(mesh, peer, pulse, { bounty }, limited)
    })
    return 'there'
  } catch {
    signal.throwIfAborted()
    return call?.aborted ? 'busy' : 'gone'
  }
}

/** The best sign that any of these nodes gives. */
export async function bestSign(host: Host, nodes: readonly Address[], bounty: Hex, signal: AbortSignal): Promise<Sign> {
  let best: Sign = 'gone'
  for (const address of nodes) {
    const sign = await signOf(host, address, bounty, signal)
    if (sign === 'there') return sign
    if (sign === 'busy') best = sign
  }
  return best
}

/** So many looks in a row that find a node busy are as bad as its being gone: three minutes, and the pauses between. */
const maxBusyLooks = 4

/**
 * Resolves once `look` has found nobody so many times in a row. It counts looks, not time, so that this node's own
 * stalls are held against nobody.
 */
export async function untilSilent(
  { clock }: Host,
  look: () => Promise<Sign>,
  { everyMs, looks, signal }: { everyMs: number; looks: number; signal: AbortSignal },
): Promise<void> {
  for (let missed = { busy: 0, gone: 0 }; missed.gone < looks && missed.busy < maxBusyLooks; ) {
    await pause(clock, everyMs, signal)
    signal.throwIfAborted()
    const sign = await look()
    if (sign === 'there') missed = { busy: 0, gone: 0 }
    else missed[sign]++
  }
}
