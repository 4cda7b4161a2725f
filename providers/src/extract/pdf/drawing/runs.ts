import type { Run } from '../run.ts'
import { inReadingOrder, rightToLeft } from './direction.ts'
import type { Glyph } from './marks.ts'

/** In multiples of the font size. */
const gaps = { none: 0.03, space: 0.102, run: 0.6, back: -0.2, cell: 0.95, shift: 0.15 }

/** The glyphs in stretches that keep to one baseline and have no wide gap, whichever way they are drawn. */
export function stretchesOf(glyphs: readonly Glyph[]): Glyph[][] {
  const stretches: Glyph[][] = []
  let [left, right] = [0, 0]
  for (const [at, glyph] of glyphs.entries()) {
    const before = glyphs[at - 1]
    const isNear =
      before &&
      Math.abs(glyph.y - before.y) < glyph.size * 0.6 &&
      Math.max(glyph.left - right, left - glyph.right) < glyph.size * gaps.cell
    if (isNear) stretches.at(-1)?.push(glyph)
    else stretches.push([glyph])
    left = isNear ? Math.min(left, glyph.left) : glyph.left
    right = isNear ? Math.max(right, glyph.right) : glyph.right
  }
  return stretches
}

function leftToRightRuns(glyphs: readonly Glyph[]): Run[] {
  const runs: Run[] = []
  let run: Run | undefined
  let name = ''
  for (const { text, left, right, y, size, font, isSpaced, isEntry } of glyphs) {
    if (run && text >= '\u0300' && /^\p{Mn}+$/u.test(text)) {
      run.text += text
      continue
    }
    if (text >= '\u200B' && /^\p{Cf}+$/u.test(text) && !/[\u200C\u200D]/.test(text)) continue
    const gap = run ? (left - run.right) / size : Infinity
    const isParted = gap > gaps.space || (isSpaced && (gap > gaps.none || gap < gaps.back))
    const isAlike =
      run && font.name === name && Math.abs(size - run.size) < 0.01 && Math.abs(y - run.y) < size * gaps.shift
    if (run && isAlike && gap >= gaps.back && gap <= gaps.run) {
      run.text += isParted ? ` ${text}` : text
      run.right = right
    } else {
      if (isSpaced && isParted) runs.push({ text: ' ', left, right: left, y, size })
      run = { text, left, right, y, size, font: font.id, isBold: font.isBold }
      name = font.name
      runs.push(run)
    }
    if (isEntry) run.isEntry = true
  }
  return runs
}

/** Gathers glyphs of one direction into runs of one font, in the order in which they are drawn. */
export function runsOf(glyphs: readonly Glyph[]): Run[] {
  const turns = ({ text }: Glyph) => text >= '\u0590' && rightToLeft.test(text)
  if (!glyphs.some(turns)) return leftToRightRuns(glyphs)
  return stretchesOf(glyphs).flatMap((stretch) => {
    const main = stretch.find(turns)
    if (!main) return leftToRightRuns(stretch)
    const left = stretch.reduce((least, glyph) => Math.min(least, glyph.left), Infinity)
    const right = stretch.reduce((most, glyph) => Math.max(most, glyph.right), -Infinity)
    return { text: inReadingOrder(stretch), left, right, y: main.y, size: main.size, font: main.font.id }
  })
}
