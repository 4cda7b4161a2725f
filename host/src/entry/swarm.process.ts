// Holds the service for a program that uses the SDK, for as long as the channel to that program is open.

import { InputError, unreadFor } from '@scholar-swarm/sdk'
import { formatSchema } from '@scholar-swarm/sdk/api'
import { archiveFolder } from '../home/archive.ts'
import { homeFolder } from '../home/folders.ts'
import { plainScreen } from '../screen/screen.ts'
import type { AskOrder, Order } from '../service/order.ts'
import { openService, type Service } from '../service/service.ts'
import { setupOf } from '../swarm/setup.ts'
import { parseAddress, parseSeconds, parseTokens } from '../text/values.ts'
import { answerCalls, send } from './answering.ts'
import type { AskCall, Call, PostOptions, Reply, SwarmOptions } from './calls.ts'

const stack = new AsyncDisposableStack()
const closing = new AbortController()
let opening: Promise<Service> | undefined

const reply = (message: Reply) => send(message)

async function open(options: SwarmOptions): Promise<Service> {
  const consent = { yes: options.spendRealMoney }
  const service = await openService(stack, {
    setup: setupOf(options),
    consent,
    screen: plainScreen(),
    signal: closing.signal,
  })
  await service.start()
  return service
}

function orderOf(
  { token }: Service,
  question: string,
  { budget, deadline, words, language, maxTokens, maxCostUsd }: PostOptions,
): Order {
  return {
    question,
    budget: budget === undefined ? undefined : parseTokens('budget', `${budget}`, token),
    durationSeconds: deadline === undefined ? undefined : parseSeconds('deadline', deadline),
    words,
    language,
    maxTokens,
    maxCostUsd,
  }
}

function askOrderOf(service: Service, { ask: question, options }: AskCall): AskOrder {
  const { data: format, error } = formatSchema.safeParse(options?.format)
  if (!format) {
    const causes = error.issues.map(({ path, message }) => `${['format', ...path].join('.')}: ${message}`)
    throw new InputError(causes.join('; '), { fix: "Give a format such as { type: 'bool' }." })
  }
  const { critics, threshold, validFor, callback } = options
  const ask = {
    format,
    threshold,
    validSeconds: validFor === undefined ? undefined : parseSeconds('validFor', validFor),
    callback: callback === undefined ? undefined : parseAddress('callback', callback),
  }
  return { ...orderOf(service, question, options), critics, ask }
}

async function following<Given extends Order>(
  service: Service,
  order: Given,
  after: string | undefined,
): Promise<Given> {
  if (after === undefined) return order
  const earlier = await service.earlier(`${after}`)
  const own = service.sourcesAfter(earlier)
  return { ...order, after: { id: earlier.id }, openSources: own && (() => service.openSources(own)) }
}

async function post(id: number, service: Service, order: Order): Promise<void> {
  const { bounty, wait } = await service.post(order, { onEvent: (event) => reply({ id, type: 'event', event }) })
  reply({ id, type: 'ready', bounty })
  reply({ id, type: 'finished', result: (await wait()).result, folder: archiveFolder(homeFolder(), bounty) })
}

async function ask(id: number, service: Service, call: AskCall): Promise<void> {
  const order = await following(service, askOrderOf(service, call), call.options.after)
  if (call.dryRun) return reply({ id, type: 'previewed', preview: await service.previewAsk(order) })
  const asked = await service.ask(order, { fresh: call.options.fresh })
  reply({ id, type: 'answered', answer: (asked.reused ? asked : await asked.wait()).answer })
}

answerCalls<Call>(
  async (call) => {
    if ('open' in call) opening = open(call.open)
    const service = await opening
    if (!service || 'open' in call) {
      const { notices = [] } = (await service?.start()) ?? {}
      reply({ id: call.id, type: 'opened', unread: unreadFor(notices, '') })
    } else if ('ask' in call) await ask(call.id, service, call)
    else if ('stop' in call) await service.stop(call.stop).then(() => reply({ id: call.id, type: 'stopped' }))
    else if ('forget' in call) reply({ id: call.id, type: 'forgotten', forgotten: await service.forget(call.forget) })
    else
      await post(
        call.id,
        service,
        await following(service, orderOf(service, call.question, call.options), call.options.after),
      )
  },
  async () => {
    closing.abort(new Error('The swarm has been closed.'))
    await opening?.catch(() => {})
    await stack.disposeAsync()
  },
)
