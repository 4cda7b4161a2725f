import type { TimelineEntry } from '@scholar-swarm/sdk/api'
import { EventSourceParserStream } from 'eventsource-parser/stream'
import { useEffect, useState } from 'react'
import { asProblem, send } from '../api.ts'

export type Connection = 'connecting' | 'live' | 'lost' | 'ended'

/** The gateway sends a comment every ten seconds, so a longer silence is a dead connection. */
const silenceMs = 25_000
const longestPauseMs = 5000

/** Reads one connection until it closes or breaks. `EventSource` could not send the token. */
async function listen(
  id: string,
  after: number,
  leaving: AbortSignal,
  on: { open(): void; entry(entry: TimelineEntry): void },
) {
  const silence = new AbortController()
  let timer = 0
  function heard(): void {
    clearTimeout(timer)
    timer = window.setTimeout(() => silence.abort(), silenceMs)
  }
  try {
    heard()
    const signal = AbortSignal.any([leaving, silence.signal])
    const { body } = await send(`/bounties/${id}/events`, { headers: { 'last-event-id': `${after}` }, signal })
    if (!body) return
    on.open()
    const events = body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream({ onComment: heard }))
      .getReader()
    for (let next = await events.read(); !next.done; next = await events.read()) {
      on.entry(JSON.parse(next.value.data))
    }
  } catch (error) {
    // Loading the page again is what asks for the new token.
    if (asProblem(error).name === 'Gateway.Unauthorized') location.reload()
  } finally {
    clearTimeout(timer)
  }
}

/** A bounty's timeline from its start. After a dropped connection, it goes on from the last entry. */
export function useTimeline(id: string) {
  const [entries, setEntries] = useState<TimelineEntry[]>([])
  const [connection, setConnection] = useState<Connection>('connecting')
  useEffect(() => {
    const leaving = new AbortController()
    const heard: TimelineEntry[] = []
    let pauseMs = 0
    const on = {
      open() {
        pauseMs = 0
        setConnection('live')
      },
      entry(entry: TimelineEntry) {
        heard.push(entry)
        setEntries([...heard])
      },
    }
    async function follow() {
      for (;;) {
        await listen(id, heard.at(-1)?.id ?? 0, leaving.signal, on)
        if (heard.some(({ event }) => event.type === 'ended' || event.type === 'failed')) break
        if (leaving.signal.aborted) return
        setConnection('lost')
        pauseMs = Math.min(longestPauseMs, pauseMs * 2 + 500)
        await new Promise((resolve) => setTimeout(resolve, pauseMs))
      }
      setConnection('ended')
    }
    void follow()
    return () => leaving.abort()
  }, [id])
  return { entries, connection }
}
