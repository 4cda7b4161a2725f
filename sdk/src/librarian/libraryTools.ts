// The two MCP tools that a librarian serves.
import { z } from 'zod'
import { hitSchema, passageRefSchema, passageSchema, sourceSchema } from '../evidence/source.ts'
import { addressSchema, hashSchema, signatureSchema } from '../protocol/fields.ts'
import { maxPassagesPerSeal, sealSchema } from '../protocol/seal.ts'
import { maxQueryLength } from '../protocol/searchRecord.ts'
import { limits } from '../rules/terms.ts'

export const maxReadRefs = 64

export const searchTool = {
  name: 'search',
  description: "Finds the passages of a bounty's sources that best match some plain words.",
  input: z.object({
    bounty: hashSchema,
    query: z.string().max(maxQueryLength),
    limit: z.int().min(1).max(maxPassagesPerSeal),
    source: sourceSchema.shape.id.optional(),
  }),
  output: z.object({
    passages: z.array(hitSchema).max(maxPassagesPerSeal),
    seal: sealSchema,
    /** For a researcher: the signature of its `SearchRecord`, and the researchers that it may be shared with. */
    sharing: z.object({ signature: signatureSchema, hired: z.array(addressSchema).max(limits.awards) }).optional(),
  }),
}

export const readTool = {
  name: 'read',
  description: "Reads passages of a bounty's sources, each named by its source's id and its index.",
  input: z.object({ bounty: hashSchema, passages: z.array(passageRefSchema).max(maxReadRefs) }),
  output: z.object({ passages: z.array(passageSchema).max(maxReadRefs), seal: sealSchema }),
}
