import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { z } from 'zod'

const trailVersion = 1

/** `ended` says that the idempotency key is spent: KeeperHub has given its last word under it. */
type Entry = {
  event: 'sending' | 'accepted' | 'ended' | 'confirmed' | 'fell-back'
  call: string
  function: string
  [detail: string]: unknown
}

const endedSchema = z.object({ version: z.literal(trailVersion), event: z.literal('ended'), call: z.string() })

/** One JSON line for each thing that was asked of KeeperHub and each answer. Its own record is private, and expires. */
export function openTrail(path: string) {
  mkdirSync(dirname(path), { recursive: true })
  const ended = new Map<string, number>()
  const count = (call: string) => ended.set(call, (ended.get(call) ?? 0) + 1)
  const earlier = existsSync(path) ? readFileSync(path, 'utf8') : ''
  for (const line of earlier.split('\n')) {
    try {
      if (line.includes('"ended"')) count(endedSchema.parse(JSON.parse(line)).call)
    } catch {
      // A crash cut this line short. At worst a spent key is tried again, and the call then falls back.
    }
  }
  if (/[^\n]$/.test(earlier.slice(-1))) appendFileSync(path, '\n')
  return {
    /** How many keys a call has spent. */
    attempts: (call: string) => ended.get(call) ?? 0,
    note(entry: Entry): void {
      appendFileSync(path, `${JSON.stringify({ version: trailVersion, at: new Date().toISOString(), ...entry })}\n`)
      if (entry.event === 'ended') count(entry.call)
    },
  }
}
