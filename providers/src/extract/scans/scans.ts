// Has the pages of a file recognised, one job to a page, so that each has its own deadline and none is done twice.
import envPaths from 'env-paths'
import pLimit from 'p-limit'
import type { Installation } from '../../downloads/packages.ts'
import type { Parsed } from '../content.ts'
import { explain, pageList } from '../describe.ts'
import { UnreadableError } from '../errors.ts'
import { type ParserPool, parserCount } from '../isolation/parserPool.ts'
import { languageOf } from '../language.ts'
import type { Engine, Scan, Written } from '../ocr/scan.ts'
import { findPackage } from './install.ts'
import { core, languages as trained } from './packages.ts'
import { scanStore } from './store.ts'

const defaultLimits = { pages: 500, timeMs: 30 * 60_000 }
const setting = 'SCHOLAR_SWARM_OCR_LANGUAGES'
const known = [...trained.keys()].join(', ')

export type OcrOptions = Partial<Installation> & { limits?: typeof defaultLimits }

export type File = { type: 'pdf' | 'picture'; bytes: Uint8Array }
type Outcome = Scan | UnreadableError

function chosenLanguages({ env }: Installation): string[] | undefined {
  const tags = env[setting]?.toLowerCase().match(/[^\s,+]+/g) ?? undefined
  const unknown = tags?.find((tag) => !trained.has(tag))
  if (!unknown) return tags
  throw new UnreadableError(`It needs OCR, which does not know "${unknown}".`, `Set ${setting} to some of ${known}.`, {
    isTransient: true,
  })
}

function pageScanner(file: File, parsers: ParserPool, installation: Installation) {
  const store = scanStore(installation.cacheFolder, file.bytes)
  const engines = new Map<string, Engine>()
  const scan = (page: number, engine?: Engine) =>
    parsers.scan({ type: 'scan', of: file.type, bytes: file.bytes, page, engine }, installation.signal)

  async function engineFor(tags: readonly string[]): Promise<Engine> {
    const engine: Engine = { core: await findPackage(core, installation), data: [] }
    for (const data of tags.flatMap((tag) => trained.get(tag) ?? []))
      engine.data.push(await findPackage(data, installation))
    engines.set(tags.join(), engine)
    return engine
  }

  return async (page: number, tags: readonly string[], doing: string): Promise<Scan> => {
    const kept = await store.get(page, tags)
    if (kept) return kept
    // Nothing is fetched, and nothing said, until a page is seen to have writing on it.
    const looked = engines.has(tags.join()) ? undefined : await scan(page)
    let found = looked
    if (!found || found.hasWriting) {
      const engine = engines.get(tags.join()) ?? (await engineFor(tags))
      installation.onProgress?.(doing)
      found = await scan(page, engine)
    }
    await store.put(page, tags, found)
    return found
  }
}

async function scanPages(file: File, pages: readonly number[], parsers: ParserPool, options: OcrOptions) {
  const { limits = defaultLimits, env = process.env, signal, onProgress } = options
  const cacheFolder = options.cacheFolder ?? envPaths('scholar-swarm', { suffix: '' }).cache
  const installation = { cacheFolder, env, signal, onProgress }
  const scanPage = pageScanner(file, parsers, installation)
  const untilMs = performance.now() + limits.timeMs
  const tooMany = new UnreadableError(`OCR reads at most ${limits.pages} pages of a file.`, 'Split it into parts.')
  const tooLong = new UnreadableError(
    `OCR of one file stops after ${limits.timeMs / 60_000} minutes.`,
    'Run it again to go on from there.',
    { isTransient: true },
  )
  async function attempt(at: number, tags: () => readonly string[]): Promise<Outcome> {
    if (at >= limits.pages) return tooMany
    if (performance.now() >= untilMs) return tooLong
    try {
      return await scanPage(pages[at] ?? 1, tags(), `Reading by OCR: page ${at + 1} of ${pages.length}`)
    } catch (error) {
      if (error instanceof UnreadableError) return error
      throw error
    }
  }

  // Unless the user has named the languages, the first page that has much text tells, as it reads in English.
  const outcomes: Outcome[] = []
  let detected = 'en'
  const tags = () => chosenLanguages(installation) ?? [detected]
  let warning: string | undefined
  while (!env[setting] && outcomes.length < Math.min(pages.length, 5)) {
    const at = outcomes.length
    const english = await attempt(at, tags)
    outcomes.push(english)
    if (english instanceof UnreadableError || english.draft.length < 150) continue
    const language = (await languageOf(english.draft)) ?? 'en'
    if (language !== 'en' && trained.has(language)) {
      const again = await attempt(at, () => [language])
      if (again instanceof UnreadableError)
        warning = `It was read as English, so its accents may be wrong. ${explain(again)}`
      else {
        detected = language
        outcomes.length = 0
      }
    } else if (language !== 'en' && english.runs.length > 0)
      warning = `It was read as English, so its accents may be wrong. OCR knows ${known}.`
    break
  }
  const rest = pages.map((_, at) => at).slice(outcomes.length)
  outcomes.push(...(await pLimit(parserCount).map(rest, (at) => attempt(at, tags))))
  return { outcomes, warning }
}

