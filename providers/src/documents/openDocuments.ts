import { hash } from 'node:crypto'
import { setImmediate as yieldToEvents } from 'node:timers/promises'
import {
  allowsUrl,
  InputError,
  type Library,
  type LibraryContext,
  type Notice,
  type Source,
  wholeLibrary,
} from '@scholar-swarm/sdk'
import type { ApiReading } from '@scholar-swarm/sdk/libraries/api'
import { shorten } from '../extract/clean.ts'
import type { Extraction } from '../extract/content.ts'
import { today } from '../extract/dates.ts'
import { explain, noticeOf, unreadNotice } from '../extract/describe.ts'
import { UnreadableError } from '../extract/errors.ts'
import { parserCount } from '../extract/isolation/parserPool.ts'
import { Catalog } from '../sources/catalog.ts'
import type { Description } from '../sources/describeSource.ts'
import { tablesLike } from './alike.ts'
import {
  deleteIndex,
  FileIndex,
  indexIdOf,
  indexPath,
  isDamage,
  type StoredDocument,
  type Update,
  vectorsPath,
} from './fileIndex.ts'
import { type ListedFile, listFiles, pathOf, resolveRoot } from './listFiles.ts'
import { type Meaning, searchByMeaning } from './meaning.ts'
import type { Origin } from './origin.ts'
import { namedSources, searchShelved } from './ranking.ts'
import { extractFile } from './readFile.ts'
import { readingOf, type Served } from './readings.ts'

/** `done` of the `total` new or changed files have been read, the last of them `name`. `doing` is a slow step in reading it. */
export type IndexProgress = { done: number; total: number; name: string; doing?: string }

export type DocumentsOptions = Meaning & {
  /** Files and folders. */
  paths: readonly string[]
  /** The files to read, if the caller keeps their names. `paths` then only names the index, and none need be readable. */
  listed?: ListedFile[]
  indexFolder: string
  onProgress?: (progress: IndexProgress) => void
  signal?: AbortSignal
  /** The research can go on even if none of the files can be read. */
  hasOtherSources?: boolean
}

/** `fingerprint` changes when the name, the text, the subject or the period of any document does. */
export type Documents = Required<Library> & {
  documents: number
  fingerprint: string
  /** Names its index, for `removeCopies`. */
  index: string
  notices: Notice[]
  /** The names of its files. */
  names: string[]
  /** What was read from each file, by its name. */
  readings(): Map<string, ApiReading>
  /** The file behind a source's id. */
  originOf(source: string): Origin | undefined
  /** Fetches the model that searches for a question will need, however long that takes. */
  prepare(question: string): Promise<void>
  close(): void
}

/** Work is saved this often, which bounds both memory and what an interruption loses. */
const saveEveryMs = 250

async function readUpdate(
  file: ListedFile,
  signal: AbortSignal | undefined,
  onProgress: (doing: string) => void,
): Promise<Update> {
  try {
    const extraction = await extractFile(file.path, signal, { onProgress })
    return {
      file: extraction.unread?.some(({ isTransient }) => isTransient) ? { ...file, stamp: '' } : file,
      ...extraction,
    }
  } catch (error) {
    const isLasting = error instanceof UnreadableError && !error.isTransient
    return {
      file: isLasting ? file : { ...file, stamp: '' },
      documents: [],
      warnings: [],
      unread: [{ part: '', reason: explain(error) }],
    }
  }
}

async function refresh(index: FileIndex, files: readonly ListedFile[], options: DocumentsOptions): Promise<void> {
  const known = index.files()
  const present = new Set(files.map((file) => file.path))
  index.write(
    [],
    [...known.keys()].filter((path) => !present.has(path)),
  )

  const stale = files.filter((file) => known.get(file.path)?.stamp !== file.stamp)
  const unsaved: Update[] = []
  let savedAtMs = performance.now()
  let done = 0
  const start = (file: ListedFile) =>
    readUpdate(file, options.signal, (doing) =>
      options.onProgress?.({ done, total: stale.length, name: file.name, doing }),
    )
  // Files are read ahead to keep the parsers busy, and saved in order so that equal scores always rank alike.
  const reading = stale.slice(0, parserCount).map(start)
  for (const [position, file] of stale.entries()) {
    const update = await reading.shift()
    options.signal?.throwIfAborted()
    const ahead = stale[position + parserCount]
    if (ahead) reading.push(start(ahead))
    if (update) unsaved.push(update)
    if (performance.now() - savedAtMs > saveEveryMs || unsaved.length >= 250) {
      index.write(unsaved.splice(0))
      await yieldToEvents()
      savedAtMs = performance.now()
    }
    options.onProgress?.({ done: ++done, total: stale.length, name: file.name })
  }
  index.write(unsaved)
}

/** Whether something was left out of a document, or of a file that is attached to it. A row of JSON Lines is whole, or absent. */
function isIncomplete(
  { line, part }: StoredDocument,
  { warnings, unread = [] }: Omit<Extraction, 'documents'>,
): boolean {
  const named = [...warnings, ...unread.map((each) => `${each.part}: `)]
  return line === null && named.some((text) => !part || text.startsWith(`${part}: `) || text.startsWith(`${part}/`))
}

