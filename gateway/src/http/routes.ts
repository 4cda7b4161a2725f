import type { Checker } from '@scholar-swarm/host/check'
import { resultSchema } from '@scholar-swarm/sdk'
import * as api from '@scholar-swarm/sdk/api'
import { streamSSE } from 'hono/streaming'
import { z } from 'zod'
import type { Gateway } from '../callers/gateway.ts'
import { threadIn } from '../callers/thread.ts'
import { askRoutesOf } from './askRoutes.ts'
import { libraryRoutesOf } from './libraryRoutes.ts'
import { type Route, route } from './route.ts'
import { download, downloads, get, heartbeatMs, idempotencyHeaders, pageOf, paging, post } from './routing.ts'

const params = z.object({ id: api.idSchema })
const position = z.coerce.number().int().min(0).optional()
const files = downloads('report.md', 'report.html', 'references.bib', 'result.json')

export function routesOf(gateway: Gateway, check: Checker): Route[] {
  const { bounties } = gateway
  return [
    route(
      { ...get('/swarm', 'getSwarm', "The node's token, fees, sources and limits"), response: api.swarmSchema },
      gateway.describe,
    ),
    route(
      {
        ...post('/quotes', 'quote', 'Check a question and its documents, and see the fee split, for free'),
        body: api.quotingSchema,
        response: api.quoteSchema,
      },
      ({ body }) => gateway.quote(body),
    ),
    route(
      {
        ...post('/invoices', 'invoice', 'Get what another wallet signs to fund a bounty. Nothing is paid'),
        body: api.invoicingSchema,
        response: api.invoiceSchema,
      },
      ({ body }) => gateway.invoice(body),
    ),
    route(
      {
        ...post('/bounties', 'postBounty', 'Post a bounty. It answers once the budget is in escrow'),
        headers: idempotencyHeaders,
        body: api.postingSchema,
        status: 201,
        response: api.bountySchema,
      },
      async ({ body, headers }, c) => {
        const { bounty, replayed } = await gateway.post(body, headers['idempotency-key'])
        c.header('location', `/v1/bounties/${bounty.id}`)
        if (replayed) c.header('idempotent-replayed', 'true')
        return bounty
      },
    ),
    route(
      {
        ...get(
          '/postings/{key}',
          'getPosting',
          'The bounty that an idempotency key or an invoice paid for, once it is posted',
        ),
        params: z.object({ key: z.string().max(255) }),
        response: api.bountySchema,
      },
      ({ params: { key } }) => gateway.postedWith(key),
    ),
    route(
      {
        ...get('/bounties', 'listBounties', "The home's bounties, newest first"),
        query: paging,
        response: api.pageSchema(api.bountySchema),
      },
      ({ query }) => pageOf(bounties.list(), ({ id }) => id, query),
    ),
    route(
      { ...get('/bounties/{id}', 'getBounty', "A bounty's status"), params, response: api.bountySchema },
      ({ params: { id } }) => bounties.find(id),
    ),
    route(
      {
        ...get(
          '/bounties/{id}/events',
          'followBounty',
          'The timeline, as server-sent events. It closes when the bounty ends',
        ),
        params,
        query: z.object({ after: position }),
        headers: z.object({ 'last-event-id': position }),
        mediaType: 'text/event-stream',
        response: api.timelineEntrySchema,
      },
      ({ params: { id }, query, headers }, c) => {
        const left = new AbortController()
        const timeline = bounties.timeline(id, headers['last-event-id'] ?? query.after ?? 0, left.signal)
        return streamSSE(c, async (stream) => {
          stream.onAbort(() => left.abort())
          using _heartbeat = setInterval(() => stream.write(':\n\n'), heartbeatMs)
          await stream.write(':\n\n')
          for await (const entry of timeline) await stream.writeSSE({ id: `${entry.id}`, data: JSON.stringify(entry) })
        })
      },
    ),
    route(
      {
        ...get('/bounties/{id}/thread', 'getThread', 'The questions and answers of its thread'),
        params,
        response: api.threadSchema,
      },
      ({ params: { id } }) => threadIn(bounties, id),
    ),
    route(
      {
        ...get('/bounties/{id}/result', 'getResult', 'The report, its claims and the payouts'),
        params,
        response: resultSchema,
      },
      ({ params: { id } }) => bounties.result(id),
    ),
    route(
      {
        ...get(
          '/bounties/{id}/originals/{claim}',
          'getOriginal',
          "A claim's page, table or passage, with its place marked",
        ),
        params: params.extend({ claim: z.string().max(50).describe("A claim's id, or `ID.NAME` for an operand.") }),
        response: api.originalSchema,
      },
      ({ params: { id, claim } }, c) => gateway.original(id, claim, c.req.raw.signal),
    ),
    route(
      {
        ...get('/bounties/{id}/audit', 'audit', 'Audit the bundle, against the chain too'),
        params,
        response: api.auditSchema,
      },
      ({ params: { id } }) => bounties.audit(id),
    ),
    route(
      {
        ...get('/bounties/{id}/files/{name}', 'download', 'Download the report, or the whole bundle'),
        params: params.extend({ name: files }),
        mediaType: 'application/octet-stream',
        response: z.string(),
      },
      ({ params: { id, name } }, c) => download(c, id, name, bounties.bundle(id)),
    ),
    route(
      {
        ...post('/bounties/{id}/rating', 'rate', 'Rate a report. Only the first rating counts'),
        params,
        body: z.strictObject({ rating: z.int().min(1).max(5) }),
        response: api.bountySchema,
      },
      ({ params: { id }, body }) => bounties.rate(id, body.rating),
    ),
    route(
      {
        ...post('/bounties/{id}/stop', 'stop', 'Award no more. Awarded work is paid, and then the rest is refunded'),
        params,
        response: api.bountySchema,
      },
      ({ params: { id } }) => bounties.stop(id),
    ),
    route(
      {
        ...post(
          '/bounties/{id}/forget',
          'forget',
          'Remove a finished bounty and the copies of its documents, for good',
        ),
        params,
        response: api.forgottenSchema,
      },
      ({ params: { id } }) => bounties.forget(id),
    ),
    ...askRoutesOf(gateway),
    ...libraryRoutesOf(gateway),
    route(
      {
        ...get('/agents', 'listAgents', 'Agents, with their reputation and earnings'),
        query: paging,
        response: api.pageSchema(api.agentSchema),
      },
      async ({ query }) => pageOf(await gateway.agents(), ({ role, address }) => `${role}-${address}`, query),
    ),
    route(
      {
        ...post('/checks', 'checkClaims', 'Run the critic alone on claims and their sources'),
        body: api.claimsSchema,
        response: api.verdictsSchema,
      },
      ({ body }, c) => check(body, { signal: c.req.raw.signal }),
    ),
    route(
      {
        ...post('/old-transfers', 'claimOldTransfer', 'Get back a transfer to release 0.1.0 that bought no bounty'),
        body: api.oldTransferSchema,
        response: api.bountySchema,
      },
      ({ body }) => gateway.claimOldTransfer(body),
    ),
    route(
      {
        ...post('/faucet', 'faucet', 'Give a wallet play money, on a chain that has a faucet'),
        body: api.faucetSchema,
        response: api.faucetSchema,
      },
      ({ body }) => gateway.faucet(body.address).then(() => body),
    ),
  ]
}
