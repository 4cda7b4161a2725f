import { keccak } from '../crypto/hash.ts'
import { SwarmError } from '../errors.ts'
import type { Log } from '../ports/log.ts'
import {
  type ChatModel,
  type ChatReply,
  type ChatRequest,
  ContextOverflowError,
  type Models,
  promptTokens,
  ReplyWithheldError,
  ToolsRefusedError,
  wrapChat,
} from '../ports/models.ts'
import type { Attestation } from '../protocol/attestation.ts'
import type { Lapse, Usage } from '../protocol/bodies.ts'
import type { Brief } from '../protocol/contents.ts'
import { encodeJson } from '../protocol/fields.ts'
import { accountsIn } from '../protocol/spending.ts'
import { sumUsage } from '../protocol/usage.ts'
import type { Session } from '../runtime/session.ts'
import type { Job } from '../steps/jobs.ts'
import { keptUnder } from '../steps/spending.ts'

/** How much of a cap may be gone when a step makes a call. What was found is of no use unless it is checked and written up. */
const shareOfCap: Record<Lapse['step'], number> = { planning: 0.6, research: 0.6, writing: 0.9, checking: 1 }
const steps: Partial<Record<Job['type'], Lapse['step']>> = {
  plan: 'planning',
  followUp: 'planning',
  research: 'research',
  write: 'writing',
}

class CapReachedError extends SwarmError {
  override readonly name = 'Models.CapReachedError'
  constructor() {
    super("The poster's cap on chat models leaves no room for this call.", { fix: 'Go on without the model.' })
  }
}

/** The prompt tokens of the calls that a node has under way in each bounty. */
const underWay = new WeakMap<Session, { tokens: number }>()

function capBars(session: Session, self: string, cap: Brief, share: number, tokens: number) {
  const own = keptUnder('chat/', session.outcomes).map(({ usage }) => usage)
  const others = accountsIn(session.docket).filter(({ from }) => from !== self)
  const spent = sumUsage([...own, ...others.map(({ body }) => body.usage)])
  const { inputTokens = 0, outputTokens = 0, costUsd = 0 } = spent ?? {}
  if (cap.maxTokens !== undefined && inputTokens + outputTokens + tokens > cap.maxTokens * share) return 'cap'
  if (cap.maxCostUsd === undefined) return undefined
  if (own.some((usage) => usage.costUsd === undefined)) return 'unpriced'
  // The coming tokens are taken to cost what those so far did.
  const comingUsd = (costUsd * tokens) / (inputTokens + outputTokens || 1)
  return costUsd + comingUsd > cap.maxCostUsd * share ? 'cap' : undefined
}

/** What can be told without knowing the role: the reply is empty, or has no JSON where JSON was asked for. */
function isUseless({ schema, tools }: ChatRequest, { text, calls, cutOff }: ChatReply): boolean {
  if (calls?.length) return false
  const wantsJson = !tools?.length && (schema?.type === 'object' || schema?.type === 'array')
  return wantsJson ? !/[[{]/.test(text) : cutOff && !text
}

function causeOf(error: unknown): Lapse['cause'] | undefined {
  if (error instanceof ToolsRefusedError) return undefined
  if (error instanceof ReplyWithheldError) return 'filtered'
  return error instanceof ContextOverflowError ? 'unusable' : 'failed'
}

type Metering = { session: Session; job: Job; brief: Brief; self: string; log: Log }

/**
 * One job's models. It counts tokens, keeps the poster's cap, and journals each reply, so that a restart does not pay for
 * it again. It also sees whether the job had the use of its chat model.
 */
export function meterModels({ chat, ...local }: Models, { session, job, brief, self, log }: Metering) {
  const step = steps[job.type] ?? 'checking'
  const used: Usage[] = []
  const attestations: Attestation[] = []
  const asked = new Map<string, number>()
  const pending = underWay.get(session) ?? { tokens: 0 }
  underWay.set(session, pending)
  /** `barred` is for good, and `latest` is what the latest call came to. */
  const seen: { barred?: Lapse['cause']; latest?: Lapse['cause']; said?: string } = {}

  async function call(model: ChatModel, ...[request, options]: Parameters<ChatModel['complete']>): Promise<ChatReply> {
    const tokens = promptTokens(request)
    const barred = capBars(session, self, brief, shareOfCap[step], pending.tokens + tokens)
    seen.barred ??= barred
    if (barred) throw new CapReachedError()
    pending.tokens += tokens
    try {
      const reply = await model.complete(request, options)
      seen.latest = isUseless(request, reply) ? 'unusable' : undefined
      return reply
    } catch (error) {
      if (!options.signal.aborted) seen.latest = causeOf(error)
      throw error
    } finally {
      pending.tokens -= tokens
    }
  }

  const metered =
    chat &&
    wrapChat(chat, async (request, options) => {
      const hash = keccak(encodeJson([job.key, chat.id, request]))
      asked.set(hash, (asked.get(hash) ?? 0) + 1)
      // A role that asks the same thing twice wants a second reply.
      const key = `chat/${hash}/${asked.get(hash)}`
      const saved = session.outcomes.get(key)
      // Nothing else is saved under such a key.
      const reply = saved?.ok ? (saved.value as ChatReply) : await call(chat, request, options)
      if (!saved) {
        session.remember(key, reply)
        session.advance()
      }
      used.push(reply.usage)
      if (reply.attestation) attestations.push(reply.attestation)
      return reply
    })

  return {
    models: metered ? { ...local, chat: metered } : local,
    usage: () => sumUsage(used),
    attestations,
    withoutModel(reason: string): void {
      if (chat) seen.said ??= `${reason}`.slice(0, 500)
    },
    /** The models to do the job with again, if it failed only because the chat model may not be used for it. */
    fallbackAfter: (error: unknown): Models | undefined =>
      error instanceof CapReachedError || error instanceof ReplyWithheldError ? local : undefined,
    /** Call it when the job ends, however it ends. */
    noteLapse(): void {
      const cause = seen.barred ?? seen.latest ?? (seen.said === undefined ? undefined : 'unusable')
      const key = `without/${step}/${cause}`
      if (!cause || session.outcomes.has(key)) return
      session.remember(key, { step, cause })
      if (seen.said) log.warn({ bounty: session.docket.bounty, cause: seen.said }, 'went on without the chat model')
    },
  }
}
