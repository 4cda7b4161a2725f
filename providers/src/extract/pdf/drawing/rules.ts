import { type Box, boxOf } from './geometry.ts'
import type { Shape } from './marks.ts'

/** In points. */
const thickest = 3

export const middleOf = ({ top, bottom }: Box) => (top + bottom) / 2

function sidesOf({ left, top, right, bottom }: Box): Box[] {
  return [
    { left, top, right, bottom: top },
    { left, top: bottom, right, bottom },
    { left, top, right: left, bottom },
    { left: right, top, right, bottom },
  ]
}

/** The thin lines that run in one direction, measured along it. Dashes, and pieces that touch, make one line. */
export function linesAlong(shapes: readonly Shape[], angle: number): Box[] {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]
  const pieces = shapes
    .flatMap((shape): Box | Box[] =>
      shape.kind === 'frame' ? sidesOf(shape) : shape.kind === 'stroke' || shape.kind === 'picture' ? [] : shape,
    )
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
