import { libraryLimits } from '@scholar-swarm/sdk/libraries'
import type { ApiLibraryChange } from '@scholar-swarm/sdk/libraries/api'
import { call, Problem } from '../api.ts'
import { sizeOf } from '../format.ts'
import { libraryPath } from '../post/libraries.ts'
import { encode } from '../post/submit.ts'

export const changeLibrary = (name: string, how: 'files' | 'removals' | 'corrections', body: object) =>
  call<ApiLibraryChange>(`${libraryPath(name)}/${how}`, { body })

/** Small files go many to a request. One that is larger than this goes alone, as it is. */
const batch = { files: 200, bytes: 8 * 2 ** 20 }

/** Within a chosen folder, as the command line names it. */
const nameOf = ({ name, webkitRelativePath }: File) => webkitRelativePath.replace(/^[^/]*\//, '') || name

function batchesOf(files: readonly File[]): File[][] {
  const batches: File[][] = []
  let bytes = 0
  for (const file of files) {
    const last = batches.at(-1)
    bytes += file.size
    if (last && last.length < batch.files && bytes <= batch.bytes) last.push(file)
    else {
      batches.push([file])
      bytes = file.size
    }
  }
  return batches
}

/** Yields each change, with how many of the files have then been sent. */
export async function* addFiles(library: string, files: readonly File[], replaces?: string) {
  const large = files.find(({ size }) => size > libraryLimits.fileBytes)
  if (large) {
    const message = `${large.name} is over ${sizeOf(libraryLimits.fileBytes)}.`
    throw new Problem({ name: 'File', message, fix: 'Split it into parts. Nothing has been added.' })
  }
  let sent = 0
  for (const some of batchesOf(files)) {
    const alone = some.find(({ size }) => size > batch.bytes)
    const encoded = () => Promise.all(some.map(async (file) => ({ ...(await encode(file)), name: nameOf(file) })))
    const query = alone && new URLSearchParams({ name: nameOf(alone), ...(replaces && { replaces }) })
    const change = alone
      ? await call<ApiLibraryChange>(`${libraryPath(library)}/uploads?${query}`, { body: alone })
      : await changeLibrary(library, 'files', { documents: await encoded(), replaces })
    sent += some.length
    yield { change, sent }
  }
}
