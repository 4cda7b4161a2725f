// A library as a bounty's sources. The bounty keeps the files that it began with, also across a restart.
import { existsSync } from 'node:fs'
import type { Documents } from '@scholar-swarm/providers/documents'
import { InputError, SwarmError } from '@scholar-swarm/sdk'
import type { History } from '../history/history.ts'
import type { BountyRecord } from '../history/records.ts'
import type { OwnSources, Sources } from '../sources/sources.ts'
import { readPin, sweep, takePin } from './pins.ts'
import { openFiles, type ReadOptions, saveReadings } from './reading.ts'
import { libraryFolder, lockLibrary, type Manifest, manifestPath, ownerFolder, requireManifest } from './store.ts'

type Context = Pick<ReadOptions, 'embedder'> & { home: string; history: History; signal: AbortSignal }
type Named = NonNullable<OwnSources['library']>

function requireReadable({ name, files }: Manifest, { documents, notices }: Documents): void {
  if (documents > 0) return
  const causes = notices.slice(0, 5).map(({ subject, message }) => `\n  ${subject}: ${message}`)
  throw new InputError(
    files.length > 0
      ? `Nothing in the library "${name}" can be read.${causes.join('')}`
      : `The library "${name}" is empty.`,
    { fix: 'Add documents to it, such as PDF, Office, HTML, Markdown, text, CSV or mail files.' },
  )
}

function pinned(folder: string, pin: string): Manifest {
  const manifest = readPin(folder, pin)
  if (manifest) return manifest
  throw new SwarmError('Its library no longer has the files that it began with.', { fix: 'Post the question again.' })
}

export function servingOf({ home, history, embedder, signal }: Context) {
  const folderOf = ({ name, caller }: Named) => libraryFolder(ownerFolder(home, caller), name)

  async function tidy(folder: string): Promise<void> {
    if (signal.aborted || !existsSync(manifestPath(folder))) return
    // If the service stops first, the next change tidies.
    using lock = await lockLibrary(folder, signal).catch(() => undefined)
    if (lock) sweep(folder, history)
  }

  return {
    /** Drops what a library kept only for a bounty that has ended. */
    tidyLibrary: async ({ sources }: BountyRecord) => sources?.library && tidy(folderOf(sources.library)),

    /** As it stands, or as it stood for `pin`. `withOthers` adds the links and search services of `own`. */
    async openLibrary(
      own: OwnSources & { library: Named },
      { pin, onProgress }: Pick<ReadOptions, 'onProgress'> & { pin?: string },
      withOthers: (openKept: () => Promise<Documents>) => Promise<Sources>,
    ): Promise<Sources> {
      const folder = folderOf(own.library)
      using unopened = new DisposableStack()
      let kept: Sources['kept']

      const sources = await withOthers(async () => {
        using _lock = await lockLibrary(folder, signal)
        const manifest = pin ? pinned(folder, pin) : requireManifest(folder, own.library.name)
        using unserved = new DisposableStack()
        const opened = await openFiles(folder, manifest, { embedder, onProgress, signal })
        const documents = unserved.adopt(opened, (each) => each.close())
        if (!pin) {
          saveReadings(folder, manifest, documents)
          requireReadable(manifest, documents)
          sweep(folder, history)
          const taken = takePin(folder, manifest)
          unopened.use(taken.lock)
          kept = { sources: { ...own, home: folder }, pin: taken.pin }
        }
        unserved.move()
        return documents
      })

      const held = unopened.move()
      return {
        ...sources,
        kept,
        async close() {
          held.dispose()
          await sources.close()
          await tidy(folder)
        },
      }
    },
  }
}
