// Which of a page's glyphs a reader sees.
import { byHeight, holds } from './geometry.ts'
import { type Drawing, type Glyph, isSameColour, type Shape, white } from './marks.ts'

/** In points. Smaller type is a speck. */
const leastSize = 1.5

/** `isScanLayer` if most of them are the unseen words that a scanner's own OCR has laid over its picture. */
type Seen = { glyphs: Glyph[]; hasHidden: boolean; isScanLayer: boolean }

/** Whether a glyph is painted over, or has the colour of what it stands on. `shapes` are in the order of painting. */
function isLostIn(shapes: readonly Shape[], glyph: Glyph): boolean {
  const { middleX, middleY, size } = glyph
  for (let at = shapes.length - 1; at >= 0; at--) {
    const shape = shapes[at]
    if (!shape || !holds(shape, middleX, middleY)) continue
    const reach = size * 0.2
    const isSolid = shape.kind === 'block' || shape.kind === 'rule'
    const isWide =
      glyph.angle % 180 === 0
        ? shape.top < middleY - reach && shape.bottom > middleY + reach && shape.right - shape.left > reach * 2
        : shape.left < middleX - reach && shape.right > middleX + reach && shape.bottom - shape.top > reach * 2
    if (!isWide) continue
    if (shape.order < glyph.order) return isSolid && isSameColour(shape.colour, glyph.colour)
    if (isSolid && shape.colour !== undefined) return true
  }
  return isSameColour(glyph.colour, white)
}

/** Transparent words that lie on a picture with little other text spell out what the picture shows. */
function captions({ glyphs }: Drawing, shapesAt: (y: number) => readonly Shape[]): Set<Glyph> {
  if (!glyphs.some(({ unseen }) => unseen === 'transparent')) return new Set()
  const byPicture = Map.groupBy(glyphs, ({ middleX, middleY }) =>
    shapesAt(middleY).findLast((shape) => shape.kind === 'picture' && holds(shape, middleX, middleY)),
  )
  return new Set(
    [...byPicture].flatMap(([picture, own]) => {
      const transparent = own.filter(({ unseen }) => unseen === 'transparent')
      return picture && transparent.length * 2 > own.length ? transparent : []
    }),
  )
}

function startsWord(glyph: Glyph, before: Glyph | undefined): boolean {
  if (!before || glyph.isSpaced || glyph.angle !== before.angle) return true
  return Math.abs(glyph.left - before.right) > glyph.size * 0.2 || Math.abs(glyph.y - before.y) > glyph.size * 0.5
}

/** A word that an edge cuts through stays whole, or "12,500" might be read as "12,5". */
function inWholeWords(glyphs: readonly Glyph[], isHidden: (glyph: Glyph) => boolean): Set<Glyph> {
  const hidden = new Set<Glyph>()
  let [start, count] = [0, 0]
  for (let at = 0; at <= glyphs.length; at++) {
    const [glyph, before] = [glyphs[at], glyphs[at - 1]]
    const isInkedAlike =
      glyph?.colour === before?.colour &&
      (glyph?.unseen === before?.unseen || [glyph?.unseen, before?.unseen].includes('clipped'))
    if (
      !glyph ||
      !isInkedAlike ||
      startsWord(glyph, before) ||
      glyph.size < leastSize !== (before?.size ?? 0) < leastSize
    ) {
      if (count > 0 && count === at - start) for (const each of glyphs.slice(start, at)) hidden.add(each)
      start = at
      count = 0
    }
    if (glyph && isHidden(glyph)) count++
  }
  return hidden
}

/** The glyphs but some. Their neighbours close up to a space, so that they neither fuse nor read as two cells. */
export function without(glyphs: Glyph[], dropped: ReadonlySet<Glyph>): Glyph[] {
  if (dropped.size === 0) return glyphs
  const kept: Glyph[] = []
  let from: Glyph | undefined
  for (const [at, glyph] of glyphs.entries()) {
    const before = glyphs[at - 1]
    const goesOn =
      before && Math.abs(glyph.y - before.y) < glyph.size / 2 && Math.abs(glyph.left - before.right) < glyph.size * 0.9
    if (!goesOn) from = undefined
    if (dropped.has(glyph)) {
      from ??= goesOn ? before : undefined
      continue
    }
    if (before && dropped.has(before)) glyph.isSpaced = true
    if (from && from === kept.at(-1)) from.right = Math.max(from.right, glyph.left - glyph.size * 0.25)
    from = undefined
    kept.push(glyph)
  }
  return kept
}

/** Tells whether the same letter has been printed in the same place, and notes it if not. */
function printedPlaces(): (glyph: Glyph) => boolean {
  const rows = new Map<number, { glyphs: Glyph[]; reach: number }>()
  return (glyph) => {
    const [key, near] = [Math.round(glyph.y / 3), Math.min(glyph.size * 0.15, (glyph.right - glyph.left) * 0.45)]
    const isTwin = (other: Glyph) =>
      Math.abs(other.left - glyph.left) < near &&
      other.text === glyph.text &&
      other.angle === glyph.angle &&
      Math.abs(other.y - glyph.y) < glyph.size * 0.15 &&
      Math.abs(other.size - glyph.size) < glyph.size * 0.15
    for (let at = key - 1; at <= key + 1; at++) {
      const row = rows.get(at)
      if (row && row.reach > glyph.left - near && row.glyphs.some(isTwin)) return true
    }
    const row = rows.get(key)
    if (row) {
      row.glyphs.push(glyph)
      row.reach = Math.max(row.reach, glyph.left)
    } else rows.set(key, { glyphs: [glyph], reach: glyph.left })
    return false
  }
}

/** Leaves out what is hidden, and the second printing of letters that are doubled for weight or for a shadow. */
export function visibleGlyphs(drawing: Drawing): Seen {
  const areas = drawing.shapes.filter(({ kind }) => kind !== 'frame' && kind !== 'stroke')
  const shapesAt = byHeight(areas, drawing.page)
  const layer = captions(drawing, shapesAt)
  const hidden = inWholeWords(drawing.glyphs, (glyph) =>
    glyph.unseen ? !layer.has(glyph) : glyph.size < leastSize || isLostIn(shapesAt(glyph.middleY), glyph),
  )
  const isPrinted = printedPlaces()
  const glyphs = without(drawing.glyphs, hidden).filter((glyph) => !isPrinted(glyph))
  // A page that is printed from a browser holds the lines next to it, clipped away.
  const hasHidden = [...hidden].some(
    (glyph) => glyph.unseen !== 'clipped' && /[\p{L}\d]/u.test(glyph.text) && !isPrinted(glyph),
  )
  return { glyphs, hasHidden, isScanLayer: layer.size * 2 > glyphs.length }
}
