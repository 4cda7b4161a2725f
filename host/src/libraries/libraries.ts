// Named sets of documents that stay until they are deleted. Every door changes and shows them through this.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { removeCopies } from '@scholar-swarm/providers/documents'
import { InputError, plural } from '@scholar-swarm/sdk'
import { libraryLimits } from '@scholar-swarm/sdk/libraries'
import type {
  ApiCorrection,
  ApiLibrary,
  ApiLibraryChange,
  ApiLibraryDeleted,
  ApiLibrarySummary,
} from '@scholar-swarm/sdk/libraries/api'
import { idsOf } from '../forget/remains.ts'
import { cacheFolder } from '../home/folders.ts'
import type { Screen } from '../screen/screen.ts'
import { isUrl } from '../sources/hosts.ts'
import type { OwnSources } from '../sources/sources.ts'
import { type Change, locate, noSuchFile, requireFewEnough, withAdded, withCorrected, withRemoved } from './changes.ts'
import { type Incoming, stage, stagingIn } from './incoming.ts'
import { heldPins, sweep } from './pins.ts'
import { backgroundReaders } from './readers.ts'
import { shownFiles } from './reading.ts'
import { servingOf } from './serving.ts'
import {
  bytesOf,
  checkName,
  type KeptFile,
  LibraryError,
  libraryFolder,
  lockLibrary,
  type Manifest,
  manifestPath,
  namesIn,
  ownerFolder,
  readManifest,
  requireManifest,
  storedPath,
  summaryOf,
  writeManifest,
} from './store.ts'

type Context = Parameters<typeof servingOf>[0]

export type Libraries = ReturnType<ReturnType<typeof librariesOf>['libraries']>

