// Reading goes on in the background, since a scan may take longer than a caller waits.
import type { Indexing, Screen } from '../screen/screen.ts'
import { openFiles, saveReadings } from './reading.ts'
import { lockLibrary, manifestPath, readManifest } from './store.ts'

type Reader = { progress?: Indexing; listeners: Set<Screen['indexing']>; stop: AbortController; done: Promise<void> }

export function backgroundReaders(stack: AsyncDisposableStack, closing: AbortSignal) {
  const readers = new Map<string, Reader>()

  /** What has been read so far is kept. */
  async function interrupt(folder: string): Promise<void> {
    const reader = readers.get(folder)
    reader?.stop.abort()
    await reader?.done.catch(() => {})
  }
  stack.defer(async () => void (await Promise.all([...readers.keys()].map(interrupt))))

  async function read(folder: string, signal: AbortSignal, onProgress: Screen['indexing']): Promise<void> {
    using _lock = await lockLibrary(folder, signal)
    const manifest = readManifest(manifestPath(folder))
    if (!manifest) return
    using stack = new DisposableStack()
    const documents = stack.adopt(await openFiles(folder, manifest, { signal, onProgress }), (each) => each.close())
    saveReadings(folder, manifest, documents)
  }

  return {
    interrupt,

    /** Starts to read a library, unless that is under way. `done` also resolves if it is interrupted. */
    start(folder: string): Reader {
      const known = readers.get(folder)
      if (known) return known
      const stop = new AbortController()
      function onProgress(progress: Indexing): void {
        reader.progress = progress
        for (const listener of reader.listeners) listener(progress)
      }
      const done = read(folder, AbortSignal.any([closing, stop.signal]), onProgress)
        .catch((error) => (stop.signal.aborted ? undefined : Promise.reject(error)))
        .finally(() => readers.delete(folder))
      // Whoever next shows the library meets the same failure.
      done.catch(() => {})
      const reader: Reader = { listeners: new Set(), stop, done }
      readers.set(folder, reader)
      return reader
    },
  }
}
