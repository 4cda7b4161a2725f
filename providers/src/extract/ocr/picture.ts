import { UnreadableError } from '../errors.ts'
import { type Pdf, withPdf } from '../pdf/open.ts'
import type { Picture } from './grey.ts'

/** Each takes four bytes of a parser's memory, more than once. */
const maxPixels = 110_000_000
/** A PDF's page is drawn at 300 dots to the inch, unless that would take more pixels. */
const pagePixels = 16_000_000

function checkSize(width: number, height: number): void {
  if (width * height > maxPixels)
    throw new UnreadableError(
      `It has more than the limit of ${maxPixels / 1e6} million pixels.`,
      'Save it at a smaller size.',
    )
}

const isTiff = (bytes: Uint8Array) => bytes[0] === bytes[1] && (bytes[0] === 0x49 || bytes[0] === 0x4d)

async function tiffPages(bytes: Uint8Array) {
  const { default: tiff } = await import('utif2')
  const buffer = new Uint8Array(bytes).buffer
  const numberIn = (tag: unknown) => (Array.isArray(tag) ? Number(tag[0]) : 0)
  // The lowest bit of this tag marks a thumbnail.
  const pages = tiff.decode(buffer).filter((page) => page.t256 && !(numberIn(page.t254) & 1))
  return pages.map((page) => async (): Promise<Picture> => {
    checkSize(numberIn(page.t256), numberIn(page.t257))
    tiff.decodeImage(buffer, page)
    const { createCanvas, ImageData } = await import('@napi-rs/canvas')
    const canvas = createCanvas(page.width, page.height)
    canvas
      .getContext('2d')
      .putImageData(new ImageData(new Uint8ClampedArray(tiff.toRGBA8(page).buffer), page.width, page.height), 0, 0)
    // A fax has half as many dots down as across.
    const stretch = numberIn(page.t282) / numberIn(page.t283)
    if (!(stretch > 1.5 && stretch < 2.5)) return canvas
    const stretched = createCanvas(page.width, Math.round(page.height * stretch))
    stretched.getContext('2d').drawImage(canvas, 0, 0, stretched.width, stretched.height)
    return stretched
  })
}

/** A picture's pages, each decoded when it is asked for. Only a TIFF file has several. */
export async function picturePages(bytes: Uint8Array): Promise<(() => Promise<Picture>)[]> {
  if (isTiff(bytes)) return tiffPages(bytes)
  const { imageSize } = await import('image-size')
  const { width, height, type = '' } = imageSize(bytes)
  if (/^(?:hei|hev|mif|msf)/.test(type))
    throw new UnreadableError('It is a picture in HEIC format.', 'Save it as JPEG.')
  checkSize(width, height)
  return [async () => (await import('@napi-rs/canvas')).loadImage(bytes)]
}

/** Opens a PDF file whose pages are to be drawn. */
export const withPictures = <Result>(bytes: Uint8Array, use: (pdf: Pdf) => Promise<Result>) =>
  withPdf(bytes, { maxImageSize: maxPixels, fontExtraProperties: true }, use)

export async function pictureOfPage(pdf: Pdf, number: number, scale: number): Promise<Picture> {
  const { renderPageAsImage } = await import('unpdf')
  const canvasImport = () => import('@napi-rs/canvas')
  const options = { scale, canvasImport, format: 'jpeg', quality: 0.95, maxCanvasPixels: maxPixels * 2 } as const
  return (await canvasImport()).loadImage(await renderPageAsImage(pdf, number, options))
}

/** `typed` is how many of the letters on it the file has as text. */
export function drawPage(bytes: Uint8Array, number: number): Promise<{ picture: Picture; typed: number }> {
  return withPictures(bytes, async (pdf) => {
    const page = await pdf.getPage(number)
    const { items } = await page.getTextContent()
    const typed = items.reduce((sum, item) => sum + ('str' in item ? item.str.length : 0), 0)
    const { width, height } = page.getViewport({ scale: 1 })
    const scale = Math.min(300 / 72, Math.sqrt(pagePixels / (width * height)))
    return { picture: await pictureOfPage(pdf, number, scale), typed }
  })
}