/** Gives each document an id. The first to want one has it; a later one says where it is from. */
function serveDocuments(index: FileIndex, files: readonly ListedFile[], stored: Map<string, StoredDocument>): Served[] {
  const byPath = Map.groupBy(index.documents(), (document) => document.path)
  const wanted = (file: ListedFile, { id, line, part }: StoredDocument) =>
    shorten(id ?? (line ? `${pathOf(file, part)}#${line}` : pathOf(file, part)), 1500)
  const all = files.flatMap((file) => (byPath.get(file.path) ?? []).map((document) => ({ file, document })))
  const reserved = new Set(all.map(({ file, document }) => wanted(file, document)))
  const taken = new Set<string>()
  const retrievedAt = today()
  const readings = index.files()
  return all.map(({ file, document }) => {
    const { first, count, line, url } = document
    const path = pathOf(file, document.part)
    const { facts, edition }: Description = JSON.parse(document.description)
    let id = wanted(file, document)
    if (taken.has(id)) {
      const longer = shorten(document.id ? `${id} (${path}#${line})` : `${file.folder}/${id}`, 2000)
      id = longer
      for (let copy = 2; taken.has(id) || reserved.has(id); copy++) id = `${longer} (${copy})`
    }
    taken.add(id)
    stored.set(id, document)
    // Never the absolute path: hired agents and readers of the report have no business knowing it.
    const uri = url && url.length <= 2048 ? url : line ? shorten(`${path}#${line}`, 2048) : id
    const source: Source = { id, uri, kind: 'document', retrievedAt, ...facts }
    if (isIncomplete(document, readings.get(file.path) ?? { warnings: [] })) source.incomplete = true
    index.passages.serve(source, { first, count })
    return { source, edition, file, document, ...(line === null && { path }) }
  })
}

function askerOf({ domains: { block }, language }: LibraryContext) {
  // The poster's own documents need no permission, but a row taken from a barred site stays barred.
  const admits = ({ uri }: Source) => !/^https?:/i.test(uri) || allowsUrl({ allow: [], block }, uri)
  return { language, admits: block.length > 0 ? admits : undefined }
}

async function load(path: string, roots: readonly string[], options: DocumentsOptions): Promise<Documents> {
  const { files, notices } = options.listed ? { files: options.listed, notices: [] as Notice[] } : listFiles(roots)
  const index = await FileIndex.open(path)
  try {
    await refresh(index, files, options)
    index.freeze()
    const stored = index.files()
    for (const file of files) {
      const { unread = [], warnings = [] } = stored.get(file.path) ?? {}
      for (const { part, reason } of unread) notices.push(unreadNotice(pathOf(file, part), reason))
      for (const warning of warnings) notices.push({ ...noticeOf('skipped', file.name, warning), partial: true })
    }
    const byId = new Map<string, StoredDocument>()
    const entries = serveDocuments(index, files, byId)
    const shelved = { passages: index.passages, catalog: Catalog.of(entries) }
    const meaning = searchByMeaning(
      index.passages,
      entries.map(({ source }) => source),
      vectorsPath(path),
      options,
    )
    const library = wholeLibrary({
      search: async (query, limits, context) => {
        const asker = askerOf(context)
        return meaning.add(searchShelved(shelved, query, limits, asker), query, { ...limits, ...asker }, context)
      },
      read: async (refs) => index.passages.read(refs),
      sources: async (question, context) => namedSources(shelved, question, askerOf(context)),
    })
    return {
      documents: entries.length,
      index: indexIdOf(roots),
      fingerprint: hash(
        'sha256',
        JSON.stringify(files.map(({ name, path }) => [name, stored.get(path)?.digest]).sort()),
      ),
      notices,
      names: files.map(({ name }) => name),
      readings() {
        const byFile = Map.groupBy(entries, ({ file }) => file)
        return new Map(files.map((file) => [file.name, readingOf(byFile.get(file) ?? [], stored.get(file.path))]))
      },
      originOf(source) {
        const found = byId.get(source)
        return found && { path: found.path, part: found.part, line: found.line, sha256: found.sha256, index: path }
      },
      ...library,
      async rows(query, context) {
        const found = await library.rows(query, context)
        const [own] = found?.passages ?? []
        return found && own && { ...found, alike: tablesLike(own, index.passages, askerOf(context).admits) }
      },
      prepare: meaning.prepare,
      close() {
        meaning.close()
        index.close()
      },
    }
  } catch (error) {
    index.close()
    throw error
  }
}

/**
 * Brings the index of some files and folders up to date, and serves it. A file that cannot be read becomes a notice.
 * The library goes on reading as it did when it was opened, whatever happens to the files.
 *
 * @throws InputError when a path is missing, or when nothing under the paths can be read.
 */
export async function openDocuments(options: DocumentsOptions): Promise<Documents> {
  const roots = [...new Set(options.paths.map((each) => resolveRoot(each)))]
  const path = indexPath(options.indexFolder, roots)
  const library = await load(path, roots, options).catch((error) => {
    if (!isDamage(error)) throw error
    // An index holds nothing that cannot be read again.
    deleteIndex(path)
    return load(path, roots, options)
  })
  if (library.documents > 0 || options.listed || (options.hasOtherSources && library.notices.length > 0)) return library
  library.close()
  const causes = library.notices.slice(0, 5).map(({ subject, message }) => `\n  ${subject}: ${message}`)
  const where = options.paths.map((each) => `"${each}"`).join(', ')
  throw new InputError(
    causes.length > 0
      ? `Nothing in ${where} can be read.${causes.join('')}`
      : `There are no documents in ${where}: it is empty.`,
    { fix: 'Give --docs a folder with documents, such as PDF, Office, HTML, Markdown, text, CSV or mail files.' },
  )
}
