import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import type { Librarian, Passage } from 'scholar-swarm'

function sourceFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return []
    return entry.isDirectory() ? sourceFiles(path) : entry.isFile() && /\.[cm]?[jt]sx?$/.test(entry.name) ? [path] : []
  })
}

/** Serves a repository's JavaScript and TypeScript, with a passage for each line. */
export function repository(root: string): Librarian {
  const retrievedAt = new Date().toISOString().slice(0, 10)
  const lines = sourceFiles(root).flatMap((path) => {
    const id = relative(root, path)
    const source = { id, uri: id, title: id, kind: 'document', retrievedAt } as const
    return readFileSync(path, 'utf8')
      .split('\n')
      .map(
        (line, index): Passage => ({ source, index, text: line.trim().slice(0, 2000), heading: `line ${index + 1}` }),
      )
      .filter(({ text }) => text)
  })
  return {
    role: 'librarian',
    library: {
      search: async (query, { limit }) =>
        lines
          .filter(({ text }) => text.includes(query))
          .slice(0, limit)
          .map((line) => ({ ...line, score: 1 })),
      read: async (refs) =>
        lines.filter(({ source, index }) => refs.some((ref) => ref.index === index && ref.source === source.id)),
    },
  }
}

export default repository(process.env.REPOSITORY ?? '.')
