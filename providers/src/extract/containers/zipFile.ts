import { UnreadableError } from '../errors.ts'
import { containerLimits } from './limits.ts'

export type ZipEntry = {
  name: string
  /** Once it is unpacked. */
  size: number
  /** @throws UnreadableError */
  unpack(): Promise<Uint8Array>
}

/** The files in a ZIP, without its folders and links. Nothing is written to disk, so a name is only a name. */
export async function listZip(bytes: Uint8Array): Promise<ZipEntry[]> {
  const { ZipReader, Uint8ArrayReader, Uint8ArrayWriter } = await import('@zip.js/zip.js')
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false, checkCrc32: true })
  const entries: ZipEntry[] = []
  for await (const entry of reader.getEntriesGenerator({ strictness: 'tolerant', filenameValidation: 'tolerant' })) {
    if (entry.directory || entry.symlink) continue
    if (entries.length === containerLimits.files) {
      const limit = containerLimits.files.toLocaleString('en')
      throw new UnreadableError(`It holds more than the limit of ${limit} files.`, 'Unpack it.')
    }
    entries.push({
      name: entry.filename
        .split(/[/\\]/)
        .filter((name) => !/^\.{0,2}$/.test(name))
        .join('/'),
      size: entry.uncompressedSize,
      async unpack() {
        if (entry.encrypted) throw new UnreadableError('It is encrypted.', 'Unpack it with its password.')
        return entry.getData(new Uint8ArrayWriter()).catch(() => {
          throw new UnreadableError('It is corrupt, or packed in a way that cannot be read.', 'Unpack it yourself.')
        })
      },
    })
  }
  return entries
}

/** @throws UnreadableError */
export function checkUnpackedSize(entries: readonly ZipEntry[]): void {
  if (entries.reduce((sum, { size }) => sum + size, 0) <= containerLimits.bytes) return
  const limit = containerLimits.bytes / 2 ** 20
  throw new UnreadableError(`It unpacks to more than the limit of ${limit} MiB.`, 'Unpack it, or split it into parts.')
}
