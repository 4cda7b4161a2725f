// Makes a complete question of a follow-up, before anything is paid.
import { resolve } from 'node:path'
import { type ChatModel, InputError, maxQuestionLength, messageOf } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import type { Config } from '../config/config.ts'
import { chooseEngines, openModels } from '../engines/engine.ts'
import { recordOnChain } from '../history/adoption.ts'
import { isUrl } from '../sources/hosts.ts'
import type { OwnSources } from '../sources/sources.ts'
import type { Setup } from '../swarm/setup.ts'
import type { Posting, Swarm } from '../swarm/swarm.ts'
import { shortId } from '../text/values.ts'
import { completeByChat } from '../thread/byChat.ts'
import { carriedFrom } from '../thread/carry.ts'
import { complete } from '../thread/complete.ts'
import { type Link, sourceNamesIn, threadOf } from '../thread/thread.ts'
import type { Context } from './context.ts'
import { refuseIfForgotten } from './forgetting.ts'
import type { Caps, CheckedOrder } from './order.ts'
import type { HomeBounty } from './posters.ts'

type Usage = Awaited<ReturnType<ChatModel['complete']>>['usage']

const chatTimeoutMs = 60_000
const maxAnswerLength = 600
/** A lower cap is left whole for the research. */
const leastCapTokens = 20_000

const answerOf = ({ result }: Link) => result?.report.answer?.text ?? result?.ask?.display ?? undefined

function byRule(asked: string, thread: Link[], last: Link): string {
  const { claims = [], report } = last.result ?? {}
  const { figure } = claims.find(({ id }) => id === report?.answer?.claims[0]) ?? {}
  const earlier = { question: last.question, answer: answerOf(last), period: figure?.period?.slice(0, 4) }
  const completed = complete(asked, { ...earlier, sources: sourceNamesIn(thread) })
  return completed.length <= maxQuestionLength ? completed : asked
}

/** What is left of the caps. One short call may leave next to nothing, but never less. */
function capsAfter({ maxTokens, maxCostUsd }: Caps, { inputTokens, outputTokens, costUsd = 0 }: Usage): Caps {
  return {
    maxTokens: maxTokens && Math.max(1, maxTokens - inputTokens - outputTokens),
    maxCostUsd: maxCostUsd && Math.max(Number.EPSILON, maxCostUsd - costUsd),
  }
}

/** `sources` are absent if it had none of the poster's, or was posted by a release that did not note them. */
export function earlierOf(context: Context, found: HomeBounty) {
  const { history } = context
  const record = recordOnChain(context, found)
  refuseIfForgotten(record)
  const isPrivate = history.readableResult(record.shown.id)?.private ?? Boolean(record.index)
  return { id: record.shown.id, isPrivate, sources: record.sources ?? record.named }
}

export type Earlier = ReturnType<typeof earlierOf>

/** A setup's sources, as a command in another folder can open them. */
export function namedBy({ cwd, docs, search, allowDomains, blockDomains }: Setup): OwnSources | undefined {
  if (docs.length + search.length === 0) return undefined
  return { docs: docs.map((path) => (isUrl(path) ? path : resolve(cwd, path))), search, allowDomains, blockDomains }
}

/** What a follow-up is to open, unless the swarm's own sources or librarians are to serve it. */
export function sourcesAfter(
  { id, isPrivate, sources }: Earlier,
  setup: Setup,
  isOnNetwork: boolean,
): OwnSources | undefined {
  if (namedBy(setup)) return undefined
  // A model that merely sits in the environment was taken on because the swarm had no documents.
  const isOverheard =
    process.env.OPENAI_BASE_URL && !(setup.takesDocuments || setup.engine || setup.model || isOnNetwork)
  if (isPrivate && (sources ? isOverheard : setup.with.length === 0)) {
    const cause = sources ? 'had documents, which this swarm was not opened for' : 'does not say which documents it had'
    throw new InputError(`Bounty ${shortId(id)} ${cause}.`, {
      fix: 'Name them again, with --docs or `docs`. Nothing has been paid.',
    })
  }
  const earlier = sources ?? (isOnNetwork || isPrivate ? undefined : { docs: [], search: [] })
  const { allowDomains, blockDomains } = setup
  return (
    earlier && {
      ...earlier,
      allowDomains: allowDomains.length > 0 ? allowDomains : earlier.allowDomains,
      blockDomains: [...blockDomains, ...(earlier.blockDomains ?? [])],
    }
  )
}

