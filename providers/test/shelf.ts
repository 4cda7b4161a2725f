import { directTools } from '@scholar-swarm/sdk'
import { onTestFinished } from 'vitest'
import { openDocuments } from '../src/documents/openDocuments.ts'
import { folderWith } from './files.ts'
import { libraryContext } from './libraryContext.ts'

/** A role's tools over some files, and their sources by id. */
export async function shelfOf(files: Record<string, string | Uint8Array>) {
  const library = await openDocuments({ paths: [folderWith(files)], indexFolder: folderWith() })
  onTestFinished(() => library.close())
  const tools = directTools(library, libraryContext())
  const sources = Object.fromEntries((await tools.sources('')).map((source) => [source.id, source]))
  return { tools, sources, fingerprint: library.fingerprint }
}

/** The first page of a filing, and then its text. */
export function filing(name: string, ended: string, ...body: string[]): string {
  const cover = ['FORM 10-K', `For the ${ended}`, name, '(Exact name of registrant as specified in its charter)']
  return [...cover, ...body.map((text) => `== Part ==\n${text}`)].join('\n\n')
}
