// Copied beside a bundle, which it runs. Node's own compile cache is taken before a module runs, so it lacks nearly every
// function, and each process would compile those again. This one is taken afterwards, for each command and each role.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Script } from 'node:vm'

/** V8 drops the code of a function that has not run for 30 s, and a later cache would lack what a start needs. */
const freshMs = 20_000
/** A process that works this many times as much as the one that left the cache has run code that the cache lacks. */
const muchMore = 1.2
/** A cache begins with its own length and its maker's CPU time. */
const headerBytes = 16

const beside = (name) => fileURLToPath(new URL(name, import.meta.url))

function readCache(path) {
  try {
    const bytes = readFileSync(path)
    // V8 checks its version, its flags and the source's length, but would run into the end of a file that was cut.
    if (bytes.readDoubleLE(0) !== bytes.length) return undefined
    return { cpuMicros: bytes.readDoubleLE(8), data: bytes.subarray(headerBytes) }
  } catch {
    return undefined
  }
}

function writeCache(path, data, cpuMicros) {
  const bytes = Buffer.concat([Buffer.alloc(headerBytes), data])
  bytes.writeDoubleLE(bytes.length, 0)
  bytes.writeDoubleLE(cpuMicros, 8)
  const draft = `${path}.${process.pid}`
  try {
    writeFileSync(draft, bytes, { flag: 'wx', flush: true })
    renameSync(draft, path)
  } catch {
    // A folder that is full or cannot be written to costs only time.
    if (existsSync(draft)) rmSync(draft, { force: true })
  }
}

function compile(name, purpose) {
  const path = beside(`${purpose}-${process.version}-${process.arch}.cache`)
  const atStart = process.cpuUsage()
  const cache = readCache(path)
  const filename = beside(`${name}.js`)
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData: cache?.data })
  const toBeat = cache && !script.cachedDataRejected ? cache.cpuMicros * muchMore : 0

  function save() {
    process.off('exit', save)
    const { user } = process.cpuUsage(atStart)
    if (user > toBeat) writeCache(path, script.createCachedData(), user)
  }
  process.on('exit', save)
  setTimeout(save, freshMs).unref()
  return script.runInThisContext()(createRequire(import.meta.url), import.meta.url, (url) => import(url))
}

const scripts = {}

/** Imports a script's entry, such as `cli/src/main`. The first one, with the command or the role, names the process's cache. */
export function load(script, entry, word = '') {
  scripts[script] ??= compile(script, `${basename(entry)}-${/^[a-z]{0,12}/.exec(word)[0]}`)
  return scripts[script][entry]()
}
