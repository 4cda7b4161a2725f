import type { Parsed } from '../content.ts'
import type { Box } from '../pdf/drawing/geometry.ts'
import { layOut } from '../pdf/layout.ts'
import type { Recognised } from '../pdf/pdf.ts'
import type { Run } from '../pdf/run.ts'
import { evenlyLit, greyOf, type Picture } from './grey.ts'
import { drawPage, picturePages } from './picture.ts'
import { type Engine, recogniser, type TextLine } from './tesseract.ts'
import { confidenceOf, hasCells, hasColumns, runsIn, yieldOf } from './words.ts'
import { findWriting, type Writing } from './writing.ts'

export type { Engine }

/** Without an `engine`, a page is only looked at for writing. */
export type ScanJob = { type: 'scan'; of: 'pdf' | 'picture'; bytes: Uint8Array; page: number; engine?: Engine }

/**
 * Where a page's words stand once it is turned clockwise by `quarters` and then by `skew` radians. They are measured in
 * widths of the page as it was.
 */
export type Written = { quarters: number; skew: number; words: (Box & { text: string })[] }

/** `runs` is empty if the writing cannot be read. `draft` is the start of all that was made of it, to tell its language by. */
export type Scan = { hasWriting: boolean; runs: Run[]; draft: string; hasIllegible?: boolean; written?: Written }

/** In pixels. Tesseract reads best when small letters are about this high. */
const letterHeight = 22
const maxPixels = 20_000_000
/** Below this confidence a page is upside down, in another script, or no text at all. */
const surePage = 62
const fewestLetters = 16

const wordsOf = (blocks: TextLine[][]) => blocks.flat().flatMap(({ words }) => words)

/** Each word is as high as its line. `width` is the page's, in pixels. */
function placed(blocks: TextLine[][], width: number): Written['words'] {
  const inWidths = (pixels: number) => Number((pixels / width).toFixed(5))
  return blocks.flat().flatMap(({ words, baseline, rowAttributes: { rowHeight } }) =>
    words.map(({ text, bbox }) => ({
      text,
      left: inWidths(bbox.x0),
      right: inWidths(bbox.x1),
      top: inWidths((baseline.y0 + baseline.y1) / 2 - rowHeight * 0.8),
      bottom: inWidths((baseline.y0 + baseline.y1) / 2 + rowHeight * 0.2),
    })),
  )
}

async function recognise(picture: Picture, writing: Writing, engine: Engine) {
  const scale = Math.min(
    letterHeight / writing.letterHeight,
    4,
    Math.sqrt(maxPixels / (picture.width * picture.height)),
  )
  let best = { blocks: [] as TextLine[][], quarters: 0, skew: 0 }
  for (const quarters of writing.isSideways ? [1, 3, 0] : [0, 2]) {
    const { read, skew } = await recogniser(
      evenlyLit(await greyOf(picture, scale, quarters), letterHeight * 4, writing.isInverted),
      engine,
    )
    const blocks = read('blocks')
    const isSure = confidenceOf(wordsOf(blocks)) >= surePage
    const rows = blocks.length === 0 || (isSure && hasCells(blocks) && !hasColumns(blocks)) ? read('rows') : []
    const found = yieldOf(rows) > yieldOf(blocks) ? rows : blocks
    if (yieldOf(found) >= yieldOf(best.blocks)) best = { blocks: found, quarters, skew }
    if (isSure) break
  }
  const { blocks, ...turn } = best
  return { blocks, written: { ...turn, words: placed(blocks, picture.width * scale) } }
}

export async function scanPage({ of, bytes, page, engine }: ScanJob): Promise<Scan> {
  const { picture, typed } =
    of === 'pdf' ? await drawPage(bytes, page) : { picture: await (await picturePages(bytes))[page - 1]?.(), typed: 0 }
  const found = picture && (await findWriting(picture))
  // A slide's title on a photograph is text already.
  const writing = found && found.letters > typed * 1.5 ? found : undefined
  if (!picture || !writing || !engine) return { hasWriting: writing !== undefined, runs: [], draft: '' }
  const { blocks, written } = await recognise(picture, writing, engine)
  const words = wordsOf(blocks)
  const isLegible = yieldOf(blocks) >= fewestLetters && confidenceOf(words) >= surePage
  const draft = words
    .map(({ text }) => text)
    .join(' ')
    .slice(0, 3000)
  return {
    hasWriting: true,
    draft: confidenceOf(words) > 50 ? draft : '',
    ...(isLegible ? { ...runsIn(blocks), written } : { runs: [] }),
  }
}

/** A picture has only the text that was recognised on its pages. */
export async function parsePicture(bytes: Uint8Array, recognised?: Recognised): Promise<Parsed> {
  const numbers = (await picturePages(bytes)).map((_, index) => index + 1)
  if (!recognised) return { blocks: [], scans: numbers }
  const { title, blocks } = layOut(numbers.map((number) => [recognised.get(number)?.runs ?? []]))
  return { title, blocks, ocrPages: [...recognised.keys()] }
}
