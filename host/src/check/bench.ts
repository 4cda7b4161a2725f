import { hasChatJudge } from '@scholar-swarm/agents'
import { type ChatModel, wrapChat } from '@scholar-swarm/sdk'
import type { ModelsConfig } from '../config/models.ts'
import { chooseEngines, openModels } from '../engines/engine.ts'
import type { Screen } from '../screen/screen.ts'

type Options = {
  engine?: string
  model?: string
  config?: ModelsConfig
  screen: Pick<Screen, 'say' | 'warn' | 'notice' | 'downloading'>
  signal: AbortSignal
}

/** Counts what a chat model is asked, for the closing line. */
function metered(chat: ChatModel) {
  let tokens = 0
  let costUsd: number | undefined
  const model = wrapChat(chat, async (request, call) => {
    const reply = await chat.complete(request, call)
    tokens += reply.usage.inputTokens + reply.usage.outputTokens
    if (reply.usage.costUsd !== undefined) costUsd = (costUsd ?? 0) + reply.usage.costUsd
    return reply
  })
  return {
    model,
    bill: () => `${chat.id} took ${tokens} tokens${costUsd === undefined ? '' : `, for $${costUsd.toFixed(4)}`}.`,
  }
}

/** Loads the critic's models, and says if its chat model is not fit to judge. With a chat model, `bill` says what it has used. */
export async function openBench({ screen, ...choice }: Options) {
  const { env } = process
  const { plans, disclosures } = await chooseEngines({
    ...choice,
    env,
    hasDocuments: true,
    roles: ['critic'],
    kinds: ['checker'],
    onNotice: screen.warn,
    onProgress: screen.downloading,
  })
  for (const line of disclosures) screen.say(line)
  const opened = await openModels(plans.critic, { env, onNotice: screen.warn })
  const chat = opened.chat && metered(opened.chat)
  const models = { ...opened, chat: chat?.model }
  const withoutModel = (reason: string) => screen.notice('Judging without the chat model', reason)
  const benchFor = (signal: AbortSignal) => ({
    models,
    withoutModel,
    today: new Date().toISOString().slice(0, 10),
    language: 'en',
    signal,
  })
  if (chat && !(await hasChatJudge(benchFor(choice.signal))))
    withoutModel(`${chat.model.id} got an easy trial case wrong.`)
  return { engine: plans.critic.engine, benchFor, bill: chat?.bill }
}
