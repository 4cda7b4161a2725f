// Draws a page of a PDF file or a picture, and finds on it what is cited.
import type { ApiOriginalPage } from '@scholar-swarm/sdk/api'
import type { Picture } from '../ocr/grey.ts'
import { pictureOfPage, picturePages, withPictures } from '../ocr/picture.ts'
import type { Written } from '../ocr/scan.ts'
import { printReader } from '../pdf/page.ts'
import { findCells, type WantedCells } from './cells.ts'
import { boxesAround, type Letter, type Size, scannedLetters, turned, typedLetters } from './letters.ts'
import { findWords, type WantedWords } from './words.ts'

export type MarkJob = {
  type: 'mark'
  of: 'pdf' | 'picture'
  bytes: Uint8Array
  page: number
  wanted: WantedWords | WantedCells
  /** What OCR has read, by page. */
  written: ReadonlyMap<number, Written>
}

/** `scan` is a page that OCR must read first. */
export type Marked = { scan: number } | { pages: ApiOriginalPage[]; pageCount: number }

/** Without `letters`, it is a scan. */
type Sheet = Size & { number: number; letters?: Letter[]; skew?: number; draw(scale: number): Promise<Picture> }
type Book = { pageCount: number; sheet(number: number): Promise<Sheet> }

/** A letter-sized page gets 200 dots to the inch. */
const shownPixels = 3_700_000
/** Less of a quote than this may be a chance likeness, and no mark is better than a wrong one. */
const leastShare = 0.6

async function shown(sheet: Sheet, marked: ReadonlySet<Letter>): Promise<ApiOriginalPage> {
  const { letters = [], skew = 0 } = sheet
  const boxes = boxesAround(marked, letters)
  const { quarters = 0 } = boxes[0] ?? letters[letters.length >> 1] ?? {}
  const { width, height } = turned(sheet, quarters)
  const scale = Math.sqrt(shownPixels / (width * height))
  const picture = await sheet.draw(scale)
  const canvas = (await import('@napi-rs/canvas')).createCanvas(Math.ceil(width * scale), Math.ceil(height * scale))
  const context = canvas.getContext('2d')
  context.fillStyle = 'white'
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.translate(canvas.width / 2, canvas.height / 2)
  context.rotate((quarters * Math.PI) / 2 + skew)
  context.scale(scale, scale)
  context.imageSmoothingQuality = 'high'
  context.drawImage(picture, -sheet.width / 2, -sheet.height / 2, sheet.width, sheet.height)
  return {
    page: sheet.number,
    width: canvas.width,
    height: canvas.height,
    jpeg: (await canvas.encode('jpeg', 85)).toString('base64'),
    marks: boxes
      .filter((box) => box.quarters === quarters)
      .map(({ left, top, right, bottom }) => ({
        left: left / width,
        top: top / height,
        right: right / width,
        bottom: bottom / height,
      })),
  }
}

async function mark({ page, wanted, written }: MarkJob, { pageCount, sheet }: Book): Promise<Marked> {
  async function read(number: number): Promise<Sheet> {
    const [found, scanned] = [await sheet(number), written.get(number)]
    return scanned ? { ...found, letters: scannedLetters(scanned, found), skew: scanned.skew } : found
  }
  const first = await read(page)
  if (!first.letters) return { scan: page }
  if ('rows' in wanted) return { pages: [await shown(first, findCells(wanted, first.letters))], pageCount }

  let sheets = [first]
  let found = findWords(wanted, first.letters)
  // A sentence belongs to the page on which it starts, and may end on the next.
  if (found.share < 1 && page < pageCount) {
    const next = await read(page + 1)
    if (!next.letters) return { scan: page + 1 }
    const onBoth = findWords(wanted, [...first.letters, ...next.letters])
    if (onBoth.share > found.share && onBoth.share >= leastShare) {
      found = onBoth
      sheets = [first, next].filter(({ letters = [] }) => letters.some((letter) => onBoth.marked.has(letter)))
    }
  }
  const marked = found.share >= leastShare ? found.marked : new Set<Letter>()
  return { pages: await Promise.all(sheets.map((each) => shown(each, marked))), pageCount }
}

export async function markPages(job: MarkJob): Promise<Marked> {
  if (job.of === 'picture') {
    const pages = await picturePages(job.bytes)
    return mark(job, {
      pageCount: pages.length,
      async sheet(number) {
        const picture = await pages[number - 1]?.()
        if (!picture) throw new Error(`it has no page ${number}`)
        return { number, width: picture.width, height: picture.height, draw: async () => picture }
      },
    })
  }
  return withPictures(job.bytes, async (pdf) => {
    const readPrint = await printReader(pdf, true)
    return mark(job, {
      pageCount: pdf.numPages,
      async sheet(number) {
        const { glyphs, drawing, mayBeScan } = await readPrint(number)
        const size = { width: drawing.page.right, height: drawing.page.bottom }
        const letters = mayBeScan ? undefined : typedLetters(glyphs, size)
        return { number, ...size, letters, draw: (scale) => pictureOfPage(pdf, number, scale) }
      },
    })
  })
}
