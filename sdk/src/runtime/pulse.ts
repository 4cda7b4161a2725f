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
type Sign = 'there' | 'busy' | 'gone'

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

/** Nodes are asked this often whether they are there. */
export const lookMs = 10_000

export type Vigil = {
  bounty: Hex
  nodes: readonly Address[]
  /** How many of the nodes must be there: one by default. */
  needed?: number
  /** If there are any, a look counts only if one of them answers, since this node may be the one that is cut off. */
  witnesses?: readonly Address[]
  silentMs: number
  signal: AbortSignal
}

/**
 * Resolves once too few of the nodes have answered for a time. A late answer is a sign of life too. It counts looks, not
 * time, so that this node's own stalls are held against nobody.
 */
export async function untilSilent(host: Host, vigil: Vigil): Promise<void> {
  const { bounty, nodes, needed = 1, witnesses = [], silentMs } = vigil
  const silent = new AbortController()
  const signal = AbortSignal.any([vigil.signal, silent.signal])
  const answer = async (address: Address) => {
    if ((await signOf(host, address, bounty, signal)) !== 'there') throw new Error('It gives no sign of life.')
  }
  /** For each node that has been asked and has not answered since, the looks that it has missed. */
  const missed = new Map<Address, number>()
  function count(overdue: Address[]): void {
    for (const [address, looks] of missed) if (overdue.includes(address)) missed.set(address, looks + 1)
    if (nodes.filter((address) => (missed.get(address) ?? 0) * lookMs < silentMs).length < needed) silent.abort()
  }
  const shrug = () => {}

  for (await pause(host.clock, lookMs, signal); !signal.aborted; await pause(host.clock, lookMs, signal)) {
    const overdue = [...missed.keys()]
    if (witnesses.length === 0) count(overdue)
    else if (overdue.length > 0) Promise.any(witnesses.map(answer)).then(() => count(overdue), shrug)
    for (const address of nodes) {
      missed.set(address, missed.get(address) ?? 0)
      answer(address).then(() => missed.delete(address), shrug)
    }
  }
  vigil.signal.throwIfAborted()
}

/** Resolves once enough of the nodes have answered. */
export async function untilHeard(host: Host, vigil: Omit<Vigil, 'witnesses' | 'silentMs'>): Promise<void> {
  const { bounty, nodes, needed = 1 } = vigil
  const enough = new AbortController()
  const signal = AbortSignal.any([vigil.signal, enough.signal])
  const heard = new Set<Address>()
  async function ask(address: Address): Promise<void> {
    if ((await signOf(host, address, bounty, signal)) === 'there' && heard.add(address).size >= needed) enough.abort()
  }
  while (heard.size < needed && !signal.aborted) {
    for (const address of nodes) if (!heard.has(address)) ask(address).catch(() => {})
    await pause(host.clock, lookMs, signal)
  }
  vigil.signal.throwIfAborted()
}
