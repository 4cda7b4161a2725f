export type Matrix = readonly [number, number, number, number, number, number]

/** In points from the top left of the page. */
export type Box = { left: number; top: number; right: number; bottom: number }

export const identity: Matrix = [1, 0, 0, 1, 0, 0]

export function matrixOf(values: ArrayLike<number>): Matrix {
  return [values[0] ?? 1, values[1] ?? 0, values[2] ?? 0, values[3] ?? 1, values[4] ?? 0, values[5] ?? 0]
}

/** `inner` is applied first. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ]
}

/** The box around a rectangle that is given by two corners, once it is transformed. */
export function boxOf(corners: ArrayLike<number>, m: Matrix): Box {
  const [x, y] = [corners[0] ?? 0, corners[1] ?? 0]
  const [width, height] = [(corners[2] ?? 0) - x, (corners[3] ?? 0) - y]
  const left = m[0] * x + m[2] * y + m[4] + Math.min(0, m[0] * width) + Math.min(0, m[2] * height)
  const top = m[1] * x + m[3] * y + m[5] + Math.min(0, m[1] * width) + Math.min(0, m[3] * height)
  const right = left + Math.abs(m[0] * width) + Math.abs(m[2] * height)
  return { left, top, right, bottom: top + Math.abs(m[1] * width) + Math.abs(m[3] * height) }
}

export function intersect(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  }
}

export function holds(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom
}

export function areaOf({ left, top, right, bottom }: Box): number {
  return Math.max(0, right - left) * Math.max(0, bottom - top)
}

const bandCount = 128

/** Finds the boxes that may reach a height on the page, in the order in which they were given. */
export function byHeight<Item extends Box>(items: readonly Item[], page: Box): (y: number) => readonly Item[] {
  const bandAt = (y: number) => Math.max(0, Math.min(bandCount - 1, Math.floor((y / page.bottom) * bandCount)))
  const bands = Array.from({ length: bandCount }, (): Item[] => [])
  for (const item of items) for (let at = bandAt(item.top); at <= bandAt(item.bottom); at++) bands[at]?.push(item)
  return (y) => bands[bandAt(y)] ?? []
}
