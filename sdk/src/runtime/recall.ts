// A node whose journal was cut gets back from the others what it has lost, its own words included.
import { z } from 'zod'
import { pause, within } from '../ports/clock.ts'
import { briskBackoff, retrying } from '../ports/retry.ts'
import { type Card, cardSchema } from '../protocol/card.ts'
import type { Host } from './host.ts'
import { send } from './wire.ts'

/** "Send me everything again." */
export const recall = { name: 'recall', request: z.object({ card: cardSchema }), reply: z.object({}) }

/** The node says nothing for this long, so that it does not contradict what it has forgotten saying. */
export const recallMs = 8000
/** It goes on asking those that it meets for this long. */
const askingMs = 120_000

export async function recallFromPeers(host: Host, own: Card): Promise<void> {
  const { mesh, roster, clock, signal } = host
  const ask = ({ address, peer }: Card) => {
    const once = () =>
      within({ clock, signal, limitMs: recallMs }, (limited) => send(mesh, peer, recall, { card: own }, limited))
    // One that cannot be reached is not the only one that holds the messages.
    if (address !== own.address) retrying(once, { ...briskBackoff, tries: 5, clock, signal }).catch(() => {})
  }
  const forget = roster.onCard(ask)
  for (const card of roster.reachable()) ask(card)
  await pause(clock, askingMs, signal)
  forget()
}
