import { askResultSchema } from '@scholar-swarm/sdk'
import * as api from '@scholar-swarm/sdk/api'
import { z } from 'zod'
import type { Gateway } from '../callers/gateway.ts'
import { type Route, route } from './route.ts'
import { get, idempotencyHeaders, pageOf, paging, post } from './routing.ts'

export function askRoutesOf(gateway: Gateway): Route[] {
  return [
    route(
      {
        ...post('/asks/quotes', 'quoteAsk', 'See for free what would be public, the warnings and any valid answer'),
        body: api.askSchema,
        response: api.askQuoteSchema,
      },
      ({ body }) => gateway.quoteAsk(body),
    ),
    route(
      {
        ...post('/asks/invoices', 'invoiceAsk', 'Get what another wallet signs to fund an ask. Nothing is paid'),
        body: api.askInvoicingSchema,
        response: api.invoiceSchema,
      },
      ({ body }) => gateway.invoiceAsk(body),
    ),
    route(
      {
        ...post('/asks', 'ask', 'Ask a panel for a typed answer, which will be public. A valid earlier one is free'),
        headers: idempotencyHeaders,
        body: api.askPostingSchema,
        response: api.askedSchema,
      },
      async ({ body, headers }, c) => {
        const { asked, replayed } = await gateway.ask(body, headers['idempotency-key'])
        if (replayed) c.header('idempotent-replayed', 'true')
        return asked
      },
    ),
    route(
      {
        ...get('/asks', 'listAsks', "Past answers, newest first: the home's own, and all whose question is public"),
        query: paging.extend({
          words: z.string().max(500).default('').describe('Only questions with these words, or this question hash.'),
        }),
        response: api.pageSchema(api.pastAskSchema),
      },
      async ({ query }) => pageOf(await gateway.pastAsks(query.words), ({ ask }) => ask, query),
    ),
    route(
      {
        ...get('/bounties/{id}/answer', 'getAnswer', "An ask's answer, with each critic's vote and the claims cited"),
        params: z.object({ id: api.idSchema }),
        response: askResultSchema,
      },
      ({ params: { id } }) => gateway.bounties.answer(id),
    ),
  ]
}
