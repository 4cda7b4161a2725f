import { type Box, boxOf } from './geometry.ts'
import type { Glyph, Shape } from './marks.ts'

/** In points. */
const thickest = 3

const middleOf = ({ top, bottom }: Box) => (top + bottom) / 2

/** The thin lines that run in one direction, measured along it. Dashes, and pieces that touch, make one line. */
function linesAlong(shapes: readonly Shape[], angle: number): Box[] {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]
  const pieces = shapes
    .filter(({ kind }) => kind === 'rule' || kind === 'block' || kind === 'fill')
    .map(
      (shape): Box =>
        angle ? boxOf([shape.left, shape.top, shape.right, shape.bottom], [cos, -sin, sin, cos, 0, 0]) : shape,
    )
    .filter(({ left, top, right, bottom }) => bottom - top <= thickest && right - left > (bottom - top) * 2)
    .sort((a, b) => Math.round(middleOf(a) * 2) - Math.round(middleOf(b) * 2) || a.left - b.left)
  const lines: Box[] = []
  for (const piece of pieces) {
    const last = lines.at(-1)
    const goesOn =
      last && Math.abs(middleOf(last) - middleOf(piece)) < 0.5 && piece.left >= last.left && piece.left < last.right + 3
    if (goesOn) last.right = Math.max(last.right, piece.right)
    else lines.push({ left: piece.left, top: piece.top, right: piece.right, bottom: piece.bottom })
  }
  return lines
}

function crosses(line: Box, glyph: Glyph): boolean {
  const [height, middle] = [(glyph.y - middleOf(line)) / glyph.size, (glyph.left + glyph.right) / 2]
  return (
    height > 0.14 &&
    height < 0.48 &&
    middle > line.left &&
    middle < line.right &&
    line.bottom - line.top < glyph.size * 0.25
  )
}

/**
 * The glyphs that a line is drawn through. Such a line starts and ends with its text, which a chart's grid or a table's
 * rule does not.
 */
export function struckGlyphs(glyphs: readonly Glyph[], shapes: readonly Shape[]): Set<Glyph> {
  const struck = new Set<Glyph>()
  for (const [angle, along] of Map.groupBy(glyphs, (glyph) => glyph.angle)) {
    const lines = angle % 90 === 0 ? linesAlong(shapes, angle) : []
    if (lines.length === 0) continue
    const baselines = [...Map.groupBy(along, ({ y }) => Math.round(y))]
    for (const line of lines) {
      const crossed = baselines.flatMap(([y, own]) =>
        y > line.top && y < line.bottom + 20 ? own.filter((glyph) => crosses(line, glyph)) : [],
      )
      const [first] = crossed
      if (!first || !crossed.some(({ text }) => /[\p{L}\d]/u.test(text))) continue
      const left = crossed.reduce((least, glyph) => Math.min(least, glyph.left), Infinity)
      const right = crossed.reduce((most, glyph) => Math.max(most, glyph.right), -Infinity)
      const overhang = Math.max(left - line.left, line.right - right)
      if (overhang < first.size * 0.9 && line.right - line.left > (right - left) * 0.7)
        for (const glyph of crossed) struck.add(glyph)
    }
  }
  return struck
}
