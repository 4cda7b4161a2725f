import type { Engine } from '@scholar-swarm/sdk'

/** The engines that need no endpoint, unless one is named. */
export function enginesFor(only: Engine | undefined): Engine[] {
  return only ? [only] : ['lexical', 'local']
}
