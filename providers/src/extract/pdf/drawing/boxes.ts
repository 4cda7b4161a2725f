// Boxes to tick, as a page draws them: with a symbol font, or with lines.
import { areaOf, type Box, byHeight, holds } from './geometry.ts'
import { type Drawing, type Glyph, isSameColour, type Shape, white } from './marks.ts'

export const [unticked, ticked] = ['☐', '☑']

export const isBox = ({ text }: Pick<Glyph, 'text'>) => text === unticked || text === ticked

/** A glyph that stands in a box and is no part of the page's own text. */
export function glyphIn(box: Box, text: string, size: number): Glyph {
  const middleY = (box.top + box.bottom) / 2
  const place = {
    left: box.left,
    right: box.right,
    y: middleY + size * 0.35,
    middleX: (box.left + box.right) / 2,
    middleY,
  }
  return { text, ...place, size, angle: 0, font: { id: '', name: '' }, isSpaced: true, order: Infinity }
}

/** In points. */
const sides = { least: 5, most: 22 }
/** A page with more small squares is a chart or a grid. */
const maxSquares = 1000

function isSquare({ left, top, right, bottom }: Box): boolean {
  const [width, height] = [right - left, bottom - top]
  return width > sides.least && width < sides.most && Math.abs(width - height) < width * 0.2
}

function isInside(inner: Box, outer: Box): boolean {
  const reach = (outer.right - outer.left) * 0.5
  return (
    holds(outer, (inner.left + inner.right) / 2, (inner.top + inner.bottom) / 2) &&
    Math.max(outer.left - inner.left, inner.right - outer.right, outer.top - inner.top, inner.bottom - outer.bottom) <
      reach
  )
}

/** What a small square is, going by what else is drawn in it. One that is only coloured is a chart's key or a bullet. */
function stateOf(square: Shape, inside: readonly Shape[], written: readonly Glyph[]): string | undefined {
  if (written.some(({ text }) => !/^[xX×✓✔✕✖✗✘√●•■]$/u.test(text))) return undefined
  const isWhole = (shape: Shape) => isSquare(shape) && areaOf(shape) > areaOf(square) * 0.7
  const isOutline = ({ kind }: Shape) => kind === 'frame' || kind === 'stroke'
  const isFilled = inside.some((shape) => isWhole(shape) && !isOutline(shape) && !isSameColour(shape.colour, white))
  // The two strokes of a cross may each reach from corner to corner.
  const diagonals = inside.filter((shape) => isWhole(shape) && shape.kind === 'stroke')
  const marks = inside.filter((shape) => !isWhole(shape) && shape.kind !== 'rule' && shape.kind !== 'picture')
  if (marks.length > 3) return undefined
  const isOutlined = inside.some((shape) => isWhole(shape) && isOutline(shape))
  if (isOutlined && written.length > 0) return ticked
  if (marks.some((mark) => (isOutlined && !isSameColour(mark.colour, white)) || (isFilled && mark.kind === 'stroke')))
    return ticked
  if (!isOutlined || isFilled) return undefined
  return diagonals.length > 1 ? ticked : unticked
}

/** The boxes that are drawn just before some words, and the letters that tick them. */
export function drawnBoxes({ page, shapes, glyphs }: Drawing): { boxes: Glyph[]; ticks: Set<Glyph> } {
  const squares = shapes.filter((shape) => shape.kind !== 'picture' && isSquare(shape))
  const [boxes, ticks] = [[] as Glyph[], new Set<Glyph>()]
  if (squares.length === 0 || squares.length > maxSquares) return { boxes, ticks }
  const shapesAt = byHeight(
    shapes.map((shape) => ({ ...shape, top: shape.top - sides.most, bottom: shape.bottom + sides.most, shape })),
    page,
  )
  for (const square of squares.sort((a, b) => areaOf(b) - areaOf(a))) {
    const [side, middleY] = [square.right - square.left, (square.top + square.bottom) / 2]
    if (boxes.some((box) => holds(square, box.middleX, box.middleY))) continue
    const inside = shapesAt(middleY).flatMap(({ shape }) => (isInside(shape, square) ? shape : []))
    if (!inside.some(({ kind }) => kind === 'frame' || kind === 'stroke')) continue
    const beside = glyphs.filter((glyph) => glyph.angle === 0 && Math.abs(glyph.middleY - middleY) < side * 0.6)
    const label = beside.find(({ left }) => left > square.right - 1 && left < square.right + side * 2.5)
    // A smaller one is a hollow bullet.
    if (!label || side < label.size * 0.6 || side > label.size * 2) continue
    const written = beside.filter((glyph) => holds(square, glyph.middleX, glyph.middleY))
    const state = stateOf(square, inside, written)
    if (!state) continue
    boxes.push(glyphIn(square, state, label.size))
    for (const glyph of written) ticks.add(glyph)
  }
  return { boxes, ticks }
}

/** Gives all boxes one spelling, and a space to either side. The words after one follow it at once, however far they stand. */
export function spellBoxes(glyphs: readonly Glyph[]): void {
  for (const [at, glyph] of glyphs.entries()) {
    if (glyph.text < '☐' || !/^[☐☑☒🗹🗷🗵⌧]$/u.test(glyph.text)) continue
    const [before, next] = [glyphs[at - 1], glyphs[at + 1]]
    const gapTo = (other?: Glyph) =>
      other && Math.abs(other.y - glyph.y) < glyph.size * 0.6
        ? Math.max(other.left - glyph.right, glyph.left - other.right) / glyph.size
        : Infinity
    glyph.text = glyph.text === unticked ? unticked : ticked
    if (next && gapTo(next) < 2.5 && gapTo(next) <= gapTo(before)) {
      Object.assign(glyph, { right: next.left - next.size * 0.25, y: next.y, size: next.size, font: next.font })
    } else glyph.right -= glyph.size * 0.15
    if (gapTo(before) < 0.15) glyph.left += glyph.size * 0.15
  }
}
