import { drawnBoxes, spellBoxes } from './drawing/boxes.ts'
import { fieldGlyphs, fieldsAmong, withEntries } from './drawing/form.ts'
import { areaOf, holds, matrixOf } from './drawing/geometry.ts'
import { runsAndTables } from './drawing/lattice.ts'
import type { Drawing, Glyph, Shape } from './drawing/marks.ts'
import { paint } from './drawing/painter.ts'
import { runsOf } from './drawing/runs.ts'
import { struckGlyphs } from './drawing/struck.ts'
import { spellSymbols, symbolsOf } from './drawing/symbols.ts'
import type { Face } from './drawing/typesetter.ts'
import { visibleGlyphs, without } from './drawing/visible.ts'
import type { Pdf } from './open.ts'
import type { Run } from './run.ts'

/** What a reader sees of a page, and what was left out of it. */
export type Page = {
  /** The upright text, and then that of each other direction. */
  directions: Run[][]
  hasHidden?: boolean
  hasStruck?: boolean
  /** Its words come from OCR. */
  isRecognised?: boolean
  /** It shows something, but has next to no text. */
  mayBeScan?: boolean
  /** It has text, and also a picture that is large enough to be a table or a chart. */
  hasFigure?: boolean
}

/** A page before its glyphs are gathered into runs. */
type Print = Omit<Page, 'directions'> & { glyphs: Glyph[]; drawing: Drawing }

/** What `pageReader` needs of PDF.js: no pictures, and the names of fonts. */
export const forText = { maxImageSize: 0, fontExtraProperties: true }

type LoadedFont = { name?: string; fontMatrix?: number[]; vertical?: boolean; isType3Font?: boolean; bbox?: number[] }

function faceOf(id: string, { name = id, fontMatrix, vertical = false, isType3Font, bbox = [] }: LoadedFont): Face {
  const matrix = matrixOf(fontMatrix ?? [0.001, 0, 0, 0.001])
  const height = isType3Font ? Math.abs(((bbox[3] ?? 0) - (bbox[1] ?? 0)) * matrix[3]) : 0
  return {
    id,
    name,
    symbols: symbolsOf(name),
    isBold: /bold|black|heavy/i.test(name),
    matrix,
    isVertical: vertical,
    height: height || undefined,
  }
}

/** A scanner may stamp its name or a page's number on the picture. */
const maxStampLength = 120
/** So many curved shapes may be letters that were turned into outlines. */
const fewestOutlines = 100

function mayBeScan({ page, shapes }: Drawing, glyphs: readonly Glyph[]): boolean {
  if (glyphs.length > maxStampLength) return false
  const pictured = shapes.reduce((sum, shape) => sum + (shape.kind === 'picture' ? areaOf(shape) : 0), 0) / areaOf(page)
  if (glyphs.length > 0) return pictured > 0.5
  // A picture may also be painted as a pattern.
  const isPatterned = shapes.some((shape) => shape.colour === undefined && areaOf(shape) > areaOf(page) / 2)
  return pictured > 0.02 || isPatterned || shapes.filter(({ kind }) => kind === 'fill').length > fewestOutlines
}

/** The share of a page that a picture must take up. A smaller one is a logo or a portrait. */
const leastFigure = 0.15

/** A picture that text stands on is a background. */
function hasFigure({ page, shapes }: Drawing, glyphs: readonly Glyph[]): boolean {
  return shapes.some(
    (shape) =>
      shape.kind === 'picture' &&
      areaOf(shape) > areaOf(page) * leastFigure &&
      !glyphs.some(({ middleX, middleY }) => holds(shape, middleX, middleY)),
  )
}

/** Text that leans by no more than these degrees is upright. */
const maxLean = 8

function directionsOf(glyphs: readonly Glyph[], shapes: readonly Shape[]): Run[][] {
  const byAngle = Map.groupBy(glyphs, ({ angle }) => (Math.min(angle, 360 - angle) <= maxLean ? 0 : angle))
  const upright = byAngle.get(0) ?? []
  const turned = [...byAngle].filter(([angle]) => angle !== 0)
  return [
    runsAndTables(upright, shapes, 0),
    // A watermark across the page is read, but is no heading however large it is.
    ...turned.map(([angle, own]) =>
      angle % 90
        ? runsOf(own).map((run) => ({ ...run, size: Math.min(run.size, 9) }))
        : runsAndTables(own, shapes, angle),
    ),
  ]
}

/** Reads pages from what they paint, since PDF.js's own text says nothing of colours, lines and layers. */
export async function printReader(pdf: Pdf, hasForm: boolean): Promise<(number: number) => Promise<Print>> {
  const { OPS, normalizeUnicode } = await (await import('unpdf')).getResolvedPDFJS()
  const layers = await pdf.getOptionalContentConfig()
  const faces = new Map<string, Face>()

  return async (number) => {
    const page = await pdf.getPage(number)
    const list = await page.getOperatorList()
    for (const [at, operator] of list.fnArray.entries()) {
      const id: unknown = operator === OPS.dependency && list.argsArray[at][0]
      if (typeof id !== 'string' || faces.has(id) || !/^g_(?:d\d+_f\d|font)/.test(id)) continue
      faces.set(
        id,
        faceOf(id, await new Promise<LoadedFont>((resolve) => page.commonObjs.get(id, resolve, () => resolve({})))),
      )
    }
    // A damaged field does not cost the page its text.
    const mayHaveFields = hasForm || list.fnArray.includes(OPS.beginAnnotation)
    const fields = mayHaveFields ? fieldsAmong(await page.getAnnotations().catch(() => [])) : []
    const { transform, width, height } = page.getViewport({ scale: 1 })
    const matrix = matrixOf(transform)
    const drawing = paint(list, OPS, {
      page: { left: 0, top: 0, right: width, bottom: height },
      matrix,
      faces,
      isLayerOn: (layer) => layers.isVisible(layer),
      skipped: new Set(fields.map(({ id }) => id)),
    })
    page.cleanup()

    await spellSymbols(drawing.glyphs, normalizeUnicode)
    const { glyphs: seen, hasHidden, isScanLayer } = visibleGlyphs(drawing)
    const struck = struckGlyphs(seen, drawing.shapes)
    const entries = fieldGlyphs(fields, matrix)
    const { boxes, ticks } = drawnBoxes({ ...drawing, glyphs: seen })
    const isField = (box: Glyph) =>
      entries.some((entry) => Math.hypot(entry.left - box.left, entry.middleY - box.middleY) < 8)
    const glyphs = withEntries(without(seen, struck.union(ticks)), [
      ...entries,
      ...boxes.filter((box) => !isField(box)),
    ])
    spellBoxes(glyphs)
    return {
      glyphs,
      drawing,
      hasHidden,
      hasStruck: struck.size > 0,
      isRecognised: isScanLayer,
      hasFigure: hasFigure(drawing, seen),
      mayBeScan: !isScanLayer && mayBeScan(drawing, seen),
    }
  }
}

export async function pageReader(pdf: Pdf, hasForm: boolean): Promise<(number: number) => Promise<Page>> {
  const readPrint = await printReader(pdf, hasForm)
  return async (number) => {
    const { glyphs, drawing, ...page } = await readPrint(number)
    return { ...page, directions: directionsOf(glyphs, drawing.shapes) }
  }
}
