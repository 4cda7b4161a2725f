import type { McpServer } from '@modelcontextprotocol/server'
import * as api from '@scholar-swarm/sdk/libraries/api'
import { z } from 'zod'
import type { Gateway } from '../callers/gateway.ts'
import { type Guard, readOnly, reply } from './replies.ts'

const named = { library: api.libraryNameSchema.describe("The library's name.") }
const changing = { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false }

export function registerLibraryTools(server: McpServer, open: () => Promise<Gateway>, guarded: Guard): void {
  const withLibraries = (work: (libraries: Gateway['libraries']) => Promise<Record<string, unknown>>) =>
    guarded(async () => reply(await work((await open()).libraries)))

  server.registerTool(
    'list_libraries',
    {
      title: 'List libraries',
      description:
        'Named sets of documents that stay until they are deleted. Give one to research or ask as `library`.',
      inputSchema: z.strictObject({}),
      annotations: readOnly,
    },
    () => withLibraries(async (libraries) => ({ libraries: libraries.list() })),
  )

  server.registerTool(
    'show_library',
    {
      title: 'Show a library',
      description: "A library's files: whose each was read as and of when, and what could not be read.",
      inputSchema: api.showingSchema.extend({ ...named, limit: z.int().min(1).max(1000).default(20) }).strict(),
      annotations: readOnly,
    },
    ({ library, ...showing }) => withLibraries((libraries) => libraries.show(library, showing)),
  )

  server.registerTool(
    'add_to_library',
    {
      title: 'Add documents to a library',
      description:
        'Keeps documents in a library, which is made if it is new. One with the name of an earlier file replaces it. ' +
        'Then check with show_library what they were read as.',
      inputSchema: api.addingSchema.extend(named),
      annotations: changing,
    },
    ({ library, ...adding }) => withLibraries((libraries) => libraries.add(library, adding)),
  )

  server.registerTool(
    'correct_document',
    {
      title: 'Correct what a document was read as',
      description:
        'Sets the title, subject, period or dates that later questions use. "" says that it has none, and null goes back to what was read.',
      inputSchema: api.correctingSchema.extend(named),
      annotations: changing,
    },
    ({ library, path, ...correction }) => withLibraries((libraries) => libraries.correct(library, path, correction)),
  )

  server.registerTool(
    'remove_from_library',
    {
      title: 'Remove files from a library',
      description: 'A bounty that is running keeps the files that it began with.',
      inputSchema: api.removingSchema.extend(named),
      annotations: changing,
    },
    ({ library, files }) => withLibraries((libraries) => libraries.remove(library, files)),
  )

  server.registerTool(
    'delete_library',
    {
      title: 'Delete a library',
      description:
        'Deletes it with its files, and lists what stays. It cannot be undone, so call it only when the user asks.',
      inputSchema: z.strictObject(named),
      annotations: changing,
    },
    ({ library }) => withLibraries((libraries) => libraries.delete(library)),
  )
}
