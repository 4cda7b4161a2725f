import { hash } from 'node:crypto'
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { messageOf } from '@scholar-swarm/sdk'
import type { Extraction } from '../extract/content.ts'
import { UnreadableError } from '../extract/errors.ts'
import { extract, maxFileBytes } from '../extract/extract.ts'
import type { OcrOptions } from '../extract/scans/scans.ts'

const causes: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  ENOTDIR: 'There is no such file or folder.',
  EACCES: 'You do not have permission to read it.',
  EPERM: 'You do not have permission to read it.',
  ELOOP: 'It is a link that cannot be followed.',
}

export function describeFileError(error: unknown): string {
  return (error instanceof Error && 'code' in error && causes[String(error.code)]) || messageOf(error)
}

export function readBytes(path: string): Uint8Array {
  let descriptor: number | undefined
  try {
    // The file may have been swapped for a link or a pipe since it was listed.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    const stats = fstatSync(descriptor)
    if (!stats.isFile()) throw new UnreadableError('It is not a file.', 'Name one file.')
    if (stats.size > maxFileBytes) {
      throw new UnreadableError(`It is larger than the limit of ${maxFileBytes / 2 ** 20} MiB.`, 'Split it into parts.')
    }
    return readFileSync(descriptor)
  } catch (error) {
    if (error instanceof UnreadableError) throw error
    throw new UnreadableError(describeFileError(error), 'Check the file and its permissions.', { isTransient: true })
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** The documents in the file at a path that has no links in it. */
export async function extractFile(path: string, signal?: AbortSignal, ocr: OcrOptions = {}) {
  const bytes = readBytes(path)
  return { ...(await extract(bytes, { name: path, signal, ocr })), sha256: hash('sha256', bytes) }
}

/** The documents in a file that the user named. */
export async function readDocuments(path: string, ocr?: OcrOptions): Promise<Extraction> {
  const { sha256: _, ...extraction } = await extractFile(await realpath(path).catch(() => path), undefined, ocr)
  return extraction
}
