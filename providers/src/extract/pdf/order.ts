import type { Line } from './lines.ts'
import { overlap } from './tables/pieces.ts'

/** Lines that are drawn one after another, and stand together. */
type Patch = { lines: Line[]; left: number; right: number; top: number; bottom: number }

/** A page with more is a map or a diagram, and has no order to find. */
const maxPatches = 300
/** In points from the top, on the usual sizes of paper. */
const footerTop = 720

function patchesOf(lines: readonly Line[]): Patch[] {
  const patches: Patch[] = []
  for (const line of lines) {
    const { left, right, y, size } = line
    const last = patches.at(-1)
    if (last && y > last.top - size * 2 && y < last.bottom + size * 2.5) {
      last.lines.push(line)
      last.left = Math.min(last.left, left)
      last.right = Math.max(last.right, right)
      last.top = Math.min(last.top, y)
      last.bottom = Math.max(last.bottom, y)
    } else patches.push({ lines: [line], left, right, top: y, bottom: y })
  }
  return patches
}

function standsOver(upper: Patch, lower: Patch): boolean {
  const narrower = Math.min(upper.right - upper.left, lower.right - lower.left)
  return upper.bottom < lower.top && overlap(upper, lower) > narrower / 2
}

/** A file may draw a table, a box or a title after the text around it. Each goes before whatever it stands over. */
export function inPageOrder(lines: Line[]): Line[] {
  const patches = patchesOf(lines)
  if (patches.length > maxPatches) return lines
  // A footer that is drawn first stays out of the way of a sentence that runs over the page.
  const [first] = patches
  const isFooter =
    first &&
    first.lines.length <= 3 &&
    first.lines.every(({ cells }) => cells.length === 1) &&
    patches.every(({ top }) => top <= first.top) &&
    first.top > footerTop
  const ordered: Patch[] = []
  for (const patch of patches) {
    const after = ordered.findLastIndex((other) => standsOver(other, patch))
    const under = ordered.findIndex(
      (other, at) => at > after && standsOver(patch, other) && !(isFooter && other === first),
    )
    const [upper, lower] = [ordered[under - 1], ordered[under]]
    // Marks and labels that are strewn over other text have no gap to go into.
    const hasGap = !upper || upper.bottom < patch.top || overlap(upper, patch) <= 0
    if (!lower || !hasGap || !patch.lines.some(({ text }) => /\p{L}{3}|\p{Lo}|\d{3}/u.test(text))) ordered.push(patch)
    else {
      // What was drawn just before it and stands as high, such as a part of a table's header, keeps its place beside it.
      const start = ordered.findLastIndex(({ bottom }) => bottom >= lower.top) + 1
      ordered.splice(under, 0, ...ordered.splice(start), patch)
    }
  }
  return ordered.flatMap((patch) => patch.lines)
}
