// The MCP tools that a librarian serves.
import { z } from 'zod'
import { rowQuerySchema } from '../evidence/figure.ts'
import { hitSchema, passageRefSchema, passageSchema, sourceSchema } from '../evidence/source.ts'
import { amountSchema } from '../evidence/table.ts'
import { addressSchema, hashSchema, signatureSchema } from '../protocol/fields.ts'
import { maxPassagesPerSeal, servedSealSchema } from '../protocol/seal.ts'
import { maxQueryLength, maxScopeSources, scopeSchema } from '../protocol/searchRecord.ts'
import { limits } from '../rules/terms.ts'
import { maxOutlineColumns, maxOutlineEntries, maxSectionPassages } from './outline.ts'
import { maxRowPassages } from './rows.ts'

/** A librarian that has just come back says this until it has caught up with the awards. */
export const notHired = 'The librarian serves only the agents that are hired for an open bounty.'

export const maxReadRefs = 64
/** One `read` fetches them all. */
export const maxAlikeTables = 64

export const searchTool = {
  name: 'search',
  description: "Finds the passages of a bounty's sources that best match some plain words.",
  input: z.object({
    bounty: hashSchema,
    query: z.string().max(maxQueryLength),
    limit: z.int().min(1).max(maxPassagesPerSeal),
    ...scopeSchema.shape,
  }),
  output: z.object({
    passages: z.array(hitSchema).max(maxPassagesPerSeal),
    seal: servedSealSchema,
    /** For a researcher: the signature of its `SearchRecord`, and the researchers that it may be shared with. */
    sharing: z.object({ signature: signatureSchema, hired: z.array(addressSchema).max(limits.awards) }).optional(),
  }),
}

export const readTool = {
  name: 'read',
  description: "Reads passages of a bounty's sources, each named by its source's id and its index.",
  input: z.object({ bounty: hashSchema, passages: z.array(passageRefSchema).max(maxReadRefs) }),
  output: z.object({ passages: z.array(passageSchema).max(maxReadRefs), seal: servedSealSchema }),
}

export const sourcesTool = {
  name: 'sources',
  description: "Lists the bounty's sources that a question names, those that fit its period best first.",
  input: z.object({ bounty: hashSchema, question: z.string().max(maxQueryLength) }),
  output: z.object({ sources: z.array(sourceSchema).max(maxScopeSources) }),
}

const count = z.int().nonnegative()
const run = z.object({ first: count, count, page: passageSchema.shape.page })
const label = z.string().max(500)

export const outlineTool = {
  name: 'outline',
  description: "Lists a source's sections and tables, with the passages that each takes up.",
  input: z.object({ bounty: hashSchema, source: sourceSchema.shape.id }),
  output: z.object({
    outline: z
      .object({
        source: sourceSchema,
        sections: z.array(run.extend({ heading: label })).max(maxOutlineEntries),
        tables: z
          .array(
            run.extend({
              index: count,
              caption: label.optional(),
              heading: label.optional(),
              columns: z.array(label).max(maxOutlineColumns),
              rowCount: count,
            }),
          )
          .max(maxOutlineEntries),
      })
      .optional(),
  }),
}

export const sectionTool = {
  name: 'section',
  description: 'Reads the whole table that a passage belongs to, or else its whole section.',
  input: z.object({ bounty: hashSchema, passage: passageRefSchema }),
  output: z.object({ passages: z.array(passageSchema).max(maxSectionPassages), seal: servedSealSchema }),
}

export const rowsTool = {
  name: 'rows',
  description: "Filters, counts, sums, averages or finds an extreme over all of a table's rows.",
  input: z.object({ bounty: hashSchema, query: rowQuerySchema }),
  output: z.object({
    passages: z.array(passageSchema).max(maxRowPassages),
    seal: servedSealSchema,
    /** Absent when there is no such table, or the query does not fit it. */
    found: z
      .object({
        result: amountSchema.optional(),
        matched: count,
        total: count,
        hash: hashSchema,
        rows: z.array(count).max(maxRowPassages * 256),
        alike: z.array(passageRefSchema).max(maxAlikeTables).optional(),
      })
      .optional(),
    /** Why the query does not fit the table. */
    refusal: z.object({ message: z.string().max(5000), fix: label }).optional(),
  }),
}
