// What adding, removing and correcting make of a library's list of files. Nothing here touches the disk.
import { InputError } from '@scholar-swarm/sdk'
import { libraryLimits } from '@scholar-swarm/sdk/libraries'
import { type ApiLibraryChange, correctableSchema, correctionSchema } from '@scholar-swarm/sdk/libraries/api'
import { type KeptFile, LibraryError, type Manifest } from './store.ts'

export type Change = Partial<Pick<ApiLibraryChange, 'added' | 'replaced' | 'unchanged' | 'removed'>> & {
  files: KeptFile[]
}

export const noSuchFile = (library: string, name: string) =>
  new LibraryError(
    'NotFound',
    `The library "${library}" has no file "${name}".`,
    'Check it against the list of its files.',
  )

function requireFile({ name: library, files }: Manifest, name: string): KeptFile {
  const found = files.find((file) => file.name === name.normalize())
  if (found) return found
  throw noSuchFile(library, name)
}

export function requireFewEnough(files: number): void {
  if (files <= libraryLimits.files) return
  const most = libraryLimits.files.toLocaleString('en')
  throw new LibraryError('TooLarge', `A library holds at most ${most} files.`, 'Make another, or add them as a ZIP.')
}

/** A file takes the place of the one with its name, of an earlier copy of itself, or of `replaces`, and keeps its corrections. */
export function withAdded(manifest: Manifest, incoming: readonly KeptFile[], replaces?: string): Change {
  const files = new Map(manifest.files.map((file) => [file.name, file]))
  const byOrigin = new Map(manifest.files.map((file) => [file.origin, file]))
  const displaced = replaces === undefined ? undefined : requireFile(manifest, replaces)
  const [added, replaced, unchanged, seen]: [string[], string[], string[], Set<string>] = [[], [], [], new Set()]
  for (const file of incoming) {
    const name = (!displaced && file.origin && byOrigin.get(file.origin)?.name) || file.name
    if (seen.has(name)) throw new InputError(`Two of the files are named "${name}".`, { fix: 'Rename one of them.' })
    seen.add(name)
    const namesake = files.get(name)
    const old = displaced ?? namesake
    if (old?.name === name && old.sha256 === file.sha256) unchanged.push(name)
    else {
      if (old) files.delete(old.name)
      files.set(name, { ...file, name, corrections: old?.corrections ?? [] })
      if (old) replaced.push(...new Set([old.name, namesake?.name ?? old.name]))
      if (old?.name !== name && !namesake) added.push(name)
    }
  }
  requireFewEnough(files.size)
  return { files: [...files.values()].sort((a, b) => (a.name < b.name ? -1 : 1)), added, replaced, unchanged }
}

export function withRemoved(manifest: Manifest, names: readonly string[]): Change {
  const removed = new Set(names.map((name) => requireFile(manifest, name).name))
  return { files: manifest.files.filter(({ name }) => !removed.has(name)), removed: [...removed] }
}

/** `path` is a file's name, or that and a place within it. */
export function locate(manifest: Manifest, given: string): { file: KeptFile; part: string } {
  const holder = manifest.files.find(({ name }) => given.startsWith(`${name}/`))
  const isWhole = !holder || manifest.files.some(({ name }) => name === given.normalize())
  return isWhole
    ? { file: requireFile(manifest, given), part: '' }
    : { file: holder, part: given.slice(holder.name.length + 1) }
}

export function withCorrected(manifest: Manifest, path: string, given: unknown): Change {
  const { data: correction, error } = correctionSchema.safeParse(given)
  if (!correction) {
    const causes = error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`)
    throw new InputError(causes.join(' '), { fix: 'Nothing has been changed.' })
  }
  const { file, part } = locate(manifest, path)
  const fields = { ...file.corrections.find((each) => each.part === part)?.fields }
  for (const field of correctableSchema.options) {
    const value = correction[field]
    if (value === null) delete fields[field]
    else if (value !== undefined) fields[field] = value.toWellFormed().replace(/[\s\p{Cc}]+/gu, ' ')
  }
  const others = file.corrections.filter((each) => each.part !== part)
  const corrections = Object.keys(fields).length > 0 ? [...others, { part, fields }] : others
  return { files: manifest.files.map((each) => (each === file ? { ...file, corrections } : each)) }
}