/** Where the words of one scanned page stand. It has none if OCR cannot read it. */
export async function writtenOn(file: File, page: number, parsers: ParserPool, options: OcrOptions): Promise<Written> {
  const [outcome] = (await scanPages(file, [page], parsers, options)).outcomes
  return (!(outcome instanceof UnreadableError) && outcome?.written) || { quarters: 0, skew: 0, words: [] }
}

/** It is tried again on each run, since the setting may have changed. */
const illegible = new UnreadableError(
  'OCR cannot make out its writing.',
  `Give a sharper picture of printed text, or name its language in ${setting} (${known}).`,
  { isTransient: true },
)

const forWeb = new UnreadableError(
  'It is a scan or a picture, and OCR reads only files.',
  'Save it, and give the file with --docs.',
)

/**
 * Reads a PDF file or a picture, with OCR for the pages that need it. Without `options` those are named as unread.
 *
 * @throws UnreadableError
 */
export async function parseWithScans(
  file: File,
  parsers: ParserPool,
  signal?: AbortSignal,
  options?: OcrOptions,
): Promise<Parsed> {
  const { scans: pages = [], ...plain } = await parsers.parse(file, signal)
  const { outcomes, warning } =
    options && pages.length > 0
      ? await scanPages(file, pages, parsers, { ...options, signal })
      : { outcomes: pages.map(() => forWeb), warning: undefined }
  const recognised = new Map<number, Scan>()
  const failed = new Map<string, { error: UnreadableError; pages: number[] }>()
  for (const [at, outcome] of outcomes.entries()) {
    const page = pages[at] ?? 1
    if (outcome instanceof UnreadableError || (outcome.hasWriting && outcome.runs.length === 0)) {
      const error = outcome instanceof UnreadableError ? outcome : illegible
      failed.set(error.message, { error, pages: [...(failed.get(error.message)?.pages ?? []), page] })
    } else if (outcome.hasWriting) recognised.set(page, outcome)
  }
  const { scans: _, ...parsed }: Parsed =
    recognised.size > 0 ? await parsers.parse({ ...file, recognised }, signal) : plain
  const [first] = failed.values()
  if (parsed.blocks.length === 0) {
    const what =
      file.type === 'pdf'
        ? 'It has no text, and shows no writing as a scan would.'
        : 'It is a picture with no page of writing in it.'
    throw first?.error ?? new UnreadableError(what, 'If it should have some, give a sharper and closer picture.')
  }
  const doubtful = [...recognised].flatMap(([page, { hasIllegible }]) => (hasIllegible ? page : []))
  return {
    ...parsed,
    warnings: [
      ...(parsed.warnings ?? []),
      ...(warning ? [warning] : []),
      ...(doubtful.length > 0 ? [`Left out words that OCR could not make out, on ${pageList(doubtful)}.`] : []),
    ],
    unread: [...failed.values()].map(({ error, pages: own }) => ({
      part: '',
      reason: `Left out ${pageList(own)}. ${explain(error)}`,
      ...(error.isTransient && { isTransient: true }),
    })),
  }
}
