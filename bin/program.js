// The package ships TypeScript and has no build step, so that it installs from a git URL. It is bundled on first start
// instead: a swarm starts seven processes, and each loads a bundle several times faster than it loads node_modules.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs'
import module from 'node:module'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const packages = ['sdk', 'mesh', 'providers', 'contracts', 'agents', 'host', 'gateway', 'cli']
/** A node may run for long, and load a chunk late. */
const keepOldMs = 30 * 86_400_000

function sourceFiles() {
  return packages.flatMap((name) =>
    readdirSync(join(root, name, 'src'), { recursive: true })
      .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
      .map((file) => join(root, name, 'src', file)),
  )
}

function fingerprint(files) {
  const hash = createHash('sha256')
  for (const file of [...files, ...['package.json', 'bin/bundle.js', 'bin/load.js'].map((name) => join(root, name))]) {
    const { size, ctimeMs } = statSync(file)
    hash.update(`${file} ${size} ${ctimeMs}\n`)
  }
  return hash.digest('hex').slice(0, 16)
}

/** A new folder beside the package if that can be written to, and otherwise in the user's cache. */
async function* cacheFolders() {
  yield join(root, 'node_modules/.cache/scholar-swarm')
  const { default: envPaths } = await import('env-paths')
  yield join(envPaths('scholar-swarm', { suffix: '' }).cache, 'program')
}

function draftIn(cache) {
  try {
    mkdirSync(cache, { recursive: true })
    return mkdtempSync(join(cache, 'draft-'))
  } catch {
    return undefined
  }
}

/** It is most of a bundle's size, and one that is still in use makes it again. */
function dropCompiledCode(folder) {
  try {
    for (const name of readdirSync(folder)) if (name.endsWith('.cache')) rmSync(join(folder, name))
  } catch {
    // Another command is clearing up too.
  }
}

async function bundledFolder() {
  const files = sourceFiles()
  const name = fingerprint(files)
  for await (const cache of cacheFolders()) {
    const folder = join(cache, name)
    if (existsSync(folder)) return folder
    const draft = draftIn(cache)
    if (!draft) continue
    try {
      const { bundle } = await import('./bundle.js')
      await bundle({ root, files, draft, folder })
      renameSync(draft, folder)
    } catch (error) {
      rmSync(draft, { recursive: true, force: true })
      // Another command may have made it first.
      if (!existsSync(folder)) throw error
    }
    for (const old of readdirSync(cache).map((entry) => join(cache, entry))) {
      const madeAtMs = statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()
      if (Date.now() - madeAtMs > keepOldMs) rmSync(old, { recursive: true, force: true })
      else if (old !== folder) dropCompiledCode(old)
    }
    return folder
  }
  console.error(
    "Neither the package's folder nor the user's cache folder can be written to. Set XDG_CACHE_HOME to one that can.",
  )
  process.exit(1)
}

/** The SDK's two entries may load at once, and must not both bundle. */
let bundling

/** Imports an entry, such as `host/src/entry/index`, from the bundle. */
export async function importBundled(entry, command) {
  bundling ??= bundledFolder()
  const { load } = await import(pathToFileURL(join(await bundling, 'load.mjs')).href)
  return load('bundle', entry, command)
}

export async function runProgram() {
  bundling ??= bundledFolder()
  // For the libraries outside the bundle. Child processes inherit the variable.
  process.env.NODE_COMPILE_CACHE ??= join(await bundling, 'compiled')
  module.enableCompileCache()
  await importBundled('cli/src/main', process.argv[2])
}
