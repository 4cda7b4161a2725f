// A page's letters and where they stand, whether it was typed or scanned.
import type { Written } from '../ocr/scan.ts'
import { rightToLeft } from '../pdf/drawing/direction.ts'
import type { Box } from '../pdf/drawing/geometry.ts'
import type { Glyph } from '../pdf/drawing/marks.ts'
import { stretchesOf } from '../pdf/drawing/runs.ts'

/** Its box is measured on the page once that is turned clockwise by `quarters`, which sets the letter upright. */
export type Letter = Box & { text: string; quarters: number; opensWord: boolean }

export type Size = { width: number; height: number }

export const turned = ({ width, height }: Size, quarters: number): Size =>
  quarters % 2 ? { width: height, height: width } : { width, height }

const heightOf = ({ top, bottom }: Box) => bottom - top

export const isLevelWith = (a: Letter, b: Letter) =>
  a.quarters === b.quarters &&
  Math.abs(a.top + a.bottom - b.top - b.bottom) / 2 < Math.max(heightOf(a), heightOf(b)) * 0.45

const gapBetween = (a: Box, b: Box) => Math.max(a.left - b.right, b.left - a.right)

/** Right-to-left words are read from the right, and the numbers and Latin words among them from the left. */
function inReadingOrder(stretch: Glyph[]): Glyph[] {
  if (!stretch.some(({ text }) => rightToLeft.test(text))) return stretch
  const glyphs = stretch.toSorted((a, b) => b.left - a.left)
  const kinds = glyphs.map(({ text }) => (rightToLeft.test(text) ? 'R' : /[\p{L}\p{N}]/u.test(text) ? 'L' : ' '))
  for (const { 0: found, index } of kinds.join('').matchAll(/L(?:[^R]*L)?/g))
    glyphs.splice(index, found.length, ...glyphs.slice(index, index + found.length).reverse())
  return glyphs
}

export function typedLetters(glyphs: readonly Glyph[], page: Size): Letter[] {
  return stretchesOf(glyphs).flatMap((stretch) =>
    inReadingOrder(stretch).map(({ text, left, right, size, angle, middleX, middleY, isSpaced }, at, all) => {
      const quarters = (4 - Math.round(angle / 90)) % 4
      const [cos, sin] = [Math.cos((quarters * Math.PI) / 2), Math.sin((quarters * Math.PI) / 2)]
      const [across, down] = [middleX - page.width / 2, middleY - page.height / 2]
      const { width, height } = turned(page, quarters)
      const [x, y] = [width / 2 + across * cos - down * sin, height / 2 + across * sin + down * cos]
      const half = Math.abs(right - left) / 2
      const before = all[at - 1]
      // A note's mark is smaller than the number that it follows.
      const opensWord =
        !before ||
        isSpaced ||
        Math.max(left - before.right, before.left - right) > size * 0.15 ||
        Math.abs(before.size - size) > size * 0.15
      return { text, left: x - half, right: x + half, top: y - size / 2, bottom: y + size / 2, quarters, opensWord }
    }),
  )
}

/** OCR places only whole words, so their letters share them evenly. */
export function scannedLetters({ words, quarters }: Written, { width }: Size): Letter[] {
  return words.flatMap(({ text: word, left, top, right, bottom }) => {
    const letters = [...word]
    const step = (right - left) / letters.length
    return letters.map((text, at) => ({
      text,
      left: (left + step * at) * width,
      right: (left + step * (at + 1)) * width,
      top: top * width,
      bottom: bottom * width,
      quarters,
      opensWord: at === 0,
    }))
  })
}

/** One box for each stretch of a line that the letters cover, with the signs and brackets that touch it. */
export function boxesAround(marked: ReadonlySet<Letter>, all: readonly Letter[]): Letter[] {
  const isSign = (letter?: Letter) => letter !== undefined && !/[\p{L}\p{N}]/u.test(letter.text)
  const isJoined = (at: number) => all[at]?.opensWord === false
  const isMarked = (at: number) => marked.has(all[at] as Letter)
  const boxes: Letter[] = []
  for (const [at, letter] of all.entries()) {
    const touches = (isJoined(at) && isMarked(at - 1)) || (isJoined(at + 1) && isMarked(at + 1))
    if (!marked.has(letter) && !(isSign(letter) && touches)) continue
    const box = boxes.at(-1)
    if (box && isLevelWith(box, letter) && gapBetween(box, letter) < heightOf(box) * 1.5) {
      Object.assign(box, {
        left: Math.min(box.left, letter.left),
        right: Math.max(box.right, letter.right),
        top: Math.min(box.top, letter.top),
        bottom: Math.max(box.bottom, letter.bottom),
      })
    } else boxes.push({ ...letter })
  }
  return boxes
}
