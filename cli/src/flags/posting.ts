// The flags that `research` and `ask` share.

import { loadConfig, parseSeconds, parseTokens } from '@scholar-swarm/host'
import { librarySources, openService, setupOf, sourceOpener, withoutSources } from '@scholar-swarm/host/service'
import { consentOf } from '../view/consent.ts'
import { openTerminal } from '../view/terminal.ts'
import { type CastingFlags, hiringOf, pinsOf, refuseWithoutNetwork } from './casting.ts'

export type PostingFlags = CastingFlags & {
  after?: string
  docs?: string[]
  library?: string
  search?: string[]
  allowDomain?: string[]
  blockDomain?: string[]
  allowHost?: string[]
  with?: string[]
  budget: string
  deadline: string
  critics?: number
  language?: string
  model?: string
  maxTokens?: number
  maxCost?: number
  out?: string
  json?: boolean
}

/** Opens the service that the flags describe, and gives what goes in each order. Nothing is started yet. */
export async function openPosting(stack: AsyncDisposableStack, flags: PostingFlags, signal: AbortSignal) {
  const onNetwork = (await loadConfig()).network !== undefined
  if (!onNetwork) refuseWithoutNetwork(flags)
  const given = setupOf({
    ...flags,
    allowDomains: flags.allowDomain,
    blockDomains: flags.blockDomain,
    allowHosts: flags.allowHost,
  })
  const { library, after } = flags
  const inherits = after !== undefined && library === undefined && given.docs.length + given.search.length === 0
  const setup = library === undefined && !inherits ? given : withoutSources(given)
  const screen = openTerminal()
  const service = await openService(stack, { setup, pins: pinsOf(flags), consent: consentOf(flags), screen, signal })
  stack.defer(screen.freeze)
  const earlier = after === undefined ? undefined : await service.earlier(after)
  const named = library === undefined ? undefined : librarySources(service, library, given)
  const own = earlier && inherits ? service.sourcesAfter(earlier) : named
  const terms = {
    after: earlier && { id: earlier.id },
    openSources: own && sourceOpener(service, own, screen),
    critics: flags.critics,
    hiring: onNetwork ? hiringOf(flags) : undefined,
    budget: parseTokens('--budget', flags.budget, service.token),
    durationSeconds: parseSeconds('--deadline', flags.deadline),
    language: flags.language,
    maxTokens: flags.maxTokens,
    maxCostUsd: flags.maxCost,
  }
  return { service, screen, terms }
}
