import type { Address, Hex } from 'viem'
import { blobRef } from '../crypto/merkle.ts'
import { messageOf } from '../errors.ts'
import { pause, systemClock } from '../ports/clock.ts'
import type { Mesh, Peer } from '../ports/mesh.ts'
import type { Card } from '../protocol/card.ts'
import { PeerRefusedError, serve } from '../runtime/wire.ts'
import type { Court } from './court.ts'
import { nameOf } from './documents.ts'
import { conditionsOf, panelistOf, refIn } from './notes.ts'
import { Sitting } from './sitting.ts'
import { noticeService, panelOn, seatService, sharesService } from './wire.ts'

const maxSittings = 100

export type JudgeOptions = Omit<Court, 'panel' | 'signal'> & {
  mesh: Mesh
  /** The nodes that are known to be on the swarm. */
  cards(): Card[]
  /** Why the node will not judge for a publisher. */
  declines?(engagement: { publisher: Address; token: Address }): string | undefined
}

export type JudgeNode = {
  /** How many contests are waiting for a ballot of this judge's. */
  owed(): number
  /** The other judges of its contests, who are the likeliest to hold a document that it lacks. */
  colleagues(): Peer[]
  /** Safe to repeat. Its contests resume when a judge starts on the same journal. */
  stop(): void
}

/** Lets a critic's node sit on panels. The journal must be one that holds no bounties. */
export function startJudge(options: JudgeOptions): JudgeNode {
  const { wallet, mesh, ledger, store, journal, cards, declines, log } = options
  const life = new AbortController()
  const { signal } = life
  const court = { ...options, panel: panelOn(mesh, cards), signal }
  const sittings = new Map<Hex, Sitting>()

  async function readContest(contest: Hex) {
    const record = await ledger.record(contest, { signal })
    if (!record?.terms.judges.includes(wallet.address))
      throw new PeerRefusedError('The chain shows no such contest with this node on its panel.')
    const conditions = conditionsOf(ledger.network, record)
    if (!conditions) throw new PeerRefusedError("The contest's published conditions are not those that it enforces.")
    return { record, conditions }
  }

  function sit({ record, conditions }: Awaited<ReturnType<typeof readContest>>): Sitting {
    const seated = sittings.get(record.id)
    if (seated) return seated
    const sitting = new Sitting(court, record, conditions)
    sittings.set(record.id, sitting)
    void sitting.run().then(() => sittings.delete(record.id))
    return sitting
  }

  function requireWilling(engagement: { publisher: Address; token: Address }): void {
    const refusal = sittings.size >= maxSittings ? `It sits on ${maxSittings} panels already.` : declines?.(engagement)
    if (refusal) throw new PeerRefusedError(refusal)
  }

  async function resume(contest: Hex): Promise<void> {
    while (!signal.aborted) {
      try {
        return void sit(await readContest(contest))
      } catch (err) {
        if (!signal.aborted) log.warn({ contest, cause: messageOf(err), err }, 'could not pick up a contest')
        await pause(systemClock, options.pollMs * 15, signal)
      }
    }
  }

  serve(mesh, seatService, async (engagement) => {
    requireWilling(engagement)
    return panelistOf(wallet)
  })
  serve(mesh, noticeService, async ({ contest, sealed }) => {
    const found = await readContest(contest)
    if (!journal.bounties().includes(contest)) requireWilling(found.record.terms)
    const sitting = sit(found)
    await sitting.publish(found.record)
    if (!sealed) return {}
    const bytes = Buffer.from(sealed, 'base64')
    const name = nameOf(blobRef(bytes))
    const naming = found.record.entries.flatMap(({ note }, entry) => {
      const ref = refIn(note)
      return ref && nameOf(ref) === name ? [entry] : []
    })
    if (naming.length === 0) throw new PeerRefusedError('The chain shows no such entry.')
    for (const entry of naming) await sitting.notebook.hold(found.record, entry, bytes)
    await store.put(bytes, { signal })
    return {}
  })
  // It answers from what it holds, so entries that name nothing cannot hold the others up.
  serve(mesh, sharesService, async ({ contest }) => {
    const { record } = await readContest(contest)
    if (record.phase === 'upcoming' || record.phase === 'entering')
      throw new PeerRefusedError('The entries are sealed until the window closes.')
    const held = sittings.get(contest)?.notebook.shares()
    if (!held) throw new PeerRefusedError('It is not sitting on that contest.')
    return { shares: record.entries.map((_, entry) => held.get(entry) ?? null) }
  })
  for (const contest of journal.bounties()) void resume(contest)

  return {
    owed: () => [...sittings.values()].filter(({ isDue }) => isDue).length,
    colleagues() {
      const judges = new Set([...sittings.values()].flatMap((sitting) => sitting.judges))
      return cards().flatMap(({ address, peer }) => (judges.has(address) ? [peer] : []))
    },
    stop: () => life.abort(),
  }
}
