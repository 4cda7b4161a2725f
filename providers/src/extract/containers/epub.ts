import { posix } from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import { statedTitle } from '../clean.ts'
import type { Block, Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { UnreadableError } from '../errors.ts'
import { closeEmptyTags } from '../html/dom.ts'
import { parseFragment } from '../html/html.ts'
import { decodeText } from '../text/decode.ts'
import { find, findAll, parseXml, textOf } from '../xml.ts'
import { checkUnpackedSize, type ZipEntry } from './zipFile.ts'

const pathFrom = (file: string, href = '') =>
  posix.resolve('/', posix.dirname(file), unescapeUrl(href.replace(/#.*/, ''))).slice(1)

/** Reads a book's chapters in their order, each with its style sheets. */
export async function parseEpub(entries: readonly ZipEntry[]): Promise<Parsed> {
  const byName = new Map(entries.map((entry) => [entry.name, entry]))
  const unpacked: ZipEntry[] = []
  async function textAt(path: string): Promise<string> {
    const entry = byName.get(path)
    if (!entry) return ''
    unpacked.push(entry)
    checkUnpackedSize(unpacked)
    return decodeText(await entry.unpack())
  }
  const xmlAt = async (path: string) => parseXml(await textAt(path))

  const root = pathFrom('', find(await xmlAt('META-INF/container.xml'), 'rootfile')?.attributes['full-path'])
  const book = await xmlAt(root)
  const items = new Map(findAll(book, 'item').map(({ attributes }) => [attributes.id, attributes]))
  const chapters = findAll(book, 'itemref')
    .map(({ attributes }) => items.get(attributes.idref))
    .filter((item) => item && !/\bnav\b/.test(item.properties ?? ''))
  const paths = new Set(chapters.map((item) => pathFrom(root, item?.href)))

  // Fonts may be scrambled in a book that is otherwise open.
  const locked = findAll(await xmlAt('META-INF/encryption.xml'), 'CipherReference')
  if (locked.some(({ attributes }) => paths.has(pathFrom('', attributes.URI)))) {
    throw new UnreadableError('It is locked by DRM.', 'Get a copy without it.')
  }

  const blocks: Block[][] = []
  const warnings = new Set<string>()
  const sheets = new Map<string, string>()
  for (const path of paths) {
    const html = closeEmptyTags(await textAt(path))
    let css = ''
    for (const [, href] of html.matchAll(/<link\b[^<>]*?\bhref=["']([^"']+\.css)["']/gi)) {
      const sheet = pathFrom(path, href)
      if (!sheets.has(sheet)) sheets.set(sheet, await textAt(sheet))
      css += `${sheets.get(sheet)}\n`
    }
    const chapter = await parseFragment(html, css)
    blocks.push(chapter.blocks)
    for (const warning of chapter.warnings ?? []) warnings.add(warning)
  }
  const missing = [...paths].filter((path) => !byName.has(path))
  if (missing.length > 0)
    warnings.add(`Chapters are missing from it: ${missing.slice(0, 5).join(', ')}. Get a fresh copy.`)

  const metadata = find(book, 'metadata')
  const authors = findAll(metadata, 'creator').map((creator) => textOf(creator).trim())
  return {
    title: statedTitle(textOf(find(metadata, 'title'))),
    author: authors.join(', ') || undefined,
    publishedAt: publicationDate(textOf(find(metadata, 'date'))),
    blocks: blocks.flat(),
    warnings: [...warnings],
  }
}
