import type { getResolvedPDFJS } from 'unpdf'
import { areaOf, type Box, boxOf, identity, intersect, type Matrix, matrixOf, multiply } from './geometry.ts'
import type { Drawing, Shape } from './marks.ts'
import { isSolid, type Part, partsOf } from './paths.ts'
import { type Face, type Shown, type TextState, Typesetter } from './typesetter.ts'

export type Operators = Awaited<ReturnType<typeof getResolvedPDFJS>>['OPS']

type Setting = {
  page: Box
  matrix: Matrix
  faces: ReadonlyMap<string, Face>
  isLayerOn(layer: unknown): boolean
  /** The annotations that are read from their values, and not from their looks. */
  skipped: ReadonlySet<string>
}

type State = TextState & {
  matrix: Matrix
  clip: Box
  /** The clip is not the whole of its box, or an enclosing group lets what is under it show. */
  isVeiled: boolean
  isBlended: boolean
  isMasked: boolean
  /** It is a mask's own artwork, or the look of a skipped annotation. */
  isSkipped: boolean
  fill?: number
  stroke?: number
  fillAlpha: number
  strokeAlpha: number
  lineWidth: number
  textMode: number
}

/** Fainter ink is not seen. */
const leastAlpha = 0.03

const colourOf = (hex: string) => Number.parseInt(hex.slice(1), 16)

