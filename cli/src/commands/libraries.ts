import { filesAt, openService } from '@scholar-swarm/host/service'
import { InputError, plainLine, plural } from '@scholar-swarm/sdk'
import { describeChange } from '@scholar-swarm/sdk/libraries'
import { type ApiLibraryChange, type Correctable, correctableSchema } from '@scholar-swarm/sdk/libraries/api'
import { describeFiles } from '../view/libraries.ts'
import { describeRemoval } from '../view/removal.ts'
import { openTerminal } from '../view/terminal.ts'

type Flags = { json?: boolean; caller?: string }

async function open(stack: AsyncDisposableStack, { caller }: Flags, signal: AbortSignal) {
  const screen = openTerminal()
  const libraries = (await openService(stack, { screen, signal })).libraries(caller)
  stack.defer(screen.freeze)
  const read = (name: string) => libraries.show(name, { onProgress: screen.indexing }).finally(screen.freeze)
  return { libraries, screen, read }
}

/** Prints a change, and what the files that it is `about` were then read as. */
async function tell(
  change: ApiLibraryChange,
  about: (file: string) => boolean,
  { read }: Awaited<ReturnType<typeof open>>,
  { json }: Flags,
): Promise<void> {
  const files = (await read(change.name)).files.filter(({ name }) => about(name))
  const { name, fileCount, created } = change
  const total = `The ${created ? 'new ' : ''}library "${name}" has ${plural(fileCount, 'file')}.`
  console.log(
    json
      ? JSON.stringify({ ...change, files })
      : [...describeFiles(files), ...[...describeChange(change), total].map(plainLine)].join('\n'),
  )
}

export async function list(flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const libraries = (await open(stack, flags, signal)).libraries.list()
  if (flags.json) return console.log(JSON.stringify({ libraries }))
  if (libraries.length === 0) console.error('There is no library yet. Try: scholar-swarm libraries add NAME FOLDER')
  for (const { name, fileCount, changedAtMs } of libraries) {
    const changed = new Date(changedAtMs).toISOString().slice(0, 10)
    console.log(`${changed}  ${plural(fileCount, 'file').padStart(12)}  ${plainLine(name)}`)
  }
}

export async function add(name: string, paths: string[], flags: Flags & { replace?: string }, signal: AbortSignal) {
  await using stack = new AsyncDisposableStack()
  const opened = await open(stack, flags, signal)
  const { files, notices } = filesAt(paths)
  for (const { subject, message } of notices) opened.screen.notice(subject, message)
  if (files.length === 0) throw new InputError('There are no files to add.', { fix: 'Give a folder that has some.' })
  const change = await opened.libraries.add(name, files, flags.replace)
  const isNew = new Set([...change.added, ...change.replaced])
  await tell(change, (file) => isNew.has(file), opened, flags)
}

export async function show(name: string, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const library = await (await open(stack, flags, signal)).read(name)
  console.log(flags.json ? JSON.stringify(library) : describeFiles(library.files).join('\n') || 'It has no files.')
}

export async function correct(
  name: string,
  path: string,
  flags: Flags & Partial<Record<Correctable, string>> & { reset?: boolean },
  signal: AbortSignal,
): Promise<void> {
  const fields = correctableSchema.options.map((field) => [field, flags[field] ?? (flags.reset ? null : undefined)])
  if (fields.every(([, value]) => value === undefined))
    throw new InputError('There is nothing to correct.', {
      fix: 'Give --title, --subject, --period, a date, or --reset.',
    })
  await using stack = new AsyncDisposableStack()
  const opened = await open(stack, flags, signal)
  const change = await opened.libraries.correct(name, path, Object.fromEntries(fields))
  await tell(change, (file) => `${path}/`.startsWith(`${file}/`), opened, flags)
}

export async function remove(name: string, files: string[], flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const opened = await open(stack, flags, signal)
  await tell(await opened.libraries.remove(name, files), () => false, opened, flags)
}

export async function erase(name: string, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const deleted = await (await open(stack, flags, signal)).libraries.delete(name)
  const headline = `The library "${plainLine(deleted.name)}" is deleted.`
  console.log(flags.json ? JSON.stringify(deleted) : describeRemoval(headline, deleted))
}
