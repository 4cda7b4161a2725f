// What the tools have in common.
import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server'
import { postingSchema } from '@scholar-swarm/sdk/api'
import { z } from 'zod'
import { full } from './brief.ts'

export const readOnly = { readOnlyHint: true, openWorldHint: false }
export const spending = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: true }

export const waitSeconds = z
  .number()
  .min(0)
  .max(3600)
  .default(40)
  .describe('How long to wait for the end. Keep it below your own timeout: the bounty goes on regardless.')

/** The inputs of a tool that posts a bounty. */
export const paying = {
  // A tool has no quote to tell of it first.
  ifUnread: postingSchema.shape.ifUnread.default('refuse'),
  budgetTokens: z.number().positive().max(1e15).default(50).describe('The most to spend, in whole tokens.'),
  idempotencyKey: z.string().min(1).max(200).optional().describe('With the same key, a retry does not pay again.'),
  waitSeconds,
  full,
}

/** Runs a tool, and turns its failure into a reply. */
export type Guard = (work: () => Promise<CallToolResult>) => Promise<CallToolResult>

export function reply(
  structuredContent: Record<string, unknown>,
  text = JSON.stringify(structuredContent),
): CallToolResult {
  return { structuredContent, content: [{ type: 'text', text }] }
}

export async function progress(
  { mcpReq }: ServerContext,
  params: { progress: number; total?: number; message?: string },
) {
  const progressToken = mcpReq._meta?.progressToken
  if (progressToken !== undefined)
    await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, ...params } })
}
