// For a door whose orders each open their own sources: a library as it then stands, or those of an earlier bounty.
import type { Screen } from '../screen/screen.ts'
import type { OwnSources, Sources } from '../sources/sources.ts'
import { type Setup, setupOf } from '../swarm/setup.ts'
import type { Service } from './service.ts'

/** The same swarm, but with no sources of its own. */
export const withoutSources = (given: Setup): Setup =>
  setupOf({ ...given, docs: [], search: [], ordersBringSources: true, takesDocuments: true })

/** One of the home's libraries, with the links and search services that were named beside it. */
export function librarySources(service: Service, name: string, given: Setup): OwnSources {
  const { docs, search, allowDomains, blockDomains } = given
  return { docs, search, allowDomains, blockDomains, library: service.libraries().choose(name, docs) }
}

/** An order's `openSources`. It says what is left out, and once who will hear what. On a network, the swarm says the latter. */
export function sourceOpener(service: Service, own: OwnSources, screen: Screen): () => Promise<Sources> {
  let hasTold = Boolean(service.network)
  return async () => {
    const sources = await service.openSources(own, screen.indexing)
    for (const { subject, message } of sources.notices) screen.notice(subject, message)
    if (!hasTold) for (const line of sources.disclosures) screen.say(line)
    hasTold = true
    return sources
  }
}