export function librariesOf(stack: AsyncDisposableStack, context: Context) {
  const { home, history, signal } = context
  const readers = backgroundReaders(stack, signal)

  function libraries(caller?: string) {
    const owner = ownerFolder(home, caller)
    const folderOf = (name: string) => libraryFolder(owner, name)

    /** One that is damaged says so to whoever asks for it, and must not spoil the list. */
    function summaryAt(folder: string): ApiLibrarySummary[] {
      try {
        const manifest = readManifest(manifestPath(folder))
        return manifest ? [summaryOf(manifest)] : []
      } catch {
        return []
      }
    }

    const list = () =>
      namesIn(owner)
        .flatMap((each) => summaryAt(join(owner, each)))
        .sort((a, b) => a.name.localeCompare(b.name))

    const bountiesOn = (name: string) =>
      history.list().filter(({ sources }) => {
        const { library } = sources ?? {}
        return library && library.caller === caller && folderOf(library.name) === folderOf(name)
      })

    async function lock(folder: string): Promise<Disposable> {
      await readers.interrupt(folder)
      return lockLibrary(folder, signal)
    }

    function begin(name: string): Manifest {
      if (list().length < libraryLimits.libraries)
        return { version: 1, name: checkName(name), changedAtMs: 0, files: [] }
      throw new LibraryError('TooLarge', `There are ${libraryLimits.libraries} libraries already.`, 'Delete one.')
    }

    function staysOf(name: string, gone: readonly string[]): string[] {
      if (gone.length === 0) return []
      const had = bountiesOn(name).filter(
        ({ shown }) => shown.documentCount || gone.some((each) => shown.documents.includes(each)),
      )
      const running = had.filter(({ shown }) => shown.status === 'running')
      const ended = had.filter((each) => !running.includes(each))
      return [
        running.length > 0 &&
          `Running bounties keep the files that they began with, until they end: ${idsOf(running)}.`,
        ended.length > 0 && `Earlier bounties keep what they quote, until they are forgotten: ${idsOf(ended)}.`,
      ].filter((line) => line !== false)
    }

    async function change(
      name: string,
      make: (manifest: Manifest) => Change,
      creates = false,
    ): Promise<ApiLibraryChange> {
      const folder = folderOf(name)
      using _lock = await lock(folder)
      const created = creates && !existsSync(manifestPath(folder))
      const before = created ? begin(name) : requireManifest(folder, name)
      const { files, added = [], replaced = [], unchanged = [], removed = [] } = make(before)
      const manifest = { ...before, files, changedAtMs: Date.now() }
      writeManifest(manifestPath(folder), manifest)
      sweep(folder, history)
      readers.start(folder)
      const stays = staysOf(name, [...replaced, ...removed])
      return { ...summaryOf(manifest), created, added, replaced, unchanged, removed, stays }
    }

    /** Waits until its files have been read, or for `waitMs`. */
    async function show(name: string, options: { waitMs?: number; onProgress?: Screen['indexing'] } = {}) {
      const folder = folderOf(name)
      const shown = new AbortController()
      using _stop = { [Symbol.dispose]: () => shown.abort() }
      let isLate = false
      const late = options.waitMs === undefined ? [] : [sleep(options.waitMs, true, shown).catch(() => true)]
      for (;;) {
        const manifest = requireManifest(folder, name)
        const { files, isRead } = shownFiles(folder, manifest)
        const library: ApiLibrary = { ...summaryOf(manifest), files }
        if (isRead) return library
        const reader = readers.start(folder)
        const { done = 0, total = files.filter(({ read }) => !read).length } = reader.progress ?? {}
        if (isLate) return { ...library, reading: { done, total } }
        if (options.onProgress) reader.listeners.add(options.onProgress)
        isLate = (await Promise.race([reader.done, ...late])) === true
      }
    }

    return {
      list,
      show,

      /** Names a library in a question's sources. Links may stand `beside` it, and files may not. */
      choose(name: string, beside: readonly string[]): NonNullable<OwnSources['library']> {
        const manifest = requireManifest(folderOf(name), name)
        if (beside.every(isUrl)) return { name: manifest.name, caller }
        throw new InputError('A question takes a library or files, and not both.', {
          fix: `Add the files to the library "${manifest.name}".`,
        })
      },

      /** Makes the library if there is none. It takes all the files or none, and resolves before they have been read. */
      async add(name: string, incoming: readonly Incoming[], replaces?: string): Promise<ApiLibraryChange> {
        const folder = folderOf(name)
        if (replaces !== undefined && incoming.length !== 1)
          throw new InputError(`"${replaces}" can be replaced by one file only.`, { fix: 'Add the others afterwards.' })
        requireFewEnough(incoming.length)
        using staging = stagingIn(owner)
        const staged: KeptFile[] = []
        let used = bytesOf(list())
        function requireRoom(bytes: number): void {
          if (used + bytes <= libraryLimits.bytes) return
          const most = `${libraryLimits.bytes / 2 ** 30} GiB`
          throw new LibraryError(
            'TooLarge',
            `Libraries hold at most ${most} in all.`,
            'Remove files, or delete a library.',
          )
        }
        for (const each of incoming) {
          const file = await stage(each, staging.folder, { requireRoom, signal })
          used += file.bytes
          staged.push(file)
        }
        function moveIn(manifest: Manifest): Change {
          const made = withAdded(manifest, staged, replaces)
          mkdirSync(join(folder, 'files'), { recursive: true, mode: 0o700 })
          for (const file of staged) renameSync(join(staging.folder, file.stored), storedPath(folder, file))
          return made
        }
        return await change(name, moveIn, true)
      },

      remove: (name: string, files: readonly string[]) => change(name, (manifest) => withRemoved(manifest, files)),

      /** `path` is a file's name, or that of a document within it. */
      async correct(name: string, path: string, correction: ApiCorrection): Promise<ApiLibraryChange> {
        const { file, part } = locate(requireManifest(folderOf(name), name), path)
        if (part) {
          const { read } = (await show(name)).files.find((each) => each.name === file.name) ?? {}
          if (!read?.documents.some((each) => each.path === path)) throw noSuchFile(name, path)
        }
        return change(name, (manifest) => withCorrected(manifest, path, correction))
      },

      async delete(name: string): Promise<ApiLibraryDeleted> {
        const folder = folderOf(name)
        using _lock = await lock(folder)
        if (!existsSync(folder)) requireManifest(folder, name)
        const held = heldPins(folder, history)
        if (held.length > 0) {
          const running = held.flatMap(({ record }) => record ?? [])
          throw new LibraryError(
            'InUse',
            `The library "${name}" is in use by ${running.length > 0 ? `unfinished bounties: ${idsOf(running)}` : 'a question that is being posted'}.`,
            'Delete it once they have ended. `scholar-swarm bounties stop ID` or `bounties follow ID` ends one.',
          )
        }
        const [summary] = summaryAt(folder)
        stagingIn(owner)[Symbol.dispose]()
        // Files that it no longer lists may have been scans, so its index cannot vouch that OCR's cache is free of them.
        rmSync(join(folder, 'indexes'), { recursive: true, force: true })
        const { scans } = removeCopies({ indexFolder: join(folder, 'indexes'), cacheFolder: cacheFolder() })
        rmSync(folder, { recursive: true, force: true })
        const asked = bountiesOn(name)
        return {
          name: summary?.name ?? name,
          removed: [
            `${summary ? plural(summary.fileCount, 'file') : 'Its files'}, with the corrections, the index and its vectors.`,
            ...(scans ? ['The cache of pages that OCR has read.'] : []),
          ],
          stays: [
            ...(asked.length > 0
              ? [
                  `Its bounties, with their quotes and the names of its files, until they are forgotten: ${idsOf(asked)}.`,
                ]
              : []),
            'The files that were copied into it, backups, and freed blocks of a disk that is not encrypted.',
          ],
        }
      },
    }
  }

  return { libraries, ...servingOf(context) }
}