/** Gives a function that completes an order's question, if the order is a follow-up. */
export function understandingOf(
  context: Pick<Context, 'history' | 'screen' | 'signal' | 'check'>,
  setup: Setup,
  config: Config,
) {
  const { history, screen } = context

  /** The planner's model, chosen as for a bounty. On a network, `--engine` speaks of other people's machines. */
  async function byChat(order: CheckedOrder, thread: Link[]) {
    if ((order.maxTokens ?? leastCapTokens) < leastCapTokens) return undefined
    const signal = AbortSignal.any([context.signal, AbortSignal.timeout(chatTimeoutMs)])
    const quietly = { env: process.env, onNotice() {} }
    const { plans, disclosures } = await chooseEngines({
      ...(!config.network && setup),
      ...quietly,
      config: config.models,
      roles: ['planner'],
      kinds: [],
      hasDocuments:
        thread.some(({ result }) => result?.private ?? true) || setup.takesDocuments === true || setup.docs.length > 0,
      signal,
    })
    if (order.maxCostUsd && !plans.planner.chat?.prices) return undefined
    const { chat } = await openModels(plans.planner, quietly)
    if (!chat) return undefined
    if (config.network) for (const line of disclosures) screen.say(line)
    const exchanges = thread.toReversed().map((link) => {
      const opening = link.result?.report.sentences.map(({ text }) => text).join(' ') ?? ''
      return { question: link.question, answer: (answerOf(link) ?? opening).slice(0, maxAnswerLength) }
    })
    return completeByChat(chat, order.question, exchanges, signal)
  }

  return async function understand<Given extends CheckedOrder>(given: Given): Promise<Given> {
    const order = { ...given, after: undefined }
    const { after, signed } = given
    if (!after) return given
    if (signed) return { ...order, question: signed.question, followUp: signed.followUp }
    const of = after.id.toLowerCase() as Hex
    const thread = threadOf(history, of)
    const [last] = thread
    if (!last) {
      const fix = 'Ask it as a new question, in full. Nothing has been paid.'
      throw new InputError(`This home has no question of bounty ${shortId(of)} to follow.`, { fix })
    }
    const asked = given.question.trim().toWellFormed()
    const replied = after.understood
      ? undefined
      : await byChat(given, thread).catch((error) => {
          context.signal.throwIfAborted()
          return void screen.warn(`The follow-up is completed without the chat model. ${messageOf(error)}`)
        })
    const question = (after.understood ?? replied?.question ?? byRule(asked, thread, last)).trim()
    return context.check({
      ...order,
      ...(replied && capsAfter(given, replied.usage)),
      question,
      followUp: { of, asked },
    })
  }
}

/** A follow-up, with the earlier claims that its sources still bear out. It may not publish what was private. */
export async function withCarried(
  { history, home, signal }: Context,
  posting: Posting,
  swarm: Swarm,
): Promise<Posting> {
  const { followUp, question, ask, signed, sources = swarm.sources } = posting
  if (!followUp) return posting
  const thread = threadOf(history, followUp.of)
  const drawsOnPrivate = question !== followUp.asked && thread.some(({ result }) => result?.private ?? true)
  if (drawsOnPrivate && !sources?.isPrivate && !(await swarm.requestFor(posting)).private) {
    throw new InputError('This follow-up takes words from a private question, and would make them public.', {
      fix: 'Give it documents too, or ask it as a new question, in full. Nothing has been paid.',
    })
  }
  if (ask || signed) return posting
  const carried = await carriedFrom(thread, { home, question, sources, signal })
  return { ...posting, followUp: { ...followUp, carried } }
}
