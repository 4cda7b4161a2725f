// The model sizes the work to the question, and says where to look.
import { type ApprovedClaim, type Context, maxClaimsPerFinding, type Source, type Task } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { clip } from '../text/wording.ts'
import { askJson, phrase, UnusableReplyError, upTo } from './askJson.ts'
import { describeSource, fence } from './evidence.ts'

/** The headings of the likeliest sources are shown, unless they take more characters than this. */
const maxHeadingsLength = 1500
const wordsPerTask = 400
const wordsPerClaim = 26
/** A shorter report gets another round only where a task fell short. */
const longReportWords = 1500

const fields = `A task has:
- "aspect": a heading of a few words;
- "question": what to find out, complete in itself. No two tasks ask for the same thing;
- "queries": 2 to 6 short keyword searches, each for one passage or table, in the words and language that the sources would use;
- "sources": the numbers of the sources to search, or none for all;
- "whole": true if those must be read from end to end, as to summarise one or to find what changed between two.`

const planning = `You plan research, and do not answer. A question whose answer is a figure, a name, a date or a yes or no, however many steps it takes, is of the kind "fact" and is one task. Any other is a "report": its tasks run side by side, and together gather all that an expert's answer needs.
${fields}`

const following = `You direct research. Add a task only for something that the report needs, that has not been found, and that the sources are likely to hold. Never ask again what was asked. Often none is needed.
${fields}`

const tasksSchema = (most: number) =>
  upTo(
    most,
    z.object({
      aspect: phrase(3),
      question: phrase(10),
      queries: upTo(6, z.string()),
      sources: z.array(z.number()).nullish(),
      whole: z.boolean().nullish(),
    }),
  )
type Proposal = z.infer<ReturnType<typeof tasksSchema>>[number]

/** The sources that the question names, then those that a search finds, then whatever else there is. */
async function survey({ question, tools }: Context): Promise<{ sources: Source[]; listed: string }> {
  const [named, hits, all] = await Promise.all([
    tools.sources(question),
    tools.search(clip(question, 400), { limit: 30 }),
    tools.sources(''),
  ])
  const met = [...named, ...hits.map(({ source }) => source), ...all]
  const sources = [...new Map(met.map((source) => [source.id, source])).values()].slice(0, 32)
  const byHits = [...Map.groupBy(hits, ({ source }) => source.id)].sort(([, a], [, b]) => b.length - a.length)
  const outlines = await Promise.all(byHits.slice(0, 3).map(([id]) => tools.outline(id)))
  const lines = sources.map((source, at) => {
    const { sections = [] } = outlines.find((outline) => outline?.source.id === source.id) ?? {}
    const headings = [...new Set(sections.map(({ heading }) => heading.split(' > ').at(-1)))].filter(Boolean).join('; ')
    return `${at + 1}. ${describeSource(source)}${headings && headings.length <= maxHeadingsLength ? ` (has: ${headings})` : ''}`
  })
  return {
    sources,
    listed: fence(all.length < 32 && all.length > 0 ? 'the sources' : 'some of the sources', lines.join('\n')),
  }
}

function toTasks(proposals: Proposal[], earlier: Task[], sources: Source[], claims: number): Task[] {
  const asked = new Set(earlier.map(({ question }) => question.toLowerCase()))
  return proposals.flatMap((proposal) => {
    const [aspect, question] = [clip(proposal.aspect.trim(), 120), clip(proposal.question.trim(), 2500)]
    if (!aspect || !question || asked.has(question.toLowerCase())) return []
    asked.add(question.toLowerCase())
    const queries = [...new Set(proposal.queries.map((query) => clip(query.trim(), 400)))].filter(Boolean).slice(0, 8)
    const ids = sources.filter((_, at) => proposal.sources?.includes(at + 1)).map(({ id }) => id)
    return {
      aspect,
      question,
      queries,
      claims,
      ...(ids.length > 0 && { sources: ids, ...(proposal.whole && { whole: true }) }),
    }
  })
}

export async function planByChat(room: number, context: Context): Promise<Task[]> {
  const { question, words, format } = context
  const { sources, listed } = await survey(context)
  const most = Math.min(room > 4 ? room - 2 : room, Math.max(3, Math.round(words / wordsPerTask)))
  const user = `Question: ${question}\n${format ? 'It is a fact.' : `A report has ${words} words and at most ${most} tasks.`}\n${listed}`
  const schema = z.object({ kind: z.enum(['fact', 'report']), tasks: tasksSchema(most) })
  const reply = await askJson(context, { system: planning, user, schema, maxTokens: 1500 })
  const proposals = reply.tasks.slice(0, most)
  const claims = Math.min(maxClaimsPerFinding - 4, Math.max(3, Math.round(words / wordsPerClaim / proposals.length)))
  // A fact is asked in the poster's own words, which say how it is to be defined and rounded.
  const tasks =
    reply.kind === 'fact' || format
      ? toTasks(
          proposals
            .slice(0, 1)
            .map((first) => ({ ...first, question, queries: proposals.flatMap(({ queries }) => queries) })),
          [],
          sources,
          1,
        )
      : toTasks(proposals, [], sources, claims)
  if (tasks.length === 0) throw new UnusableReplyError(context.models.chat?.id ?? '', 'it planned no task.')
  return tasks
}

/** A fact gets no second round, since its researcher follows the links itself. */
export async function followUpByChat(
  { tasks, claims, room }: { tasks: Task[]; claims: ApprovedClaim[]; room: number },
  context: Context,
): Promise<Task[]> {
  const foundFor = (task: Task) => claims.filter((claim) => claim.task.question === task.question)
  const last = tasks.at(-1)
  const isFirstRound = tasks.every((task) => task.claims === last?.claims)
  const fellShort = isFirstRound && tasks.some((task) => foundFor(task).length < task.claims / 3)
  if (!last || last.claims === 1 || !(fellShort || context.words >= longReportWords)) return []
  const { sources, listed } = await survey(context)
  const most = Math.min(room, 2)
  const found = tasks.map((task) =>
    fence(
      task.question,
      foundFor(task)
        .map(({ text }) => clip(text, 160))
        .join('\n') || 'Nothing was found.',
    ),
  )
  const user = [`Question: ${context.question}\nAdd at most ${most} tasks, or none.`, listed, ...found].join('\n')
  const reply = await askJson(context, {
    system: following,
    user,
    schema: z.object({ tasks: tasksSchema(most) }),
    maxTokens: 800,
  })
  return toTasks(reply.tasks.slice(0, most), tasks, sources, Math.max(2, Math.ceil(last.claims / 2)))
}
