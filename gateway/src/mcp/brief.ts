// Replies are read by models, whose room is short. What is left out of one is named in it.
import type { AskResult, Result } from '@scholar-swarm/sdk'
import { z } from 'zod'

/** For the report, the claims or the news in one reply. */
const maxPartBytes = 8000

export const full = z
  .boolean()
  .default(false)
  .describe(
    `Give everything, however long. Otherwise a report, its claims and the news each stop at ${maxPartBytes} bytes.`,
  )

/** As many of the first items as fit, and at least one. */
export function fitting<Item>(items: readonly Item[]): Item[] {
  let left = maxPartBytes
  const end = items.findIndex((item) => {
    left -= Buffer.byteLength(JSON.stringify(item)) + 1
    return left < 0
  })
  return items.slice(0, end < 0 ? undefined : Math.max(1, end))
}

/** A part of a report that ends with a line if it can, and where the next part starts. */
export function partOf(markdown: string, from: number): { text: string; next?: number } {
  const rest = markdown.slice(from)
  const { read } = new TextEncoder().encodeInto(rest, new Uint8Array(maxPartBytes))
  if (read === rest.length) return { text: rest }
  const end = rest.lastIndexOf('\n', read - 1) + 1 || read
  return { text: rest.slice(0, end), next: from + end }
}

export const restOf = (bounty: string, next?: number) =>
  next === undefined ? '' : `\nThe report goes on. Call get_report with bounty "${bounty}" and from ${next}.`

/** The verdict on each claim, from the one at `from`, without the report's text, the passages and the votes. */
export function briefResult({ bounty, status, question, report, claims, settlement }: Result, from: number) {
  const rows = claims.slice(from).map(({ id, text, verdict, quote, source, context, reason }) => ({
    id,
    text,
    verdict,
    quote: quote === text ? undefined : quote,
    source: source.id,
    page: context?.page,
    reason: verdict === 'approved' ? undefined : reason,
  }))
  const shown = fitting(rows)
  const { token, budget, refund, state } = settlement
  return {
    bounty,
    status,
    question,
    report: { answer: report.answer },
    claims: shown,
    next: shown.length < rows.length ? from + shown.length : undefined,
    settlement: { state, token, budget, refund },
  }
}

export function briefAnswer(answer: AskResult): { answer: AskResult; claimsLeftOut?: number } {
  const claims = fitting(answer.claims)
  return { answer: { ...answer, claims }, claimsLeftOut: answer.claims.length - claims.length || undefined }
}
