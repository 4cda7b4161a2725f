import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { messageOf } from '@scholar-swarm/sdk'
import { buildOnce } from '../../downloads/cache.ts'
import { type Env, isOffline } from '../../downloads/env.ts'
import { npm } from '../../downloads/npm.ts'
import { UnreadableError } from '../errors.ts'
import type { Package } from './packages.ts'

export type Installation = { cacheFolder: string; env: Env; signal?: AbortSignal; onProgress?(doing: string): void }

/** So that a folder of scans costs one try when there is no network. */
const retryAfterMs = 60_000
const underWay = new Map<string, Promise<void>>()

function failure({ name, version }: Package, error: unknown): UnreadableError {
  const code = /^npm (?:error|ERR!) code (\w+)/m.exec(messageOf(error))?.[1]
  const isMissing = error instanceof Error && 'syscall' in error && error.syscall === 'spawn npm'
  const [cause, fix] = isMissing
    ? ['npm is not installed', 'Install npm']
    : code === 'EINTEGRITY'
      ? ['the registry sent other bytes than were published', "Check npm's `registry` setting"]
      : [code ?? messageOf(error).slice(0, 100), 'Run it once with the npm registry in reach']
  return new UnreadableError(
    `It needs OCR, and ${name}@${version} could not be fetched (${cause}).`,
    `${fix}, or add a text layer with a tool such as OCRmyPDF.`,
    { isTransient: true },
  )
}

async function download({ name, version, integrity, files }: Package, draft: string, installation: Installation) {
  if (isOffline(installation.env)) throw new Error('HF_HUB_OFFLINE is set')
  installation.onProgress?.(`Fetching ${name} for OCR. This happens once.`)
  const project = join(draft, 'project')
  const dependencies = { [name]: version }
  // With no address in the lockfile npm asks the user's registry, and holds what comes to this hash.
  const packages = { '': { dependencies }, [`node_modules/${name}`]: { version, integrity } }
  await mkdir(project)
  await writeFile(join(project, 'package.json'), JSON.stringify({ dependencies }))
  await writeFile(join(project, 'package-lock.json'), JSON.stringify({ lockfileVersion: 3, packages }))
  await npm('ci', project, installation)
  for (const file of files) await rename(join(project, 'node_modules', name, file), join(draft, basename(file)))
  await rm(project, { recursive: true })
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
