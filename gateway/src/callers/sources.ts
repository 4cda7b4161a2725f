// Which sources serve a caller's question: what it sent or chose, what an earlier question had, or the node's usual ones.

import { existsSync } from 'node:fs'
import type { BountyRecord, OwnSources, Service } from '@scholar-swarm/host/service'
import { InputError } from '@scholar-swarm/sdk'
import type { ApiPosting } from '@scholar-swarm/sdk/api'
import type { Bounties } from './bounties.ts'
import { Refusal } from './refusal.ts'
import { decodeDocuments, type Uploads } from './uploads.ts'

type Choice = Pick<ApiPosting, 'search' | 'library' | 'followUpOf'>
type Context = {
  name: string
  caller?: string
  service: Service
  bounties: Bounties
  uploads: Uploads
  offered: string[]
}

export type CallerSources = ReturnType<typeof callerSources>

/** `offered` are the search services that the operator offers. */
export function callerSources({ name, caller, service, bounties, uploads, offered }: Context) {
  const libraries = service.libraries(caller)

  /** Callers may use again only what callers gave this gateway. */
  function earlierOf({ followUpOf }: Choice): BountyRecord | undefined {
    const earlier = followUpOf ? bounties.record(followUpOf) : undefined
    return earlier?.gateway === name ? earlier : undefined
  }

  /** A follow-up goes on in its library, as that now stands, also if the home's own command began it. */
  function libraryOf({ library, followUpOf }: Choice, beside: readonly string[] = []): OwnSources['library'] {
    const earlier = followUpOf ? bounties.record(followUpOf).sources?.library : undefined
    const chosen = library ?? (earlier?.caller === caller ? earlier?.name : undefined)
    if (chosen !== undefined) return libraries.choose(chosen, beside)
    if (earlier)
      throw new Refusal('BadRequest', "The earlier bounty's library is another caller's.", 'Choose a library.')
    return undefined
  }

  return {
    /** Changes when the library does that a request would be researched in. */
    editionOf(choice: Choice): string {
      const chosen = libraryOf(choice)?.name
      return `${libraries.list().find((each) => each.name === chosen)?.changedAtMs ?? ''}`
    },

    check(choice: Choice): void {
      if (choice.search.some((each) => !offered.includes(each))) {
        const fix =
          offered.length > 0 ? `Choose from ${offered.join(', ')}.` : 'Its operator can add some with --search.'
        throw new Refusal('BadRequest', 'This node does not offer that search service.', fix)
      }
      const earlier = earlierOf(choice)
      // Release 0.1.0 dropped uploads after a week.
      if (!libraryOf(choice) && earlier?.sources?.docs.some((path) => earlier.sources?.home && !existsSync(path))) {
        const fix = 'Ask it as a new question, with the documents.'
        throw new Refusal('BadRequest', "The earlier bounty's documents are no longer kept.", fix)
      }
    },

    /** Stores a request's documents under `key`. `own` is absent if the node's usual sources are to serve it. */
    store(key: string, request: Choice & Pick<ApiPosting, 'documents'>): { names: string[]; own?: OwnSources } {
      const { followUpOf, search, documents } = request
      const library = libraryOf(request, documents.length > 0 ? [uploads.filesOf(key)] : [])
      if (library) return { names: [], own: { docs: [], search, library } }
      const earlier = earlierOf(request)
      const names = uploads.store(key, decodeDocuments(documents), earlier?.key)
      if (names.length > 0) return { names, own: { docs: [uploads.filesOf(key)], search, home: uploads.homeOf(key) } }
      if (search.length > 0) return { names, own: { docs: earlier?.sources?.docs ?? [], search } }
      // A follow-up to a private question must not fall back on sources that would hear it.
      if (!followUpOf || earlier?.sources || !bounties.result(followUpOf).private)
        return { names, own: earlier?.sources }
      const fix = 'Send the documents with the follow-up.'
      throw new Refusal('BadRequest', "The earlier bounty's documents were not uploaded to this gateway.", fix)
    },

    open: (key: string, own: OwnSources) =>
      service.openSources(own).catch((error) => {
        // The caller knows nothing of the folder that its documents were put in.
        if (!(error instanceof InputError) || !error.message.includes(uploads.filesOf(key))) throw error
        const [, ...causes] = error.message.replaceAll(uploads.filesOf(key), '').split('\n')
        const fix = 'Send documents such as PDF, Office, HTML, Markdown, text, CSV or mail files.'
        throw new Refusal('BadRequest', ['None of the documents can be read.', ...causes].join('\n'), fix)
      }),
  }
}
