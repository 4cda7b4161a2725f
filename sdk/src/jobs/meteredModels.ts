import { keccak } from '../crypto/hash.ts'
import { type ChatReply, type Models, wrapChat } from '../ports/models.ts'
import type { Attestation } from '../protocol/attestation.ts'
import type { Usage } from '../protocol/bodies.ts'
import { encodeJson } from '../protocol/fields.ts'
import { sumUsage } from '../protocol/usage.ts'
import type { Session } from '../runtime/session.ts'

/** One job's models. It counts tokens, and journals each reply, so that a restart does not pay for it again. */
export function meterModels(
  models: Models,
  session: Session,
  job: string,
): { models: Models; usage(): Usage | undefined; attestations: Attestation[] } {
  const { chat } = models
  const used: Usage[] = []
  const attestations: Attestation[] = []
  const asked = new Map<string, number>()
  const metered: Models['chat'] =
    chat &&
    wrapChat(chat, async (request, call) => {
      const hash = keccak(encodeJson([job, chat.id, request]))
      asked.set(hash, (asked.get(hash) ?? 0) + 1)
      // A role that asks the same thing twice wants a second reply.
      const key = `chat/${hash}/${asked.get(hash)}`
      const saved = session.outcomes.get(key)
      // Nothing else is saved under such a key.
      const reply = saved?.ok ? (saved.value as ChatReply) : await chat.complete(request, call)
      if (!saved) session.remember(key, reply)
      used.push(reply.usage)
      if (reply.attestation) attestations.push(reply.attestation)
      return reply
    })
  return { models: metered ? { ...models, chat: metered } : models, usage: () => sumUsage(used), attestations }
}
