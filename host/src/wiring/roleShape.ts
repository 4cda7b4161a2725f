import { InputError, kindSchema } from '@scholar-swarm/sdk'
import { z } from 'zod'

const method = z.custom((value) => typeof value === 'function', 'expected a function')
const roleShape = z.discriminatedUnion('role', [
  z.object({ role: z.literal('planner'), plan: method }),
  z.object({ role: z.literal('researcher'), bid: method, research: method }),
  z.object({
    role: z.literal('critic'),
    review: method,
    reviewReport: method,
    answer: method.optional(),
    kinds: z.array(kindSchema).optional(),
  }),
  z.object({ role: z.literal('synthesizer'), bid: method, write: method }),
  z.object({ role: z.literal('librarian'), library: z.object({ search: method, read: method }) }),
])

/** Throws unless a user's object has all that its role needs. `called` names it in the error. */
export function requireRole(given: unknown, called: string): void {
  const { error } = roleShape.safeParse(given)
  if (!error) return
  throw new InputError(`${called} is not a role:\n${z.prettifyError(error)}`, {
    fix: "Export an object such as { role: 'researcher', bid, research }. `scholar-swarm new ROLE` writes one.",
  })
}
