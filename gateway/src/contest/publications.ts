// What the gateway remembers of the contests that it has published. All else about them is on the chain.
import { existsSync, readFileSync } from 'node:fs'
import { replaceFile } from '@scholar-swarm/host'
import { SwarmError } from '@scholar-swarm/sdk'
import { z } from 'zod'

const amount = z.string().regex(/^\d+$/)

const publicationSchema = z.object({
  /** The hash of the request, and the idempotency keys that it came with. */
  request: z.string(),
  keys: z.array(z.string()),
  prizes: amount,
  atMs: z.int(),
  /** Absent until the escrow is known to be on the chain. */
  contest: z.string().optional(),
  scores: z.array(z.int()).optional(),
  /** Once it is settled. */
  refund: amount.optional(),
})
export type Publication = z.infer<typeof publicationSchema>

const fileSchema = z.object({ version: z.literal(1), publications: z.array(publicationSchema) })

function read(path: string): Publication[] {
  try {
    return existsSync(path) ? fileSchema.parse(JSON.parse(readFileSync(path, 'utf8'))).publications : []
  } catch (cause) {
    throw new SwarmError(`${path} is damaged, or was written by a later release.`, {
      fix: 'Restore it or upgrade. If you delete it, finish its contests with `scholar-swarm contest follow`.',
      cause,
    })
  }
}

/** The caller holds the folder's lock, so `all` is the truth, and is saved after each change. */
export function openPublications(path: string) {
  const all = new Set(read(path))
  return { all, save: () => replaceFile(path, JSON.stringify({ version: 1, publications: [...all] })) }
}
