// How much of the sources a model is shown at a time.
import { estimateTokens, type Passage, type Tools } from '@scholar-swarm/sdk'
import { keyOf } from '../evidence/ranking.ts'
import type { Found } from './tools.ts'

const maxWholePages = 24
const readBatch = 64

/** What a passage takes once it is shown, where a row has no column names. */
export function sizeOf({ text, table }: Passage): number {
  const cells = table?.rows.map(
    ({ label, cells }) => `L000 ${label}${cells.map((cell) => ` | a=$${cell.text}m`).join('')}`,
  )
  return 40 + estimateTokens(cells?.join('\n') ?? text) * 1.1
}

/** Cuts results down to a page. They take turns, so that each keeps its best, and a table's parts go together. */
export function fitPage(results: Found[], room: number, seen: ReadonlySet<string>): Found[] {
  const queue = results.flatMap(({ passages = [] }) => {
    const wholes = Map.groupBy(passages, (each) => (each.table ? `${each.source.id} ${each.table.index}` : each))
    return [...wholes.values()].flatMap((parts, turn) => parts.map((passage) => ({ passage, turn })))
  })
  const chosen = new Map<string, Passage>()
  let left = room
  for (const { passage } of queue.sort((a, b) => a.turn - b.turn)) {
    if (seen.has(keyOf(passage)) || chosen.has(keyOf(passage)) || (chosen.size > 0 && sizeOf(passage) > left)) continue
    chosen.set(keyOf(passage), passage)
    left -= sizeOf(passage)
  }
  return results.map(({ text, passages = [] }) => {
    const shown = passages.filter((passage) => chosen.get(keyOf(passage)) === passage)
    return { text: text ?? (shown.length === 0 ? 'Nothing new, or no room for it.' : undefined), passages: shown }
  })
}

/**
 * Some sources from end to end, in pages of `room` tokens. Each page has the same stretch of every source, so that two
 * versions can be compared. `isCut` when they take more pages than are allowed.
 */
export async function readThrough(sources: readonly string[], room: number, tools: Tools) {
  const share = (maxWholePages * room) / sources.length
  let isCut = false
  const read = await Promise.all(
    sources.map(async (source) => {
      const placed: { passage: Passage; from: number }[] = []
      let size = 0
      for (let first = 0; placed.length === first; first += readBatch) {
        for (const passage of await tools.read(
          Array.from({ length: readBatch }, (_, at) => ({ source, index: first + at })),
        )) {
          if (size < share) placed.push({ passage, from: size })
          else isCut = true
          size += sizeOf(passage)
        }
      }
      return { placed, size: Math.min(size, share) }
    }),
  )
  const count = Math.min(maxWholePages, Math.ceil(read.reduce((sum, { size }) => sum + size, 0) / room))
  const pages = Array.from({ length: count }, (_, page) =>
    read.flatMap(({ placed, size }) =>
      placed.flatMap(({ passage, from }) => (Math.floor((from / size) * count) === page ? passage : [])),
    ),
  )
  return { pages: pages.filter(({ length }) => length > 0), isCut }
}
