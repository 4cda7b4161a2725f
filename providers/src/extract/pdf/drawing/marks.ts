// What a page paints.
import type { Box } from './geometry.ts'

/** `id` tells the fonts of one file apart. `symbols` names a symbol font. */
export type Font = { id: string; name: string; symbols?: string; isBold?: boolean }

/** A letter, or the letters of a ligature. `left`, `right` and the baseline `y` are measured along its own direction. */
export type Glyph = {
  text: string
  left: number
  right: number
  y: number
  size: number
  /** Its direction, in whole degrees clockwise. */
  angle: number
  /** Its middle on the page. */
  middleX: number
  middleY: number
  font: Font
  /** A space was written before it. */
  isSpaced: boolean
  /** When it was painted, among the page's glyphs and shapes. */
  order: number
  /** As `0xRRGGBB`, unless it is a pattern or is blended. */
  colour?: number
  /** It was filled into a form. */
  isEntry?: boolean
  /** Why it leaves no ink, if it does not. */
  unseen?: 'transparent' | 'clipped' | 'switched off'
}

export type Shape = Box & {
  order: number
  /** A `block` fills its whole box. A `frame` is the outline of its box, and a `rule` a level or upright line. */
  kind: 'block' | 'frame' | 'rule' | 'fill' | 'stroke' | 'picture'
  /** Only an opaque, plain colour is known. */
  colour?: number
}

export type Drawing = { page: Box; glyphs: Glyph[]; shapes: Shape[] }

/** Whether the eye cannot tell two colours apart. */
export function isSameColour(a: number | undefined, b: number | undefined): boolean {
  if (a === undefined || b === undefined) return false
  const differs = (shift: number) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) > 10
  return !differs(0) && !differs(8) && !differs(16)
}

export const white = 0xffffff
