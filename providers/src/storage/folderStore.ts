import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { type BlobRef, type BlobStore, blobRef, matchesRef, SwarmError } from '@scholar-swarm/sdk'

class CorruptBlobError extends SwarmError {
  override readonly name = 'Store.CorruptBlobError'
  constructor(path: string) {
    super(`${path} does not match the root and length that name it.`, {
      fix: 'Delete the file. Storing the artifact again replaces it.',
    })
  }
}

/** Artifacts as files, named by Merkle root and length. Any number of processes may share the folder. */
export function folderStore(folder: string): BlobStore {
  const pathOf = ({ root, length }: BlobRef) => {
    if (!/^0x[0-9a-f]{64}$/.test(root) || !Number.isSafeInteger(length))
      throw new RangeError('That is not the name of an artifact.')
    return join(folder, 'v1', root.slice(2, 4), `${root.slice(2)}-${length}`)
  }
  return {
    async put(bytes, { signal }) {
      signal.throwIfAborted()
      const ref = blobRef(bytes)
      const path = pathOf(ref)
      const draft = `${path}.${randomUUID()}.tmp`
      await mkdir(dirname(path), { recursive: true })
      await writeFile(draft, bytes)
      await rename(draft, path)
      return ref
    },
    async get(ref, { signal }) {
      const path = pathOf(ref)
      const bytes = await readFile(path, { signal }).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error
      })
      if (bytes && !matchesRef(bytes, ref)) throw new CorruptBlobError(path)
      return bytes ? new Uint8Array(bytes) : undefined
    },
  }
}

/** Removes the artifacts that `isMeant` picks, with any draft that a crash has left of them, and counts them. */
export async function removeBlobs(
  folder: string,
  isMeant: (root: string, read: () => Promise<Uint8Array>) => Promise<boolean>,
): Promise<number> {
  let count = 0
  for (const entry of existsSync(folder) ? await readdir(folder, { recursive: true, withFileTypes: true }) : []) {
    const path = join(entry.parentPath, entry.name)
    // A running node renames its drafts.
    const read = () =>
      readFile(path).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENOENT') throw error
        return new Uint8Array()
      })
    if (!entry.isFile() || !(await isMeant(`0x${entry.name.slice(0, 64)}`, read))) continue
    await rm(path, { force: true })
    count++
  }
  return count
}
