import { once } from 'node:events'

/** How long a command has to finish once it is interrupted. A node that drains raises it. */
export const windDown = { ms: 3000 }

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort')
}
