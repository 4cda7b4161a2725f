import { type Library, SwarmError, wholeLibrary } from '@scholar-swarm/sdk'
import type { Sources } from '../sources/sources.ts'
/** The poster's librarian, serving each bounty its own sources. */
export function shelves(usual: Sources) {
  const own = new Map<string, Sources>()
  const of = (bounty: string) => own.get(bounty) ?? usual
  const library: Library = {
    search: (query, options, context) => of(context.bounty).library.search(query, options, context),
    read: (refs, context) => of(context.bounty).library.read(refs, context),
    sources: (question, context) => of(context.bounty).library.sources(question, context),
    outline: (source, context) => of(context.bounty).library.outline(source, context),
    section: (ref, context) => of(context.bounty).library.section(ref, context),
    rows: (query, context) => of(context.bounty).library.rows(query, context),
    release(bounty) {
      of(bounty).library.release(bounty)
      own.delete(bounty)
    },
  }
  return {
    role: { role: 'librarian', library, notices: (bounty: string) => of(bounty).notices } as const,
    has: (bounty: string) => own.has(bounty),
    /** Call it as soon as the post resolves, which is before the librarian can have heard of the bounty. */
    shelve: (bounty: string, sources: Sources) => void own.set(bounty, sources),
  }
}

const notHere = () =>
  Promise.reject(
    new SwarmError("The poster's librarian does not have this bounty's sources open.", {
      fix: 'The poster must run: scholar-swarm bounties follow',
    }),
  )

/** An earlier command's bounty must never be served this command's documents. */
export const noSources: Sources = {
  library: wholeLibrary({ search: notHere, read: notHere, sources: notHere }),
  domains: { allow: [], block: [] },
  allowHosts: [],
  notices: [],
  names: [],
  disclosures: [],
  isPrivate: true,
  fingerprint: '',
  async prepare() {},
  async close() {},
}
