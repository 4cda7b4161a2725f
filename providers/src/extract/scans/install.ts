import { writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { buildOnce } from '../../downloads/cache.ts'
import { fetchPackage, type Installation, type Package, whyNotFetched } from '../../downloads/packages.ts'
import { UnreadableError } from '../errors.ts'

/** So that a folder of scans costs one try when there is no network. */
const retryAfterMs = 60_000
const underWay = new Map<string, Promise<void>>()

function failure({ name, version }: Package, error: unknown): UnreadableError {
  const [cause, fix] = whyNotFetched(error)
  return new UnreadableError(
    `It needs OCR, and ${name}@${version} could not be fetched (${cause}).`,
    `${fix}, or add a text layer with a tool such as OCRmyPDF.`,
    { isTransient: true },
  )
}

async function download(wanted: Package, draft: string, installation: Installation) {
  await fetchPackage(wanted, 'OCR', draft, installation)
  await writeFile(join(draft, 'package.json'), JSON.stringify({ type: 'commonjs' }))
}

/** Fetches a package into the cache unless it is there, and gives the path of its first file. */
export async function install(wanted: Package, installation: Installation): Promise<string> {
  const folder = join(installation.cacheFolder, 'ocr', `${basename(wanted.name)}-${wanted.version}`)
  const building = underWay.get(folder) ?? buildOnce(folder, (draft) => download(wanted, draft, installation))
  underWay.set(folder, building)
  try {
    await building
    underWay.delete(folder)
  } catch (error) {
    setTimeout(() => underWay.delete(folder), installation.signal?.aborted ? 0 : retryAfterMs).unref()
    installation.signal?.throwIfAborted()
    throw failure(wanted, error)
  }
  return join(folder, basename(wanted.files[0]))
}

/** Most people have no scans, so these packages are no dependencies. A clone has the English ones for its tests. */
export async function findPackage(wanted: Package, installation: Installation): Promise<string> {
  try {
    const require = createRequire(import.meta.url)
    if (require(`${wanted.name}/package.json`).version === wanted.version)
      return require.resolve(`${wanted.name}/${wanted.files[0]}`)
  } catch {
    // It is not installed beside this package.
  }
  return install(wanted, installation)
}
