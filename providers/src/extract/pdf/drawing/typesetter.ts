import { type Box, holds, identity, type Matrix, multiply } from './geometry.ts'
import type { Font, Glyph } from './marks.ts'

/** What PDF.js says of a font. */
export type Face = Font & {
  matrix: Matrix
  isVertical: boolean /** Of a font that is drawn by the file. */
  height?: number
}

/** A glyph as PDF.js gives it. A number among them moves the pen back, in thousandths of the size. */
export type Shown = { unicode: string; width: number; isSpace: boolean; vmetric?: number[] } | number

export type TextState = {
  face?: Face
  fontSize: number
  charSpacing: number
  wordSpacing: number
  stretch: number
  rise: number
  leading: number
}

type Ink = Pick<Glyph, 'order' | 'colour' | 'unseen'> & { matrix: Matrix; clip: Box }

/** Follows the pen through a page's text, and places each glyph. */
export class Typesetter {
  readonly glyphs: Glyph[] = []
  readonly #page: Box
  #line = identity
  /** How far the pen has moved along the line. */
  #advance = 0
  #isSpaced = false

  constructor(page: Box) {
    this.#page = page
  }

  startLine(matrix: Matrix): void {
    this.#line = matrix
    this.#advance = 0
  }

  moveLine(x: number, y: number): void {
    this.startLine(multiply(this.#line, [1, 0, 0, 1, x, y]))
  }

  show(shown: readonly Shown[], state: TextState, ink: Ink): void {
    const { face, fontSize, stretch, rise } = state
    if (!face) return
    const m = multiply(ink.matrix, this.#line)
    // A vertical font runs down the page. `step` is one unit of the pen's way, on the page.
    const [stepX, stepY] = face.isVertical ? [-m[2], -m[3]] : [m[0] * stretch, m[1] * stretch]
    const unit = Math.hypot(stepX, stepY) * Math.sign(fontSize)
    if (!unit) return
    const [cos, sin] = [stepX / unit, stepY / unit]
    const turn = Math.round((Math.atan2(sin, cos) * 180) / Math.PI)
    const angle = (turn + 360) % 360
    const size = Math.hypot(m[2], m[3]) * Math.abs(fontSize) * (Math.abs(fontSize) <= 1 ? (face.height ?? 1) : 1)
    const lift = face.isVertical ? 0 : size * 0.3
    for (const each of shown) {
      if (typeof each === 'number') {
        this.#advance += ((face.isVertical ? each : -each) * fontSize) / 1000
        continue
      }
      const start = this.#advance
      const width = (face.isVertical ? -(each.vmetric?.[0] ?? -1000) : each.width) * face.matrix[0] * fontSize
      this.#advance += width + state.charSpacing + (each.isSpace ? state.wordSpacing : 0)
      if (!each.unicode.trim()) {
        this.#isSpaced ||= each.unicode !== ''
        continue
      }
      const x = m[4] + m[2] * rise + stepX * start
      const y = m[5] + m[3] * rise + stepY * start
      const middleX = x + (stepX * width) / 2 + sin * lift
      const middleY = y + (stepY * width) / 2 - cos * lift
      if (!holds(this.#page, middleX, middleY)) continue
      const left = x * cos + y * sin
      this.glyphs.push({
        text: each.unicode,
        left,
        right: left + width * unit,
        y: y * cos - x * sin,
        size,
        angle,
        middleX,
        middleY,
        font: face,
        isSpaced: this.#isSpaced,
        order: ink.order,
        colour: ink.colour,
        unseen: ink.unseen ?? (holds(ink.clip, middleX, middleY) ? undefined : 'clipped'),
      })
      this.#isSpaced = false
    }
  }
}
