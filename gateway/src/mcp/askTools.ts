import type { McpServer } from '@modelcontextprotocol/server'
import { parseTokens } from '@scholar-swarm/host'
import { type AskResult, describeAsk, plainLine } from '@scholar-swarm/sdk'
import * as api from '@scholar-swarm/sdk/api'
import { describeDocuments } from '@scholar-swarm/sdk/libraries'
import { z } from 'zod'
import type { Gateway } from '../callers/gateway.ts'
import { briefAnswer } from './brief.ts'
import { type Guard, paying, progress, readOnly, reply, spending } from './replies.ts'
import { standingSchema, watch } from './watch.ts'

function inWords(answer: AskResult): string {
  const { headline, remarks } = describeAsk(answer)
  return plainLine(`${headline.replace(/\.?$/, '.')} ${remarks.join(' ')}`)
}

export function registerAskTools(server: McpServer, open: () => Promise<Gateway>, guarded: Guard): void {
  server.registerTool(
    'ask',
    {
      title: 'Ask for a typed answer',
      description:
        'Has a panel of critics research a question and sign a yes or no, a number, a choice or a short text. ' +
        'The answer will be public, on a chain, for good, and so will the question unless documents are researched: ' +
        "tell your user first. It is paid from the node's wallet, unless an earlier answer is still valid. " +
        'A question that invites a split, or that the engine cannot answer, is refused, with the reasons. Money should not be settled on a text answer.',
      inputSchema: api.askPostingSchema.omit({ budget: true, payment: true }).extend(paying),
      outputSchema: standingSchema,
      annotations: spending,
    },
    ({ budgetTokens, idempotencyKey, waitSeconds, full, ...given }, context) =>
      guarded(async () => {
        const untilMs = Date.now() + waitSeconds * 1000
        await progress(context, { progress: 0, message: 'Asking. The answer will be public.' })
        const gateway = await open()
        const budget = `${parseTokens('budgetTokens', `${budgetTokens}`, gateway.token)}`
        const { asked } = await gateway.ask({ ...given, budget }, idempotencyKey)
        if (!asked.reused) return watch(gateway, asked.bounty.id, { untilMs, full }, context)
        const told = full ? { answer: asked.answer } : briefAnswer(asked.answer)
        const { answer } = told
        const quotes = answer.claims.map(({ quote, source }) => plainLine(`“${quote}” (${source.title || source.id})`))
        const lines = [inWords(answer), ...quotes, 'This earlier answer is still valid, so nothing was paid.']
        return reply({ bounty: answer.bounty, status: 'answered', after: 0, ...told }, lines.join('\n'))
      }),
  )

  server.registerTool(
    'list_asks',
    {
      title: 'Browse past answers',
      description:
        "Past asks with their answers, newest first. Others' are among them: trust only a panel that you know.",
      inputSchema: z.strictObject({
        words: z.string().max(500).default('').describe('Only questions with these words, or this question hash.'),
        limit: z.int().min(1).max(100).default(10),
      }),
      annotations: readOnly,
    },
    ({ words, limit }) =>
      guarded(async () => {
        const latest = (await (await open()).pastAsks(words)).slice(0, limit)
        const asks = latest.map(({ answers, claims, settlement, documents, documentCount, library, ...brief }) => ({
          ...brief,
          documents: describeDocuments({ documents, documentCount, library }, 5) || undefined,
        }))
        return reply({ asks })
      }),
  )
}
