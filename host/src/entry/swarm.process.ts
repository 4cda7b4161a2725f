// Holds the service for a program that uses the SDK, for as long as the channel to that program is open.

import { InputError, type Notice, unreadFor } from '@scholar-swarm/sdk'
import { archiveFolder } from '../home/archive.ts'
import { homeFolder } from '../home/folders.ts'
import { plainScreen } from '../screen/screen.ts'
import { librarySources, sourceOpener, withoutSources } from '../service/broughtSources.ts'
import type { AskOrder, Order } from '../service/order.ts'
import { openService, type Service } from '../service/service.ts'
import { setupOf } from '../swarm/setup.ts'
import { parseAddress, parseSeconds, parseTokens } from '../text/values.ts'
import { answerCalls, send } from './answering.ts'
import type { AskCall, Call, PostOptions, Reply, SwarmOptions } from './calls.ts'
import { optionsOf } from './options.ts'
import { askFields, postFields, swarmFields } from './swarmOptions.ts'

type Opened = { service: Service; notices: readonly Notice[]; openLibrary: Order['openSources'] }

const stack = new AsyncDisposableStack()
const closing = new AbortController()
const screen = plainScreen()
let opening: Promise<Opened> | undefined

const reply = (message: Reply) => send(message)

async function open(options: SwarmOptions): Promise<Opened> {
  const { library, spendRealMoney, ...rest } = optionsOf('openSwarm', swarmFields, options)
  const given = setupOf(rest)
  const service = await openService(stack, {
    setup: library === undefined ? given : withoutSources(given),
    consent: { yes: spendRealMoney },
    screen,
    signal: closing.signal,
  })
  const openLibrary =
    library === undefined ? undefined : sourceOpener(service, librarySources(service, library, given), screen)
  const looked = await openLibrary?.()
  await looked?.close()
  const started = await service.start()
  return { service, notices: (looked ?? started).notices ?? [], openLibrary }
}

async function orderOf(
  { service, openLibrary }: Opened,
  question: string,
  { after, budget, deadline, words, language, maxTokens, maxCostUsd }: PostOptions,
): Promise<Order> {
  if (typeof question !== 'string')
    throw new InputError('The first argument must be the question as a text.', { fix: 'Give the options second.' })
  const earlier = after === undefined ? undefined : await service.earlier(after)
  const inherited = earlier && !openLibrary ? service.sourcesAfter(earlier) : undefined
  return {
    question,
    after: earlier && { id: earlier.id },
    openSources: inherited ? sourceOpener(service, inherited, screen) : openLibrary,
    budget: budget === undefined ? undefined : parseTokens('budget', budget, service.token),
    durationSeconds: deadline === undefined ? undefined : parseSeconds('deadline', deadline),
    words,
    language,
    maxTokens,
    maxCostUsd,
  }
}

async function post(id: number, opened: Opened, question: string, options: PostOptions): Promise<void> {
  const order = await orderOf(opened, question, optionsOf('post', postFields, options))
  const { bounty, wait } = await opened.service.post(order, { onEvent: (event) => reply({ id, type: 'event', event }) })
  reply({ id, type: 'ready', bounty })
  reply({ id, type: 'finished', result: (await wait()).result, folder: archiveFolder(homeFolder(), bounty) })
}

async function ask(id: number, opened: Opened, call: AskCall): Promise<void> {
  const options = optionsOf(call.dryRun ? 'previewAsk' : 'ask', askFields, call.options ?? {})
  const { format, critics, threshold, validFor, callback, fresh } = options
  const order: AskOrder = {
    ...(await orderOf(opened, call.ask, options)),
    critics,
    ask: {
      format,
      threshold,
      validSeconds: validFor === undefined ? undefined : parseSeconds('validFor', validFor),
      callback: callback === undefined ? undefined : parseAddress('callback', callback),
    },
  }
  if (call.dryRun) return reply({ id, type: 'previewed', preview: await opened.service.previewAsk(order) })
  const asked = await opened.service.ask(order, { fresh })
  reply({ id, type: 'answered', answer: (asked.reused ? asked : await asked.wait()).answer })
}

answerCalls<Call>(
  async (call) => {
    if ('open' in call) opening = open(call.open)
    const { id } = call
    const opened = await opening
    if (!opened || 'open' in call) reply({ id, type: 'opened', unread: unreadFor(opened?.notices ?? [], '') })
    else if ('ask' in call) await ask(id, opened, call)
    else if ('stop' in call) await opened.service.stop(call.stop).then(() => reply({ id, type: 'stopped' }))
    else if ('forget' in call) reply({ id, type: 'forgotten', forgotten: await opened.service.forget(call.forget) })
    else await post(id, opened, call.question, call.options)
  },
  async () => {
    closing.abort(new Error('The swarm has been closed.'))
    await opening?.catch(() => {})
    await stack.disposeAsync()
  },
)
