// The flags that `research` and `ask` share.

import { loadConfig, parseSeconds, parseTokens } from '@scholar-swarm/host'
import { setupOf } from '@scholar-swarm/host/service'
import type { Token } from '@scholar-swarm/sdk'
import { type CastingFlags, hiringOf, pinsOf, refuseWithoutNetwork } from './casting.ts'

export type PostingFlags = CastingFlags & {
  docs?: string[]
  search?: string[]
  allowDomain?: string[]
  blockDomain?: string[]
  allowHost?: string[]
  with?: string[]
  budget: string
  deadline: string
  critics: number
  language: string
  model?: string
  out?: string
  json?: boolean
}

/** What opens the swarm, and what goes in each posting. */
export async function readPostingFlags(flags: PostingFlags, token: Omit<Token, 'address'>) {
  const onNetwork = (await loadConfig()).network !== undefined
  if (!onNetwork) refuseWithoutNetwork(flags)
  const pins = pinsOf(flags)
  const setup = setupOf({
    ...flags,
    allowDomains: flags.allowDomain,
    blockDomains: flags.blockDomain,
    allowHosts: flags.allowHost,
    critics: Math.max(flags.critics, pins.critics?.length ?? 0),
  })
  return {
    setup,
    pins,
    consent: { yes: flags.yes, mayAsk: true },
    hiring: onNetwork ? hiringOf(flags) : undefined,
    budget: parseTokens('--budget', flags.budget, token),
    durationSeconds: parseSeconds('--deadline', flags.deadline),
    language: flags.language,
  }
}
