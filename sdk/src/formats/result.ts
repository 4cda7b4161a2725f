import { z } from 'zod'
import { SwarmError } from '../errors.ts'
import { decodeJson, parseWhole } from '../protocol/fields.ts'
import { type Result, resultSchema } from '../report/result.ts'
import { upgradeResult } from './v1/upgrade.ts'

const storedSchema = z.looseObject({ version: z.int(), report: z.looseObject({}) })

/** A `result.json` of any release, in today's shape. `place` names the file in an error. */
export function readResult(bytes: Uint8Array, place: string): Result {
  const stored = decodeJson(bytes, storedSchema)
  const newest = resultSchema.shape.version.value
  if (stored && stored.version > newest)
    throw new SwarmError(`${place} is in format ${stored.version}, and this release reads up to format ${newest}.`, {
      fix: 'Upgrade Scholar Swarm.',
    })
  const result = parseWhole(resultSchema, stored?.version === 1 ? upgradeResult(stored) : stored)
  if (result) return result
  throw new SwarmError(`${place} is damaged, or holds something that this release does not know.`, {
    fix: 'Run `scholar-swarm verify` on its folder. If a later release wrote it, upgrade Scholar Swarm.',
  })
}
