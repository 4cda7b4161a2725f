import pLimit from 'p-limit'
import { statedTitle } from '../clean.ts'
import type { Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { UnreadableError } from '../errors.ts'
import { layOut } from './layout.ts'
import { type Pdf, withPdf } from './open.ts'
import { forText, type Page, pageReader } from './page.ts'

const maxPages = 5000
/** Pages are unpacked on other threads, so one is laid out while the next ones wait for theirs. */
const pagesAtOnce = 4

type Info = { Title?: unknown; Author?: unknown; CreationDate?: unknown; IsAcroFormPresent?: unknown }

function pageList(numbers: readonly number[]): string {
  const more = numbers.length > 10 ? ` and ${numbers.length - 10} more` : ''
  return `${numbers.length > 1 ? 'pages' : 'page'} ${numbers.slice(0, 10).join(', ')}${more}`
}

async function parse(pdf: Pdf): Promise<Parsed> {
  if (pdf.numPages > maxPages)
    throw new UnreadableError(`It has more than the limit of ${maxPages} pages.`, 'Split it into parts.')
  const info: Info = (await pdf.getMetadata()).info
  const readPage = await pageReader(pdf, info.IsAcroFormPresent === true)
  const pages = await pLimit(pagesAtOnce).map(
    Array.from({ length: pdf.numPages }, (_, index) => index + 1),
    (number) => readPage(number).catch(() => undefined),
  )
  if (pages.every((page) => !page)) throw new Error('no page can be read')
  const isEmpty = (page?: Page) => page?.directions.flat().length === 0
  const ocr = 'Add a text layer with an OCR tool, such as OCRmyPDF.'
  if (pages.every((page) => !page || isEmpty(page)))
    throw new UnreadableError('It has no text: it is probably a scan.', ocr)

  const warn = (test: (page?: Page) => unknown, say: (where: string) => string) => {
    const numbers = pages.flatMap((page, index) => (test(page) ? index + 1 : []))
    return numbers.length > 0 ? [say(pageList(numbers))] : []
  }
  const { blocks, title } = layOut(pages.map((page) => page?.directions ?? []))
  return {
    title: statedTitle(info.Title) ?? title,
    creator: statedTitle(info.Author),
    publishedAt: publicationDate(info.CreationDate),
    blocks,
    warnings: [
      ...warn(isEmpty, (where) => `There is no text on ${where}, which may be blank or a scan. ${ocr}`),
      ...warn(
        (page) => !page,
        (where) => `Left out ${where} as corrupt. Get a fresh copy of the file.`,
      ),
      ...warn(
        (page) => page?.hasStruck,
        (where) => `Left out struck-out text on ${where}.`,
      ),
      ...warn(
        (page) => page?.hasHidden,
        (where) => `Left out hidden text on ${where}.`,
      ),
    ],
  }
}

export function parsePdf(bytes: Uint8Array): Promise<Parsed> {
  return withPdf(bytes, forText, parse)
}
