import { setTimeout } from 'node:timers/promises'
import type { Connection, Libp2p } from '@libp2p/interface'
import { peerLimits } from '../limits.ts'

const probeProtocol = '/scholar-swarm/probe/1'
/** A connection that nothing depends on is probed in one round of this many. */
const idleRounds = 6

export type Patience = {
  /** How long a probe's answer may take before its connection is in doubt. Rounds of probes are twice as far apart. */
  probeMs: number
  /** How long a peer may answer on no connection at all. */
  silenceMs: number
}

/**
 * Finds connections that are dead but not closed, as after a partition or when a NAT forgets them. Silence alone cannot
 * tell those from a peer that is busy with a model, so silence only prompts a second connection: a busy peer answers
 * on both or on neither, and one that answers on the new connection alone has lost the old one.
 */
export async function watchConnections(
  node: Libp2p,
  { redial, matters }: { redial(doubted: Connection): Promise<Connection>; matters(connection: Connection): boolean },
  { probeMs, silenceMs }: Patience,
  stopped: AbortSignal,
): Promise<void> {
  await node.handle(probeProtocol, (stream) => stream.close(), { maxInboundStreams: peerLimits.streams })
  const probes = new WeakMap<Connection, Promise<boolean>>()
  const checking = new WeakSet<Connection>()
  const sleep = (delayMs: number) => setTimeout(delayMs, undefined, { ref: false })

  /** Agreeing on a stream's protocol takes a round trip, which is all the answer that is needed. */
  function probe(connection: Connection): Promise<boolean> {
    const answer =
      probes.get(connection) ??
      connection
        .newStream(probeProtocol, { signal: AbortSignal.timeout(silenceMs) })
        .then((stream) => stream.close())
        .then(
          () => true,
          (error) => error.name === 'UnsupportedProtocolError',
        )
        .finally(() => probes.delete(connection))
    probes.set(connection, answer)
    return answer
  }
  const answersSoon = (answer: Promise<boolean>) => Promise.race([answer, sleep(probeMs)])

  async function check(connection: Connection): Promise<void> {
    const answer = probe(connection)
    let answered = await answersSoon(answer)
    while (answered === undefined && connection.status === 'open') {
      const spare = await redial(connection).catch(() => undefined)
      answered = await answersSoon(answer)
      if (answered) await spare?.close().catch(() => {})
      else if (spare) break
    }
    if (!answered) connection.abort(new Error('The peer no longer answers on this connection.'))
  }

  // The other side of the same rule: a peer that connects again may have lost its older connections.
  node.addEventListener('connection:open', ({ detail: fresh }) => {
    for (const older of node.getConnections(fresh.remotePeer).filter(({ id }) => id !== fresh.id)) {
      const answer = probe(older)
      void probe(fresh).then(async (isAwake) => {
        if (isAwake && !(await answersSoon(answer))) older.abort(new Error('The peer has moved to a new connection.'))
      })
    }
  })

  let round = 0
  const timer = setInterval(() => {
    const isIdleTurn = ++round % idleRounds === 0
    for (const connection of node.getConnections()) {
      if (checking.has(connection) || connection.status !== 'open' || !(isIdleTurn || matters(connection))) continue
      checking.add(connection)
      void check(connection).finally(() => checking.delete(connection))
    }
  }, 2 * probeMs)
  stopped.addEventListener('abort', () => clearInterval(timer))
}
