import { InputError, limits } from '@scholar-swarm/sdk'

import { z } from 'zod'
import { sourceFlagsSchema } from '../sources/sourceFlags.ts'
export const setupSchema = sourceFlagsSchema.extend({
  with: z.array(z.string()),
  critics: z.int(),
  engine: z.string().optional(),
  model: z.string().optional(),
  /** Bounties may bring private documents of their own. */
  takesDocuments: z.boolean().optional(),
  /** Every bounty brings its own, so the swarm's sources hear nothing. */
  ordersBringSources: z.boolean().optional(),
})
export type Setup = z.infer<typeof setupSchema>

/** Takes what describes a swarm from any set of options, and fills in the rest. */
export function setupOf(options: Partial<Setup>): Setup {
  const { docs = [], search = [], allowDomains = [], blockDomains = [], allowHosts = [], critics = 1 } = options
  const { engine, model, ordersBringSources, takesDocuments = ordersBringSources } = options
  if (!Number.isInteger(critics) || critics < 1 || critics > limits.panel)
    throw new InputError(`A panel cannot have ${critics} critics.`, { fix: `Choose from 1 to ${limits.panel}.` })
  const sources = { cwd: process.cwd(), docs, search, allowDomains, blockDomains, allowHosts }
  return { ...sources, with: options.with ?? [], critics, engine, model, takesDocuments, ordersBringSources }
}
