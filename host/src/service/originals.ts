// A citation in the file that it came from. That is read where it lies, so the home keeps no further copy.
import { realpath } from 'node:fs/promises'
import { sep } from 'node:path'
import { InputError, type Result } from '@scholar-swarm/sdk'
import type { ApiOriginal } from '@scholar-swarm/sdk/api'
import type { BountyRecord } from '../history/records.ts'

export class NoCitationError extends InputError {
  override readonly name = 'Bounty.NoCitationError'
}

type Asked = {
  /** A claim's id, or that and an operand's name: `c2.sales`. */
  citation: string
  /** If given, only files at or under these paths are shown. */
  within?: readonly string[]
  signal: AbortSignal
}

async function isWithin(path: string, roots: readonly string[]): Promise<boolean> {
  const real = await Promise.all(roots.map((root) => realpath(root).catch(() => root)))
  return real.some((root) => path === root || path.startsWith(root + sep))
}

/** `undefined` if the file lies outside `within`. */
export async function originalOf(record: BountyRecord, result: Result, asked: Asked): Promise<ApiOriginal | undefined> {
  const { citation, within, signal } = asked
  const [id, operand] = citation.split('.')
  const claim = result.claims.find((each) => each.id === id)
  const place = operand ? claim?.calculation?.operands.find(({ name }) => name === operand) : claim
  if (!place) throw new NoCitationError(`The report has no claim ${citation}.`, { fix: 'Its result lists their ids.' })
  const origin = record.origins?.find(({ source }) => source === place.source.id)
  if (!origin) {
    const reason =
      'This home has no note of the file. It may be a web page, or on another node, or an earlier release read it.'
    return { type: 'unavailable', cause: 'unknown', reason }
  }
  if (within && !(await isWithin(origin.path, within))) return undefined
  const { showOriginal } = await import('@scholar-swarm/providers/originals')
  return showOriginal(origin, place, { signal })
}
