// The tools that a model researches with.
import { type Context, type Outline, type Passage, rowQuerySchema, type Task, writeAmount } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { concepts } from '../text/concepts.ts'
import { clip } from '../text/wording.ts'
import { schemaOf } from './askJson.ts'
import { fence } from './evidence.ts'
import { type Notebook, refuse } from './notebook.ts'

/** `passages` are in order of importance, since there may be no room for all. */
export type Found = { text?: string; passages?: Passage[] }

const hitsPerSearch = 8
/** The best hit of a search comes with the rest of its table, if that has no more rows than this. */
const maxRowsUnasked = 50
const maxOutlineLength = 5000
/** With the table at hand, a year of monthly files. */
const maxAlikeShown = 11

const sum = { unit: z.string().nullish(), places: z.number().nullish() }
const tool = <Name extends string, Shape extends z.ZodRawShape>(name: Name, description: string, shape: Shape) =>
  z.object({ name: z.literal(name), arguments: z.object(shape) }).describe(description)

export const callSchema = z.discriminatedUnion('name', [
  tool(
    'search',
    'Keyword search, in the words and language of the sources. sources: such as ["S1"], or [] for all; by default, those of the task.',
    {
      query: z.string(),
      sources: z.array(z.string()).optional(),
      only: z.enum(['tables', 'prose']).optional(),
    },
  ),
  tool('read', 'at: a line such as L4, for its whole table or to read on, or a place from an outline.', {
    at: z.string(),
  }),
  tool('outline', "A source's headings and tables, or those with a word of `about`.", {
    source: z.string(),
    about: z.string().optional(),
  }),
  tool('sources', 'Finds sources by subject, name or year.', { about: z.string() }),
  tool('rows', 'Filters, counts or sums ALL rows of the table that holds a line. Columns go by name.', {
    line: z.string(),
    where: z
      .array(z.object({ column: z.string(), is: rowQuerySchema.shape.where.element.shape.is, value: z.string() }))
      .optional(),
    take: rowQuerySchema.shape.take,
    column: z.string().optional(),
  }),
  tool('calculate', 'Shows a result without claiming it.', { calculate: z.string() }),
  tool('note', 'Hands in claims. keep: lines whose blocks you need to see again. done: ends the task.', {
    claims: z.array(
      z.object({ text: z.string(), from: z.string().nullish(), calculate: z.string().nullish(), ...sum }),
    ),
    keep: z.array(z.string()).optional(),
    done: z.boolean(),
  }),
])
export type Call = z.infer<typeof callSchema>

/** The same, as a server that takes tools wants them. */
export const chatTools = callSchema.options.map(({ shape, description = '' }) => ({
  name: shape.name.value,
  description,
  parameters: schemaOf(shape.arguments),
}))

export async function search(
  { tools }: Context,
  query: string,
  sources?: string[],
  only?: 'tables' | 'prose',
): Promise<Found> {
  const scope = sources?.length ? sources.slice(0, 32) : undefined
  const hits = await tools.search(clip(query, 400), { limit: hitsPerSearch, sources: scope, only })
  // A list of links or names matches many words and says little.
  const isList = ({ table, text }: Passage) => !table && text.split('\n').length > Math.max(4, text.length / 30)
  const [best, ...rest] = hits.toSorted((a, b) => Number(isList(a)) - Number(isList(b)))
  if (!best) return { text: 'Nothing was found.' }
  const isPart = best.table && best.table.rows.length < best.table.rowCount && best.table.rowCount <= maxRowsUnasked
  const table = isPart ? await tools.section({ source: best.source.id, index: best.index }) : []
  return { passages: [...(table.length > 0 ? table : [best]), ...rest] }
}

/** As many levels of headings as there is room for. */
function listOutline({ sections, tables }: Outline, name: string, about = ''): string {
  const wanted = concepts(about)
  const entries = [
    ...sections,
    ...tables.map((each) => ({
      ...each,
      heading: `${each.heading ?? ''} > table: ${clip(each.caption ?? each.columns.join(', '), 80)}`,
    })),
  ]
    .filter(({ heading }) => wanted.size === 0 || !concepts(heading).isDisjointFrom(wanted))
    .sort((a, b) => a.first - b.first)
  const lists = [9, 3, 2, 1].map((depth) =>
    [...Map.groupBy(entries, ({ heading }) => heading.split(' > ').slice(0, depth).slice(-2).join(' > '))]
      .map(([heading, [entry]]) => `${name}:${entry?.first} ${heading}`)
      .join('\n'),
  )
  return clip(lists.find(({ length }) => length <= maxOutlineLength) ?? lists.at(-1) ?? '', maxOutlineLength)
}

/** @throws InputError for a call that the model must put right. */
export async function perform(
  call: Exclude<Call, { name: 'note' }>,
  notebook: Notebook,
  task: Task,
  context: Context,
): Promise<Found> {
  const { tools } = context
  switch (call.name) {
    case 'search': {
      const { query, sources, only } = call.arguments
      return search(context, query, sources?.map((name) => notebook.source(name).id) ?? task.sources, only)
    }
    case 'read': {
      const [name = '', place] = call.arguments.at.split(':')
      const seen = place === undefined ? notebook.line(name).passage : undefined
      const source = (seen?.source ?? notebook.source(name)).id
      const index = seen?.index ?? (/^\d{1,9}$/.test(place ?? '') ? Number(place) : refuse('A place is such as S1:40.'))
      if (seen?.table) return { passages: await tools.section({ source, index }) }
      const refs = Array.from({ length: 6 }, (_, at) => ({ source, index: index + at }))
      return { passages: await tools.read(refs) }
    }
    case 'outline': {
      const { source, about } = call.arguments
      const outline = (await tools.outline(notebook.source(source).id)) ?? refuse('It has no outline.')
      return { text: fence('outline', listOutline(outline, source, about)) }
    }
    case 'sources': {
      const found = await tools.sources(call.arguments.about)
      return { text: found.map((source) => notebook.nameOf(source)).join(', ') || 'None is named so.' }
    }
    case 'rows': {
      const { line, where = [], ...rest } = call.arguments
      const { source, table } = notebook.line(line).passage
      const query = rowQuerySchema.safeParse({ source: source.id, table: table?.index, where, ...rest }).data
      const found = query && (await tools.rows(query))
      if (!query || !found) return refuse('Give a row of a table, and at most 8 conditions.')
      const result = found.result ? ` ${notebook.tally(query, found)} = ${writeAmount(found.result)}` : ''
      const { alike = [] } = found
      const others = alike.length > 0 ? await tools.read(alike.slice(0, maxAlikeShown)) : []
      const more = others.length > 0 ? `\nOther tables with such columns, which were not counted: ${alike.length}.` : ''
      return {
        text: `${found.matched} of ${found.total} rows match.${result}${more}`,
        passages: [...found.passages.slice(0, result ? 1 : undefined), ...others],
      }
    }
    case 'calculate': {
      const { result } = notebook.work(call.arguments)
      return { text: result ? writeAmount(result) : 'True.' }
    }
  }
}
