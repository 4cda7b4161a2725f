import { areaOf, type Box, boxOf, intersect, type Matrix } from './geometry.ts'

/** One unbroken part of a path. `isSquare` if it has only level and upright sides, on the edges of its box. */
export type Part = Box & { isSquare: boolean; corners: number }

/** How many numbers follow each of PDF.js's commands: move, line, curve, quadratic curve and close. */
const operands = [2, 2, 6, 4, 0]
const slack = 0.05

function partOf(points: readonly number[], isCurved: boolean, matrix: Matrix): Part {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (let at = 0; at < points.length; at += 2) {
    left = Math.min(left, points[at] ?? 0)
    right = Math.max(right, points[at] ?? 0)
    top = Math.min(top, points[at + 1] ?? 0)
    bottom = Math.max(bottom, points[at + 1] ?? 0)
  }
  let isSquare = !isCurved && points.length <= 10 && Math.abs(matrix[0] * matrix[1]) < 1e-6
  for (let at = 2; isSquare && at < points.length; at += 2) {
    const across = Math.abs((points[at] ?? 0) - (points[at - 2] ?? 0))
    const down = Math.abs((points[at + 1] ?? 0) - (points[at - 1] ?? 0))
    isSquare =
      (across < slack && (down < slack || down > bottom - top - slack)) ||
      (down < slack && across > right - left - slack)
  }
  const box = boxOf([left, top, right, bottom], matrix)
  return { left: box.left, top: box.top, right: box.right, bottom: box.bottom, isSquare, corners: points.length / 2 }
}

export function partsOf(path: ArrayLike<number>, matrix: Matrix): Part[] {
  const parts: Part[] = []
  let points: number[] = []
  let isCurved = false
  for (let at = 0; at <= path.length; ) {
    const command = path[at++] ?? 0
    if (command === 0) {
      if (points.length > 2) parts.push(partOf(points, isCurved, matrix))
      points = []
      isCurved = false
    }
    const count = operands[command] ?? 0
    isCurved ||= count > 2
    for (let step = 0; step < count; step++) points.push(path[at++] ?? 0)
  }
  return parts
}

/** No table has more cells in one path. A path with more parts is artwork. */
const maxSolidParts = 200

/** Whether a part fills its whole box. Where another overlaps it, one of the two may be a hole. */
export function isSolid(part: Part, parts: readonly Part[]): boolean {
  return (
    part.isSquare &&
    part.corners > 3 &&
    parts.length <= maxSolidParts &&
    parts.every((other) => other === part || areaOf(intersect(part, other)) < 1)
  )
}
