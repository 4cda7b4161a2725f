// Files on their way into a library. They are copied aside first, so that a refusal changes nothing.
import { createHash, randomUUID } from 'node:crypto'
import { createReadStream, rmSync, statSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { describeFileError, listFiles, resolveRoot } from '@scholar-swarm/providers/documents'
import { InputError, type Notice } from '@scholar-swarm/sdk'
import { libraryLimits } from '@scholar-swarm/sdk/libraries'
import { isLocked, tryLock } from '../home/files.ts'
import { type KeptFile, LibraryError, namesIn } from './store.ts'

export type Incoming = { name: string; origin?: string; content(): Iterable<Uint8Array> | AsyncIterable<Uint8Array> }

const maxNameLength = 1000
/** Another command has locked its folder within this long of making it. */
const lockingMs = 2000

/** A name is a label, and never a path on this machine. Its folders help to tell whose document it is, and of when. */
function labelOf(given: string): string {
  const steps = given
    .toWellFormed()
    .normalize()
    .replace(/\p{Cc}/gu, '_')
    .split(/[/\\]/)
  const name = steps
    .map((step) => step.trim())
    .filter((step) => !/^\.{0,2}$/.test(step))
    .join('/')
  if (name && name.length <= maxNameLength) return name
  throw new InputError(`"${name.slice(0, 80)}" cannot be a file's name.`, {
    fix: `Give one of 1 to ${maxNameLength} characters, such as report.pdf.`,
  })
}

async function* contentOf(path: string, name: string): AsyncIterable<Uint8Array> {
  try {
    yield* createReadStream(path)
  } catch (cause) {
    throw new InputError(`Cannot read "${name}". ${describeFileError(cause)}`, {
      fix: 'Nothing has been added.',
      cause,
    })
  }
}

/** The files under some paths, named as `--docs` would name them. `notices` say what was passed over. */
export function filesAt(paths: readonly string[]): { files: Incoming[]; notices: Notice[] } {
  const fix = 'Give the path of a file or a folder that exists. A link can be given to a question, with --docs.'
  const { files, notices } = listFiles([...new Set(paths.map((path) => resolveRoot(path, fix)))])
  const namesakes = Map.groupBy(files, ({ name }) => name)
  return {
    files: files.map(({ path, name, folder }) => ({
      name: namesakes.get(name)?.length === 1 ? name : `${folder}/${name}`,
      origin: path,
      content: () => contentOf(path, name),
    })),
    notices,
  }
}

/** A folder that goes when it is disposed of. Those that a killed command left go now. */
export function stagingIn(owner: string): Disposable & { folder: string } {
  const all = join(owner, 'incoming')
  const remove = (folder: string) => rmSync(folder, { recursive: true, force: true })
  for (const left of namesIn(all).map((name) => join(all, name))) {
    const ageMs = Date.now() - (statSync(left, { throwIfNoEntry: false })?.mtimeMs ?? Date.now())
    if (ageMs > lockingMs && !isLocked(join(left, 'lock'))) remove(left)
  }
  const folder = join(all, randomUUID())
  const lock = tryLock(join(folder, 'lock'))
  return {
    folder,
    [Symbol.dispose]() {
      lock?.[Symbol.dispose]()
      remove(folder)
    },
  }
}

/** Copies a file into `folder`. `requireRoom` hears of its size as that grows, and may refuse by throwing. */
export async function stage(
  { content, origin, ...given }: Incoming,
  folder: string,
  { requireRoom, signal }: { requireRoom(bytes: number): void; signal: AbortSignal },
): Promise<KeptFile> {
  const name = labelOf(given.name)
  const stored = randomUUID() + (/^\.\w{1,16}$/.test(extname(name)) ? extname(name) : '')
  const digest = createHash('sha256')
  let bytes = 0
  await using copy = await open(join(folder, stored), 'ax', 0o600)
  for await (const chunk of content()) {
    signal.throwIfAborted()
    bytes += chunk.length
    if (bytes > libraryLimits.fileBytes)
      throw new LibraryError(
        'TooLarge',
        `${name} is over ${libraryLimits.fileBytes / 2 ** 20} MiB.`,
        'Split it into parts.',
      )
    requireRoom(bytes)
    digest.update(chunk)
    await copy.appendFile(chunk)
  }
  await copy.datasync()
  return { name, stored, sha256: digest.digest('hex'), bytes, addedAtMs: Date.now(), origin, corrections: [] }
}
