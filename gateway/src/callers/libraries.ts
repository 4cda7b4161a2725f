// One caller's libraries, for HTTP and MCP. A caller sends contents, and names no path on this machine.
import { filesAt, type Incoming, type Service } from '@scholar-swarm/host/service'
import type { ApiAdding, ApiLibraryPage, ApiShowing } from '@scholar-swarm/sdk/libraries/api'
import type { Bounties } from './bounties.ts'
import { Refusal } from './refusal.ts'
import { decodeDocuments, type Uploads } from './uploads.ts'

type Context = { service: Service; caller?: string; bounties: Bounties; uploads: Uploads }

export function callerLibraries({ service, caller, bounties, uploads }: Context) {
  const { list, show, add, remove, correct, delete: erase } = service.libraries(caller)

  function uploadsOf(bounty: string): Incoming[] {
    const { key } = bounties.record(bounty)
    if (uploads.namesOf(key).length > 0)
      return filesAt([uploads.filesOf(key)]).files.map(({ name, content }) => ({ name, content }))
    throw new Refusal('NotFound', 'This gateway has no uploads of that bounty.', 'Send the documents themselves.')
  }

  return {
    list,
    remove,
    correct,
    delete: erase,
    stream: (library: string, file: Incoming, replaces?: string) => add(library, [file], replaces),

    async add(library: string, { documents, fromBounty, replaces }: ApiAdding) {
      const sent = decodeDocuments(documents).map(({ name, bytes }) => ({ name, content: () => [bytes] }))
      return add(library, [...(fromBounty ? uploadsOf(fromBounty) : []), ...sent], replaces)
    },

    async show(library: string, { words, after = '', limit, waitSeconds }: ApiShowing): Promise<ApiLibraryPage> {
      const shown = await show(library, { waitMs: waitSeconds * 1000 })
      const wanted = words.normalize().toLowerCase().split(/\s+/)
      const matching = shown.files.filter(({ name, read }) => {
        const facts = read?.documents.flatMap(({ title, subject, period }) => [title, subject, period]) ?? []
        const text = [name, ...facts].join(' ').toLowerCase()
        return name > after && wanted.every((word) => text.includes(word))
      })
      return {
        ...shown,
        unreadCount: shown.files.filter(({ read }) => read?.documentCount === 0).length,
        files: matching.slice(0, limit),
        next: matching.length > limit ? matching[limit - 1]?.name : undefined,
      }
    },
  }
}
