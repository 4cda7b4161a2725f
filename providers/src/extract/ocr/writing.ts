// Whether a picture has lines of writing in it. This takes a small part of the time that OCR does, and needs no download.
import { evenlyLit, type Grey, greyOf, type Picture } from './grey.ts'

/** `letterHeight` is in the picture's own pixels. */
export type Writing = { letters: number; letterHeight: number; isSideways: boolean; isInverted: boolean }

/** A patch of ink. `right` and `bottom` are past its last pixels. */
type Blot = { left: number; top: number; right: number; bottom: number }

/** Enough to tell the letters of small print on a whole page apart. */
const samplePixels = 1_600_000
const [inkBelow, paperAbove] = [175, 225]
/** A logo or a street sign has fewer letters. */
const fewestLetters = 24
const shortestRow = 4

function blotsOf({ width, height, pixels }: Grey): Blot[] {
  const isInk = pixels.map((value) => (value < inkBelow ? 1 : 0))
  const blots: Blot[] = []
  const open: number[] = []
  const visit = (at: number) => {
    if (!isInk[at]) return
    isInk[at] = 0
    open.push(at)
  }
  for (let start = isInk.indexOf(1); start >= 0; start = isInk.indexOf(1, start)) {
    const blot = { left: width, top: height, right: 0, bottom: 0 }
    visit(start)
    for (let at = open.pop(); at !== undefined; at = open.pop()) {
      const x = at % width
      const y = (at - x) / width
      blot.left = Math.min(blot.left, x)
      blot.right = Math.max(blot.right, x + 1)
      blot.top = Math.min(blot.top, y)
      blot.bottom = Math.max(blot.bottom, y + 1)
      if (x > 0) visit(at - 1)
      if (x < width - 1) visit(at + 1)
      if (y > 0) visit(at - width)
      if (y < height - 1) visit(at + width)
    }
    blots.push(blot)
  }
  return blots
}

const heightOf = ({ top, bottom }: Blot) => bottom - top
const turned = ({ left, top, right, bottom }: Blot): Blot => ({ left: top, top: left, right: bottom, bottom: right })

/** Blots of about one height that follow one another closely, from left to right. */
function rowsOf(blots: readonly Blot[]): Blot[][] {
  const letters = blots.filter(
    (blot) => heightOf(blot) >= 4 && heightOf(blot) <= 120 && blot.right - blot.left < heightOf(blot) * 8,
  )
  const rows: Blot[][] = []
  const endingAt = new Map<number, Blot[]>()
  for (const letter of letters.sort((a, b) => a.left - b.left)) {
    const [height, middle] = [heightOf(letter), (letter.top + letter.bottom) >> 1]
    const follows = (last?: Blot) => {
      const taller = Math.max(height, last ? heightOf(last) : 0)
      const isInLine =
        last && Math.min(Math.abs(last.bottom - letter.bottom), Math.abs(last.top - letter.top)) <= taller * 0.2
      return (
        isInLine &&
        Math.min(height, heightOf(last)) * 2 >= taller &&
        letter.left - last.right < taller * 0.8 &&
        letter.left >= last.right - 2
      )
    }
    let row: Blot[] | undefined
    for (let y = middle - (height >> 1); !row && y <= middle + (height >> 1); y++) {
      if (!follows(endingAt.get(y)?.at(-1))) continue
      row = endingAt.get(y)
      endingAt.delete(y)
    }
    if (row) row.push(letter)
    else {
      row = [letter]
      rows.push(row)
    }
    endingAt.set(middle, row)
  }
  return rows.filter((row) => row.length >= shortestRow)
}

/** Leaves, gravel and waves fall into rows too, but have no blank paper above and below them. */
function isOnPaper(row: readonly Blot[], at: (x: number, y: number) => number): boolean {
  let [blank, all] = [0, 0]
  for (const blot of row) {
    const off = 1 + Math.round(heightOf(blot) * 0.15)
    for (let x = blot.left; x < blot.right; x++, all += 2)
      blank += Number(at(x, blot.top - 1 - off) > paperAbove) + Number(at(x, blot.bottom + off) > paperAbove)
  }
  return blank > all * 0.85
}

/** Windows, tiles and fence posts are all alike, and letters are not. */
function isVaried(letters: readonly Blot[]): boolean {
  const shapes = Map.groupBy(letters, (blot) => Math.round(((blot.right - blot.left) / heightOf(blot)) * 5))
  return [...shapes.values()].every((alike) => alike.length < letters.length * 0.85)
}

function lettersIn(grey: Grey, isInverted: boolean) {
  const { width, pixels } = grey
  const blots = blotsOf(grey).filter((blot) => Math.max(heightOf(blot), blot.right - blot.left) >= 4)
  const level = rowsOf(blots).filter((row) => isOnPaper(row, (x, y) => pixels[y * width + x] ?? 255))
  const upright = rowsOf(blots.map(turned)).filter((row) => isOnPaper(row, (y, x) => pixels[y * width + x] ?? 255))
  const isSideways = upright.flat().length > level.flat().length
  const letters = (isSideways ? upright : level).flat()
  // Among thousands of specks, some rows come about by chance.
  const isWriting = letters.length >= Math.max(fewestLetters, blots.length * 0.06) && isVaried(letters)
  return { letters: isWriting ? letters : [], isSideways, isInverted }
}

export async function findWriting(picture: Picture): Promise<Writing | undefined> {
  const scale = Math.min(1, Math.sqrt(samplePixels / (picture.width * picture.height)))
  const grey = await greyOf(picture, scale)
  let dark = 0
  for (let at = 0; at < grey.pixels.length; at += 16) dark += Number((grey.pixels[at] ?? 0) < 100)
  // A dark picture may be light type on a screen or a slide, or else a small page on a dark desk.
  const ways = dark * 32 > grey.pixels.length ? [false, true] : [false]
  const [best] = ways
    .map((way) => lettersIn(evenlyLit(grey, 32, way), way))
    .sort((a, b) => b.letters.length - a.letters.length)
  if (!best?.letters.length) return undefined
  const heights = best.letters.map(heightOf).sort((a, b) => a - b)
  return {
    letters: heights.length,
    letterHeight: (heights[heights.length >> 1] ?? 0) / scale,
    isSideways: best.isSideways,
    isInverted: best.isInverted,
  }
}
