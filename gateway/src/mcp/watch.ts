import type { ServerContext } from '@modelcontextprotocol/server'
import { formatMoney } from '@scholar-swarm/host'
import { askResultSchema } from '@scholar-swarm/sdk'
import * as api from '@scholar-swarm/sdk/api'
import { z } from 'zod'
import type { Gateway } from '../callers/gateway.ts'
import { narrate } from './narrate.ts'
import { progress, reply } from './replies.ts'

export const standingSchema = z.object({
  bounty: z.string(),
  status: api.bountySchema.shape.status,
  stopped: api.bountySchema.shape.stopped,
  waiting: api.bountySchema.shape.waiting,
  news: z.array(z.string()).optional().describe('What has happened, while there is no report.'),
  after: z.int().describe('Give this to follow_bounty, to hear only what is new.'),
  report: z.string().optional().describe('Markdown, with citations and quotes.'),
  answerText: z.string().optional().describe('The thing asked for and nothing else, if the critics confirmed one.'),
  answer: askResultSchema.optional().describe('For an ask. Its own status says whether it is attested.'),
  spent: z.string().optional(),
})

/** Follows a bounty until it ends or the time is up, and says where it stands. */
export async function watch(gateway: Gateway, id: string, from: number, untilMs: number, context: ServerContext) {
  const { bounties, token } = gateway
  const { names } = bounties.find(id)
  const timeUp = new AbortController()
  using _timer = setTimeout(() => timeUp.abort(), Math.max(0, untilMs - Date.now()))
  const news: string[] = []
  let usage: string | undefined
  let after = from
  for await (const entry of bounties.timeline(id, from, AbortSignal.any([timeUp.signal, context.mcpReq.signal]))) {
    const message = narrate(entry.event, names)
    if (entry.event.type === 'usage') usage = message
    else news.push(message)
    after = entry.id
    await progress(context, { progress: after, message })
  }
  if (usage) news.push(usage)
  const shown = bounties.find(id)
  const standing = { bounty: shown.id, status: shown.status, stopped: shown.stopped, waiting: shown.waiting, after }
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
  const answer = shown.ask && { answer: bounties.answer(id) }
  return reply(
    { ...standing, report: report.markdown, answerText: report.answer?.text, ...answer, spent },
    `${report.markdown}\n${footer}`,
  )
}
