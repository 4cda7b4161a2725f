import pLimit from 'p-limit'
import { doiIn } from '../citation.ts'
import { statedTitle } from '../clean.ts'
import type { Parsed } from '../content.ts'
import { publicationDate } from '../dates.ts'
import { pageList } from '../describe.ts'
import { UnreadableError } from '../errors.ts'
import { layOut } from './layout.ts'
import { type Pdf, withPdf } from './open.ts'
import { forText, type Page, pageReader } from './page.ts'
import { paperOf, type Stated } from './paper.ts'
import type { Run } from './run.ts'

const maxPages = 5000
/** Pages are unpacked on other threads, so one is laid out while the next ones wait for theirs. */
const pagesAtOnce = 4

type Xmp = { get(name: string): unknown } | null
type Info = {
  Subject?: unknown
  Title?: unknown
  Author?: unknown
  CreationDate?: unknown
  IsAcroFormPresent?: unknown
  IsXFAPresent?: unknown
}

/** What OCR has read, by page. */
export type Recognised = ReadonlyMap<number, { runs: Run[] }>

function statedIn(info: Info, xmp: Xmp): Stated {
  const texts = (...values: unknown[]) => values.flat().filter((value) => typeof value === 'string')
  const [creators, named] = [texts(xmp?.get('dc:creator')), texts(info.Author)]
  // One entry may hold the whole list. "Curie, Marie" is one name, and "Marie Curie, Paul Langevin" two.
  const split = (list: string) =>
    list.split(list.includes(';') || !/\S \S+,.*\S \S/.test(list) ? /;| and / : /,? and |,/)
  return {
    authors: creators.length > 1 ? creators : (named[0] ? named : creators).flatMap(split),
    doi: texts(xmp?.get('prism:doi'), xmp?.get('dc:identifier'), xmp?.get('pdfx:doi'), info.Subject).find(doiIn),
    date: texts(xmp?.get('prism:publicationdate'), xmp?.get('prism:coverdate'))[0],
  }
}

async function parse(pdf: Pdf, recognised?: Recognised): Promise<Parsed> {
  if (pdf.numPages > maxPages)
    throw new UnreadableError(`It has more than the limit of ${maxPages} pages.`, 'Split it into parts.')
  const { info, metadata }: { info: Info; metadata: Xmp } = await pdf.getMetadata()
  const readPage = await pageReader(pdf, info.IsAcroFormPresent === true)
  const pages = await pLimit(pagesAtOnce).map(
    Array.from({ length: pdf.numPages }, (_, index) => index + 1),
    async (number): Promise<Page | undefined> => {
      const runs = recognised?.get(number)?.runs
      return runs ? { directions: [runs], isRecognised: true } : readPage(number).catch(() => undefined)
    },
  )
  if (pages.every((page) => !page)) throw new Error('no page can be read')

  const numbersOf = (test: (page?: Page) => unknown) => pages.flatMap((page, index) => (test(page) ? index + 1 : []))
  const pictured = numbersOf((page) => page?.hasFigure && !page.mayBeScan)
  const [damaged, struck, hidden] = [
    numbersOf((page) => !page),
    numbersOf((page) => page?.hasStruck),
    numbersOf((page) => page?.hasHidden),
  ]
  const { blocks, title, cover } = layOut(pages.map((page) => page?.directions ?? []))
  const { publishedAt, ...citation } = paperOf(cover, statedIn(info, metadata))
  const attachments: ReadonlyMap<string, { filename: string }> | null = await pdf.getAttachments().catch(() => null)
  const attached = [...(attachments?.values() ?? [])].slice(0, 10).map(({ filename }) => filename)
  const madeAt = publicationDate(info.CreationDate)
  return {
    title: statedTitle(info.Title) ?? title,
    creator: statedTitle(info.Author),
    publishedAt: publishedAt ?? madeAt,
    ...citation,
    blocks,
    scans: numbersOf((page) => page?.mayBeScan),
    ocrPages: numbersOf((page) => page?.isRecognised),
    warnings: [
      ...(info.IsXFAPresent && !info.IsAcroFormPresent
        ? ['Left out its XFA form. Print it to a new PDF from Adobe Reader.']
        : []),
      ...(attached.length > 0
        ? [`Left out the files attached to it (${attached.join(', ')}). Save them as files of their own.`]
        : []),
      ...(damaged.length > 0 ? [`Left out ${pageList(damaged)} as corrupt. Get a fresh copy of the file.`] : []),
      ...(pictured.length > 0
        ? [
            `Any text in the pictures on ${pageList(pictured)} was not read. Save a picture of text as a file of its own to read it.`,
          ]
        : []),
      ...(struck.length > 0 ? [`Left out struck-out text on ${pageList(struck)}.`] : []),
      ...(hidden.length > 0 ? [`Left out hidden text on ${pageList(hidden)}.`] : []),
    ],
  }
}

export function parsePdf(bytes: Uint8Array, recognised?: Recognised): Promise<Parsed> {
  return withPdf(bytes, forText, (pdf) => parse(pdf, recognised))
}
