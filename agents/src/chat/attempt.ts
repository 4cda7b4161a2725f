import { messageOf } from '@scholar-swarm/sdk'

/** Runs a model, and gives its failure as a value, so that the next best judge can take over and say so. */
export async function attempt<Result>({ signal }: { signal: AbortSignal }, run: () => Promise<Result> | undefined) {
  try {
    return { result: await run() }
  } catch (error) {
    signal.throwIfAborted()
    return { failure: messageOf(error).slice(0, 180) }
  }
}
