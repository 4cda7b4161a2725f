import { messageOf } from '../errors.ts'
import { attachedBytes, type Message } from '../protocol/message.ts'
import type { Host } from './host.ts'

/** Puts a message's artifact in the store. Nothing waits for it. */
export function keepArtifact({ store, log, signal }: Host, message: Message): void {
  const bytes = attachedBytes(message)
  if (!bytes) return
  store.put(bytes, { signal }).catch((error) => {
    if (!signal.aborted) log.warn({ bounty: message.bounty, cause: messageOf(error) }, 'could not store an artifact')
  })
}
