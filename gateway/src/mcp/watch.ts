import type { ServerContext } from '@modelcontextprotocol/server'
import { formatMoney } from '@scholar-swarm/host'
import { askResultSchema, plainLine } from '@scholar-swarm/sdk'
import * as api from '@scholar-swarm/sdk/api'
import { z } from 'zod'
import type { Gateway } from '../callers/gateway.ts'
import { briefAnswer, fitting, partOf, restOf } from './brief.ts'
import { narrate } from './narrate.ts'
import { progress, reply } from './replies.ts'

export const standingSchema = z.object({
  bounty: z.string(),
  understood: z.string().optional().describe('For a follow-up: the complete question that is researched.'),
  status: api.bountySchema.shape.status,
  stopped: api.bountySchema.shape.stopped,
  waiting: api.bountySchema.shape.waiting,
  news: z.array(z.string()).optional().describe('The latest that has happened, while there is no report.'),
  after: z.int().describe('Give this to follow_bounty, to hear only what is new.'),
  report: z.string().optional().describe('Markdown, with citations and quotes.'),
  next: z.int().optional().describe('The report goes on. Give this to get_report as `from`.'),
  answerText: z.string().optional().describe('The thing asked for and nothing else, if the critics confirmed one.'),
  answer: askResultSchema.optional().describe('For an ask. Its own status says whether it is attested.'),
  claimsLeftOut: z.int().optional().describe("How many of the answer's claims come only with `full`."),
  spent: z.string().optional(),
})

/** `from` is the last entry of the timeline that the caller has heard. */
type Watching = { from?: number; untilMs: number; full: boolean }

/** Follows a bounty until it ends or the time is up, and says where it stands. */
export async function watch(
  gateway: Gateway,
  id: string,
  { from = 0, untilMs, full }: Watching,
  context: ServerContext,
) {
  const { bounties, token } = gateway
  const { names } = bounties.find(id)
  const timeUp = new AbortController()
  using _timer = setTimeout(() => timeUp.abort(), Math.max(0, untilMs - Date.now()))
  const heard: string[] = []
  let usage: string | undefined
  let after = from
  for await (const entry of bounties.timeline(id, from, AbortSignal.any([timeUp.signal, context.mcpReq.signal]))) {
    const message = narrate(entry.event, names)
    if (entry.event.type === 'usage') usage = message
    else heard.push(message)
    after = entry.id
    await progress(context, { progress: after, message })
  }
  if (usage) heard.push(usage)
  const news = full ? heard : fitting(heard.toReversed()).toReversed()
  if (news.length < heard.length) news.unshift(`(${heard.length - news.length} earlier lines come only with full.)`)
  const shown = bounties.find(id)
  const understood = shown.asked === undefined ? undefined : shown.question
  if (understood && from === 0) news.unshift(`Understood as: ${plainLine(understood)}`)
  const standing = {
    bounty: shown.id,
    understood,
    status: shown.status,
    stopped: shown.stopped,
    waiting: shown.waiting,
    after,
  }
  if (shown.status === 'failed') return { ...reply({ ...standing, news }, shown.problem), isError: true }
  if (shown.status === 'running') {
    const next = `It is still running. Call follow_bounty with bounty "${shown.id}" and after ${after}.`
    const waits = (shown.waiting ?? []).map((wait) => narrate({ type: 'waiting', ...wait }, names))
    return reply({ ...standing, news }, [...news.filter((line) => !waits.includes(line)), ...waits, next].join('\n'))
  }
  const { report, settlement } = bounties.result(id)
  const paid = settlement.payouts.reduce((sum, { amount }) => sum + BigInt(amount), 0n)
  const spent = `${formatMoney(paid, token)}${gateway.describe().playMoney ? ' (play money)' : ''}`
  const footer = `Bounty ${shown.id}: ${shown.stopped ? 'stopped' : (shown.ask?.status ?? shown.status)}. It cost ${spent}.`
  const answer = shown.ask && (full ? { answer: bounties.answer(id) } : briefAnswer(bounties.answer(id)))
  const { text, next } = full ? { text: report.markdown, next: undefined } : partOf(report.markdown, 0)
  return reply(
    { ...standing, report: text, next, answerText: report.answer?.text, ...answer, spent },
    `${text}${restOf(shown.id, next)}\n${footer}`,
  )
}
