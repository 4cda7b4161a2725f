// A librarian refuses a call that is malformed, which would pass for its being down. So the role is told of its own slip first.
import { z } from 'zod'
import { InputError } from '../errors.ts'
import { rowQuerySchema } from '../evidence/figure.ts'
import { passageRefSchema, sourceSchema } from '../evidence/source.ts'
import type { Tools } from '../ports/library.ts'
import { scopeSchema } from '../protocol/searchRecord.ts'
import { maxReadRefs } from './libraryTools.ts'

function checking<Args extends unknown[], Reply>(
  tool: (...args: Args) => Promise<Reply>,
  usage: string,
  parameters: Record<string, z.ZodType>,
) {
  const schema = z.object(parameters)
  return async (...args: Args): Promise<Reply> => {
    const { error } = schema.safeParse(Object.fromEntries(Object.keys(parameters).map((name, at) => [name, args[at]])))
    if (!error) return tool(...args)
    throw new InputError(`A call does not fit tools.${usage}:\n${z.prettifyError(error)}`, { fix: 'Correct the call.' })
  }
}

const limit = z.union([z.number(), z.literal(Number.POSITIVE_INFINITY)], 'expected a number')
const searching = { query: z.string(), options: scopeSchema.extend({ limit: limit.optional() }).optional() }

export function checkedTools({ search, read, sources, outline, section, rows }: Tools): Tools {
  return {
    search: checking(search, 'search(query, options)', searching),
    read: checking(read, 'read([{ source: source.id, index }])', { refs: z.array(passageRefSchema).max(maxReadRefs) }),
    sources: checking(sources, 'sources(question)', { question: z.string("expected a text, or '' to list them") }),
    outline: checking(outline, 'outline(source.id)', { source: sourceSchema.shape.id }),
    section: checking(section, 'section({ source: source.id, index })', { ref: passageRefSchema }),
    rows: checking(rows, 'rows(query)', { query: rowQuerySchema }),
  }
}
