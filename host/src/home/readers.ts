// Who has read what of each private bounty. It names uncited documents, so it stays in the home and is in no bundle.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Reading } from '@scholar-swarm/sdk'

export const readersPath = (home: string, bounty: string) => join(home, 'readers', `${bounty}.jsonl`)

export function noteReading(home: string, bounty: string, reading: Reading): void {
  const path = readersPath(home, bounty)
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  // The break comes first, so that a line that a full disk cut short does not spoil the next.
  appendFileSync(path, `\n${JSON.stringify(reading)}`, { mode: 0o600 })
}

function readingsOf(path: string): Reading[] {
  return (existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []).flatMap((line) => {
    try {
      return [JSON.parse(line)]
    } catch {
      // What could not be noted was not served.
      return []
    }
  })
}

const ascending = (numbers: (number | undefined)[]) =>
  [...new Set(numbers.filter((number) => number !== undefined))].sort((a, b) => a - b)

/** Each agent that the poster's librarian served, in the order in which they came. */
export function readersOf(home: string, bounty: string) {
  const byReader = Map.groupBy(readingsOf(readersPath(home, bounty)), ({ reader }) => reader)
  return [...byReader].map(([address, readings]) => {
    const served = readings.flatMap((reading) => reading.served)
    const sources = [...Map.groupBy(served, ({ source }) => source)].map(([source, parts]) => ({
      source,
      passages: ascending(parts.map(({ index }) => index)),
      pages: ascending(parts.map(({ page }) => page)),
      outline: parts.some(({ index }) => index === undefined),
    }))
    const characters = served.reduce((sum, part) => sum + part.characters, 0)
    return { address, role: readings[0]?.role, characters, sources }
  })
}
