// What is asked of a judge over the mesh. Everything that decides a contest goes through the chain instead.
import type { Address, Hex } from 'viem'
import { z } from 'zod'
import type { Wallet } from '../crypto/wallet.ts'
import { messageOf } from '../errors.ts'
import { systemClock, within } from '../ports/clock.ts'
import type { Mesh, Peer } from '../ports/mesh.ts'
import { maxArtifactBytes } from '../protocol/bodies.ts'
import { type Card, signCard } from '../protocol/card.ts'
import { addressSchema, hashSchema } from '../protocol/fields.ts'
import type { Network } from '../rules/types.ts'
import { Roster } from '../runtime/roster.ts'
import { hello, send } from '../runtime/wire.ts'
import { type Panelist, panelistSchema } from './conditions.ts'
import { isGenuinePanelist } from './notes.ts'
import { contestLimits } from './rules/types.ts'
import { shareSchema } from './sealing.ts'

const askMs = 30_000

/** "Would you judge for this publisher?" The reply is the key that entries are to be sealed to. */
export const seatService = {
  name: 'contest-seat',
  request: z.object({ publisher: addressSchema, token: addressSchema }),
  reply: panelistSchema,
}

/** "You are on this contest's panel." It may bring a sealed entry, which is kept if the chain names it. */
export const noticeService = {
  name: 'contest-notice',
  request: z.object({
    contest: hashSchema,
    sealed: z
      .base64()
      .max(maxArtifactBytes * 1.4)
      .optional(),
  }),
  reply: z.object({}),
}

/** The judge's share of each entry's key. Anyone may ask, once the window has closed. */
export const sharesService = {
  name: 'contest-shares',
  request: z.object({ contest: hashSchema }),
  reply: z.object({ shares: z.array(shareSchema.nullable().catch(null)).max(contestLimits.entries) }),
}

/** A judge's reply, or why there is none. */
export type Reply<T> = { judge: Address } & ({ value: T } | { problem: string })

export type Panel = ReturnType<typeof panelOn>

/** Speaks to judges. `cards` are the nodes that are known to be on the swarm. */
export function panelOn(mesh: Mesh, cards: () => readonly Card[] | Promise<readonly Card[]>) {
  async function askAll<T>(
    judges: readonly Address[],
    signal: AbortSignal,
    ask: (peer: Peer, judge: Address, signal: AbortSignal) => Promise<T>,
  ): Promise<Reply<T>[]> {
    const known = await cards()
    const replies = judges.map(async (judge): Promise<Reply<T>> => {
      const peer = known.find(({ address }) => address === judge)?.peer
      if (!peer) return { judge, problem: 'It is not on the network.' }
      return within({ clock: systemClock, signal, limitMs: askMs }, (limited) => ask(peer, judge, limited)).then(
        (value) => ({ judge, value }),
        (error) => ({ judge, problem: messageOf(error) }),
      )
    })
    return Promise.all(replies).finally(() => signal.throwIfAborted())
  }

  return {
    seat: (judges: readonly Address[], request: z.infer<typeof seatService.request>, signal: AbortSignal) =>
      askAll(judges, signal, async (peer, judge, limited): Promise<Panelist> => {
        const panelist = await send(mesh, peer, seatService, request, limited)
        if (panelist.address === judge && isGenuinePanelist(panelist)) return panelist
        throw new Error('It gave a key that it has not signed.')
      }),
    notify(judges: readonly Address[], contest: Hex, sealed: Uint8Array | undefined, signal: AbortSignal) {
      const request = { contest, sealed: sealed && Buffer.from(sealed).toString('base64') }
      return askAll(judges, signal, (peer, _, limited) => send(mesh, peer, noticeService, request, limited))
    },
    shares: (judges: readonly Address[], contest: Hex, signal: AbortSignal) =>
      askAll(
        judges,
        signal,
        async (peer, _, limited) => (await send(mesh, peer, sharesService, { contest }, limited)).shares,
      ),
  }
}

type Visit = { wallet: Wallet; mesh: Mesh; network: Network; bootstrap: readonly Peer[]; signal: AbortSignal }

/** The critics that the bootstrap peers know of, for a command that only wants a word with some of them. */
export async function findCritics({ wallet, mesh, network, bootstrap, signal }: Visit): Promise<Card[]> {
  const card = signCard(wallet, network, {
    role: 'poster',
    peer: mesh.self(),
    engine: 'lexical',
    issuedAtMs: Date.now(),
  })
  const { cards } = await within({ clock: systemClock, signal, limitMs: askMs }, (limited) =>
    Promise.any(bootstrap.map((peer) => send(mesh, peer, hello, { card }, limited))),
  )
  const roster = new Roster(network)
  for (const other of cards) if (other.role === 'critic') roster.add(other)
  return roster.reachable()
}