/** Follows a page's operators as a viewer does, and notes where each glyph and shape lands. */
export function paint(list: { fnArray: number[]; argsArray: unknown[] }, ops: Operators, setting: Setting): Drawing {
  const { page } = setting
  const fresh = (): State => ({
    ...{ matrix: setting.matrix, clip: page, isVeiled: false, isBlended: false, isMasked: false, isSkipped: false },
    ...{ fill: 0, stroke: 0, fillAlpha: 1, strokeAlpha: 1, lineWidth: 1, textMode: 0 },
    ...{ face: undefined, fontSize: 0, charSpacing: 0, wordSpacing: 0, stretch: 1, rise: 0, leading: 0 },
  })
  const text = new Typesetter(page)
  const shapes: Shape[] = []
  const saved: State[] = []
  const layers: boolean[] = []
  let state = fresh()
  let order = 0
  let willClip = false
  let isPlaced = false

  const save = () => saved.push({ ...state })
  const restore = () => {
    state = saved.pop() ?? state
  }
  const transform = (values: ArrayLike<number>) => {
    state.matrix = multiply(state.matrix, matrixOf(values))
  }
  const clipTo = (corners: ArrayLike<number>) => {
    state.clip = intersect(state.clip, boxOf(corners, state.matrix))
  }
  const plain = (colour: number | undefined, alpha: number) =>
    alpha > 0.95 && !state.isVeiled && !state.isBlended && !state.isMasked ? colour : undefined

  function add(box: Box, kind: Shape['kind'], colour?: number): void {
    const { left, top, right, bottom } = intersect(box, state.clip)
    if (left <= right && top <= bottom && !state.isSkipped && !layers.includes(false))
      shapes.push({ left, top, right, bottom, kind, colour, order })
  }

  function strokePart(part: Part): void {
    const half = (state.lineWidth * Math.hypot(state.matrix[0], state.matrix[1])) / 2
    const [isLevel, isUpright] = [part.bottom - part.top < 0.5, part.right - part.left < 0.5]
    const colour = plain(state.stroke, state.strokeAlpha)
    if (isLevel) add({ ...part, top: part.top - half, bottom: part.bottom + half }, 'rule', colour)
    else if (isUpright) add({ ...part, left: part.left - half, right: part.right + half }, 'rule', colour)
    else add(part, part.isSquare && part.corners > 3 ? 'frame' : 'stroke', colour)
  }

  function paintPath([how, [path], bounds]: [number, [ArrayLike<number> | null], ArrayLike<number> | null]): void {
    isPlaced &&= how === ops.endPath
    const parts = path ? partsOf(path, state.matrix) : []
    const fills = how !== ops.endPath && how !== ops.stroke && how !== ops.closeStroke
    const strokes = how !== ops.endPath && how !== ops.fill && how !== ops.eoFill
    for (const part of parts) {
      if (fills && state.fillAlpha > leastAlpha)
        add(part, isSolid(part, parts) ? 'block' : 'fill', plain(state.fill, state.fillAlpha))
      if (strokes && state.strokeAlpha > leastAlpha) strokePart(part)
    }
    if (willClip && bounds) {
      clipTo(bounds)
      state.isVeiled ||= parts.length > 1 || !parts[0]?.isSquare
    }
    willClip = false
  }

  function showText(shown: readonly Shown[]): void {
    if (state.isSkipped) return
    const mode = state.textMode & 3
    const fills = mode % 2 === 0 && state.fillAlpha > leastAlpha
    const strokes = (mode === 1 || mode === 2) && state.strokeAlpha > leastAlpha
    // Mode 7 paints nothing itself: a gradient or a picture then shows through the letters.
    const isInked = fills || strokes || state.textMode === 7
    const isOneColour = !state.isBlended && state.textMode < 4 && !(fills && strokes && state.fill !== state.stroke)
    text.show(shown, state, {
      matrix: state.matrix,
      clip: state.clip,
      order,
      colour: isOneColour ? (fills ? state.fill : state.stroke) : undefined,
      unseen: layers.includes(false) ? 'switched off' : isInked ? undefined : 'transparent',
    })
  }

  function setFont([id, size]: [string, number]): void {
    state.face = setting.faces.get(id)
    state.fontSize = size
  }

  function setGraphics([entries]: [[string, unknown][]]): void {
    for (const [key, value] of entries) {
      if (key === 'ca') state.fillAlpha = Number(value)
      else if (key === 'CA') state.strokeAlpha = Number(value)
      else if (key === 'LW') state.lineWidth = Number(value)
      else if (key === 'BM') state.isBlended = value !== 'source-over'
      else if (key === 'SMask') state.isMasked = value === true
      else if (key === 'Font') setFont(value as [string, number])
    }
  }

  type Numeric = { [Key in keyof State]-?: State[Key] extends number ? Key : never }[keyof State]
  const set =
    (key: Numeric, by = 1) =>
    ([value]: [number]) => {
      state[key] = value * by
    }
  const setColour = (key: 'fill' | 'stroke', isPlain: boolean) => (values: [string]) => {
    state[key] = isPlain ? colourOf(values[0]) : undefined
  }
  const handlers: Record<number, (values: never) => void> = {
    [ops.save]: save,
    [ops.restore]: restore,
    [ops.transform]: transform,
    [ops.setGState]: setGraphics,
    [ops.setLineWidth]: set('lineWidth'),
    [ops.setFillRGBColor]: setColour('fill', true),
    [ops.setStrokeRGBColor]: setColour('stroke', true),
    [ops.setFillColorN]: setColour('fill', false),
    [ops.setStrokeColorN]: setColour('stroke', false),
    [ops.constructPath]: paintPath,
    [ops.shadingFill]: () => add(state.clip, 'fill'),
    [ops.clip]: () => (willClip = true),
    [ops.eoClip]: () => (willClip = true),
    [ops.beginText]: () => text.startLine(identity),
    [ops.setTextMatrix]: ([values]: [ArrayLike<number>]) => text.startLine(matrixOf(values)),
    [ops.moveText]: ([x, y]: [number, number]) => text.moveLine(x, y),
    [ops.setLeadingMoveText]: ([x, y]: [number, number]) => {
      state.leading = -y
      text.moveLine(x, y)
    },
    [ops.nextLine]: () => text.moveLine(0, -state.leading),
    [ops.setLeading]: set('leading'),
    [ops.setCharSpacing]: set('charSpacing'),
    [ops.setWordSpacing]: set('wordSpacing'),
    [ops.setHScale]: set('stretch', 0.01),
    [ops.setTextRise]: set('rise'),
    [ops.setTextRenderingMode]: set('textMode'),
    [ops.setFont]: setFont,
    [ops.showText]: ([shown]: [Shown[]]) => showText(shown),
    [ops.beginMarkedContent]: () => layers.push(true),
    [ops.beginMarkedContentProps]: ([tag, layer]: [string, unknown]) =>
      layers.push(tag !== 'OC' || setting.isLayerOn(layer)),
    [ops.endMarkedContent]: () => layers.pop(),
    [ops.paintFormXObjectBegin]: ([matrix, bounds]: (ArrayLike<number> | null)[]) => {
      save()
      if (matrix) transform(matrix)
      if (bounds) clipTo(bounds)
    },
    [ops.paintFormXObjectEnd]: restore,
    [ops.beginGroup]: ([{ smask, bbox, matrix }]: [{ smask: unknown; bbox?: number[]; matrix?: number[] }]) => {
      save()
      state.isSkipped ||= !!smask
      state.isVeiled = plain(0, state.fillAlpha) === undefined
      if (bbox) state.clip = intersect(state.clip, boxOf(bbox, multiply(state.matrix, matrixOf(matrix ?? []))))
    },
    [ops.endGroup]: restore,
    [ops.beginAnnotation]: ([id, bounds, outer, inner]: [string, number[], number[], number[]]) => {
      state = { ...fresh(), isSkipped: setting.skipped.has(id) }
      clipTo(bounds)
      transform(outer)
      transform(inner)
    },
  }

  const paints = new Set([ops.beginText, ops.showText, ops.shadingFill, ops.paintFormXObjectBegin])
  for (const operator of list.fnArray) {
    // To decode pictures would take most of the time, so PDF.js is told to leave them out. What remains of one is a
    // transform to its place, under which nothing is painted.
    if (isPlaced && (operator === ops.restore || operator === ops.transform || operator === ops.paintFormXObjectEnd)) {
      const box = boxOf([0, 0, 1, 1], state.matrix)
      if (areaOf(box) > 25) add(box, 'picture')
      isPlaced = false
    }
    isPlaced = operator === ops.transform || (isPlaced && !paints.has(operator))
    handlers[operator]?.(list.argsArray[order] as never)
    order++
  }
  if (isPlaced) add(boxOf([0, 0, 1, 1], state.matrix), 'picture')
  return { page, glyphs: text.glyphs, shapes }
}
