// A report shows only what it cites. The pages around that are for whoever posted it.
import { NoCitationError, originalOf } from '@scholar-swarm/host/service'
import type { ApiOriginal } from '@scholar-swarm/sdk/api'
import type { Bounties } from './bounties.ts'
import { Refusal } from './refusal.ts'

type Context = { name: string; caller?: string; bounties: Bounties; docs: string[] }

/** `docs` are the documents that the operator offers to the callers of the gateway `name`. */
export function originalsOf({ name, caller, bounties, docs }: Context) {
  return async function original(id: string, citation: string, signal: AbortSignal): Promise<ApiOriginal> {
    const record = bounties.record(id)
    // A library is its owner's to read, by whichever door it was asked.
    const isOwn = record.caller === caller && (record.gateway === name || record.sources?.library !== undefined)
    const within = isOwn ? undefined : docs
    const shown = await originalOf(record, bounties.result(id), { citation, within, signal }).catch((error) => {
      throw error instanceof NoCitationError ? new Refusal('NotFound', error.message, error.fix) : error
    })
    if (shown) return shown
    throw new Refusal(
      'NotPoster',
      'This bounty was not posted here, so its documents are not shown.',
      'Their owner can name them with `serve --docs`.',
    )
  }
}
