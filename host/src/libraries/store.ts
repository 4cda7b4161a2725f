// A library on disk: a list of its files, and their bytes under names of ours that are never written twice.
import { hash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { InputError, SwarmError } from '@scholar-swarm/sdk'
import { type ApiLibrarySummary, correctableSchema, libraryNameSchema } from '@scholar-swarm/sdk/libraries/api'
import { z } from 'zod'
import { replaceFile, tryLock } from '../home/files.ts'

const lockPollMs = 50

const keptFileSchema = z.object({
  name: z.string(),
  /** Its name under `files/`. */
  stored: z.string().regex(/^[\w-]+(\.\w+)?$/),
  sha256: z.string(),
  bytes: z.int(),
  addedAtMs: z.int(),
  /** Where on this machine it was copied from. */
  origin: z.string().optional(),
  corrections: z.array(z.object({ part: z.string(), fields: z.partialRecord(correctableSchema, z.string()) })),
})
export type KeptFile = z.infer<typeof keptFileSchema>

const manifestSchema = z.object({
  version: z.literal(1),
  name: z.string(),
  changedAtMs: z.int(),
  files: z.array(keptFileSchema),
})
export type Manifest = z.infer<typeof manifestSchema>

export class LibraryError extends InputError {
  override readonly name: string
  readonly kind

  constructor(kind: 'NotFound' | 'InUse' | 'TooLarge', message: string, fix: string) {
    super(message, { fix })
    this.name = `Library.${kind}`
    this.kind = kind
  }
}

export const ownerFolder = (home: string, caller?: string) =>
  join(home, 'libraries', caller === undefined ? 'home' : `caller-${hash('sha256', caller).slice(0, 24)}`)

export function checkName(name: string): string {
  const { data, error } = libraryNameSchema.safeParse(name)
  if (data) return data.normalize()
  throw new InputError(`${error?.issues[0]?.message}`, { fix: 'Choose a name such as "Annual reports".' })
}

/** Names that differ only in their case are one name. */
export const libraryFolder = (owner: string, name: string) =>
  join(owner, hash('sha256', checkName(name).toLowerCase()).slice(0, 24))

export const manifestPath = (folder: string) => join(folder, 'library.json')
export const storedPath = (folder: string, { stored }: Pick<KeptFile, 'stored'>) => join(folder, 'files', stored)
export const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : [])

export function readManifest(path: string): Manifest | undefined {
  if (!existsSync(path)) return undefined
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch (cause) {
    throw new SwarmError(`The list of a library's files is damaged, or was written by a later release.`, {
      fix: `Upgrade, restore ${basename(dirname(path))}/${basename(path)} under libraries/ in the home, or delete the library.`,
      cause,
    })
  }
}

export const writeManifest = (path: string, manifest: Manifest) => replaceFile(path, JSON.stringify(manifest), 0o600)

export function requireManifest(folder: string, name: string): Manifest {
  const manifest = readManifest(manifestPath(folder))
  if (manifest) return manifest
  throw new LibraryError('NotFound', `There is no library "${name}".`, 'Check its name against the list of libraries.')
}

export const bytesOf = (files: readonly Pick<KeptFile, 'bytes'>[]) => files.reduce((sum, { bytes }) => sum + bytes, 0)

export function summaryOf({ name, files, changedAtMs }: Manifest): ApiLibrarySummary {
  return { name, fileCount: files.length, bytes: bytesOf(files), changedAtMs }
}

/**
 * Whoever changes a library, or brings its index up to date, holds this. The lock lies outside the library, so that it
 * outlasts a deletion, and its name is too short to tell of the library's.
 */
export async function lockLibrary(folder: string, signal: AbortSignal): Promise<Disposable> {
  for (;;) {
    signal.throwIfAborted()
    const lock = tryLock(join(dirname(folder), `lock-${basename(folder).slice(0, 2)}`))
    if (lock) return lock
    await sleep(lockPollMs)
  }
}
