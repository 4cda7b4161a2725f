import type { Service } from '@scholar-swarm/host/service'
import { plainLine, plural } from '@scholar-swarm/sdk'

type Reader = Awaited<ReturnType<Service['readers']>>[number]

/** Ascending numbers, as in `1-3, 7`. */
function runsOf(numbers: number[]): string {
  const runs = Map.groupBy(numbers, (number, at) => number - at)
  return [...runs.values()].map((run) => (run.length > 1 ? `${run[0]}-${run.at(-1)}` : run[0])).join(', ')
}

function describeSource({ source, passages, pages, outline }: Reader['sources'][number]): string {
  const where = pages.length > 0 ? ` on page${pages.length > 1 ? 's' : ''} ${runsOf(pages)}` : ''
  const parts = [outline && 'its outline', passages.length > 0 && `${plural(passages.length, 'passage')}${where}`]
  return `  ${plainLine(source)}: ${parts.filter(Boolean).join(', and ')}`
}

export function describeReaders(readers: Reader[]): string {
  const lines = readers.flatMap(({ role, address, characters, sources }) => [
    `${role} ${address} read ${characters.toLocaleString('en')} characters of ${plural(sources.length, 'source')}:`,
    ...sources.map(describeSource),
  ])
  return lines.join('\n') || 'No reading is on record. One is kept for each private bounty that this home serves.'
}
