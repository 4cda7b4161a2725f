import type { Box } from './geometry.ts'
import type { Glyph, Shape } from './marks.ts'
import { linesAlong, middleOf } from './rules.ts'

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
    const lines =
      angle % 90 === 0
        ? linesAlong(
            shapes.filter(({ kind }) => kind !== 'frame'),
            angle,
          )
        : []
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
