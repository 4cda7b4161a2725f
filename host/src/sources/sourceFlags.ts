import { z } from 'zod'

const texts = z.array(z.string())

/** A bounty's sources as the user named them, kept so that it can be picked up again. */
export const sourceFlagsSchema = z.object({
  /** The folder that paths are relative to. */
  cwd: z.string(),
  docs: texts,
  search: texts,
  allowDomains: texts,
  blockDomains: texts,
  allowHosts: texts,
})
export type SourceFlags = z.infer<typeof sourceFlagsSchema>
