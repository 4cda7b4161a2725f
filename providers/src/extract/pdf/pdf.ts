import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import pLimit from 'p-limit'
import { statedTitle } from '../clean.ts'
import type { Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { UnreadableError } from '../errors.ts'
import { layOut } from './layout.ts'
import { gatherLines, type Line, type Run } from './lines.ts'

const maxPages = 5000
/** Pages are unpacked on other threads, so one is laid out while the next ones wait for theirs. */
const pagesAtOnce = 4

type Pdf = Awaited<ReturnType<typeof import('unpdf').getDocumentProxy>>

async function openPdf(bytes: Uint8Array): Promise<Pdf> {
  const { getDocumentProxy } = await import('unpdf')
  // Chinese, Japanese and Korean files often name a standard character map instead of carrying one.
  const cMapUrl = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`
  try {
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, cMapUrl, cMapPacked: true })
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'PasswordException') throw error
    throw new UnreadableError('It is encrypted.', 'Save a copy without the password.')
  }
}

async function readPage(pdf: Pdf, number: number): Promise<Line[]> {
  const { Util } = await (await import('unpdf')).getResolvedPDFJS()
  const page = await pdf.getPage(number)
  const viewport = page.getViewport({ scale: 1 })
  const upright: Run[] = []
  const turned: Run[] = []
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item)) continue
    const [a = 1, b = 0, c = 0, d = 0, x = 0, y = 0] = Util.transform(viewport.transform, item.transform)
    // Measured along the text's own direction, so that a table set sideways reads as any other.
    const [cos, sin] = [a / Math.hypot(a, b), b / Math.hypot(a, b)]
    const left = x * cos + y * sin
    const run = { text: item.str, left, right: left + item.width, y: y * cos - x * sin, size: Math.hypot(c, d) }
    ;(cos > 0.99 ? upright : turned).push({ ...run, font: item.fontName })
  }
  page.cleanup()
  return [...gatherLines(upright), ...gatherLines(turned)]
}

function pageList(numbers: readonly number[]): string {
  const more = numbers.length > 10 ? ` and ${numbers.length - 10} more` : ''
  return `${numbers.length > 1 ? 'pages' : 'page'} ${numbers.slice(0, 10).join(', ')}${more}`
}

export async function parsePdf(bytes: Uint8Array): Promise<Parsed> {
  const pdf = await openPdf(bytes)
  try {
    if (pdf.numPages > maxPages)
      throw new UnreadableError(`It has more than the limit of ${maxPages} pages.`, 'Split it into parts.')
    const pages: Line[][] = []
    const empty: number[] = []
    const damaged: number[] = []
    const read = await pLimit(pagesAtOnce).map(
      Array.from({ length: pdf.numPages }, (_, index) => index + 1),
      (number) => readPage(pdf, number).catch(() => undefined),
    )
    for (const [index, lines] of read.entries()) {
      const number = index + 1
      if (!lines) damaged.push(number)
      else if (lines.length === 0) empty.push(number)
      pages.push(lines ?? [])
    }
    if (damaged.length === pages.length) throw new Error('no page can be read')
    const ocr = 'Add a text layer with an OCR tool, such as OCRmyPDF.'
    if (pages.every((lines) => lines.length === 0))
      throw new UnreadableError('It has no text: it is probably a scan.', ocr)

    const { blocks, title } = layOut(pages)
    const info: { Title?: unknown; Author?: unknown; CreationDate?: unknown } = (await pdf.getMetadata()).info
    return {
      title: statedTitle(info.Title) ?? title,
      creator: statedTitle(info.Author),
      publishedAt: publicationDate(info.CreationDate),
      blocks,
      warnings: [
        ...(empty.length > 0 ? [`There is no text on ${pageList(empty)}, which may be blank or a scan. ${ocr}`] : []),
        ...(damaged.length > 0 ? [`Left out ${pageList(damaged)} as corrupt. Get a fresh copy of the file.`] : []),
      ],
    }
  } finally {
    await pdf.loadingTask.destroy()
  }
}
