// Which sources serve a caller's question: what it sent or chose, what an earlier question had, or the node's usual ones.

import type { BountyRecord, OwnSources, Service } from '@scholar-swarm/host/service'
import { InputError } from '@scholar-swarm/sdk'
import type { ApiPosting } from '@scholar-swarm/sdk/api'
import type { Bounties } from './bounties.ts'
import { Refusal } from './refusal.ts'
import { decodeDocuments, type Uploads } from './uploads.ts'

type Choice = Pick<ApiPosting, 'search' | 'followUpOf'>
type Context = { name: string; service: Service; bounties: Bounties; uploads: Uploads; offered: string[] }

export type CallerSources = ReturnType<typeof callerSources>

/** `offered` are the search services that the operator offers. */
export function callerSources({ name, service, bounties, uploads, offered }: Context) {
  /** Callers may use again only what callers gave this gateway. */
  function earlierOf({ followUpOf }: Choice): BountyRecord | undefined {
    const earlier = followUpOf ? bounties.record(followUpOf) : undefined
    return earlier?.gateway === name ? earlier : undefined
  }

  return {
    check(choice: Choice): void {
      if (choice.search.some((each) => !offered.includes(each))) {
        const fix =
          offered.length > 0 ? `Choose from ${offered.join(', ')}.` : 'Its operator can add some with --search.'
        throw new Refusal('BadRequest', 'This node does not offer that search service.', fix)
      }
      const earlier = earlierOf(choice)
      if (earlier && uploads.namesOf(earlier.key).length < earlier.shown.documents.length) {
        const fix = 'Ask it as a new question, with the documents.'
        throw new Refusal('BadRequest', "The earlier bounty's documents are no longer kept.", fix)
      }
    },

    /** Stores a request's documents under `key`. `own` is absent if the node's usual sources are to serve it. */
    store(key: string, request: Choice & Pick<ApiPosting, 'documents'>): { names: string[]; own?: OwnSources } {
      const { followUpOf, search, documents } = request
      const earlier = earlierOf(request)
      const names = uploads.store(key, decodeDocuments(documents), earlier?.key)
      if (names.length > 0) return { names, own: { docs: [uploads.filesOf(key)], search, home: uploads.homeOf(key) } }
      if (search.length > 0) return { names, own: { docs: [], search } }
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
