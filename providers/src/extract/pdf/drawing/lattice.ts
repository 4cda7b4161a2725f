// Tables whose cells are all ruled off, so that the rules say what the words alone leave open.
import { isEntry } from '../../grid.ts'
import { gatherLines, type Line } from '../lines.ts'
import type { Run } from '../run.ts'
import type { Box } from './geometry.ts'
import type { Glyph, Shape } from './marks.ts'
import { linesAlong, middleOf } from './rules.ts'
import { runsOf } from './runs.ts'

/** A rule stands `at` a place, and runs across it `from` one `to` another. */
type Rule = { at: number; from: number; to: number }
type Lattice = { floors: Rule[]; walls: Rule[] }

/** In points. Rules that are closer are one, as a double border is. */
const slack = 3.5
/** A page with more rules in one direction is a drawing. */
const maxRules = 600

const spans = ({ from, to }: Rule, place: number) => place >= from - slack && place <= to + slack

function latticesOf(shapes: readonly Shape[], angle: number): Lattice[] {
  const isLong = ({ left, right }: Box) => right - left > 8
  const walls = linesAlong(shapes, angle + 90)
    .filter(isLong)
    .map((line) => ({ at: -middleOf(line), from: line.left, to: line.right }))
  if (walls.length === 0 || walls.length > maxRules) return []
  const floors = linesAlong(shapes, angle)
    .filter(isLong)
    .map((line) => ({ at: middleOf(line), from: line.left, to: line.right }))
  if (floors.length > maxRules) return []
  let lattices: Lattice[] = []
  for (const wall of walls) {
    const met = new Set(floors.filter((floor) => spans(floor, wall.at) && spans(wall, floor.at)))
    const joined = lattices.filter((lattice) => lattice.floors.some((floor) => met.has(floor)))
    lattices = lattices.filter((lattice) => !joined.includes(lattice))
    lattices.push({
      floors: [...met.union(new Set(joined.flatMap((lattice) => lattice.floors)))],
      walls: [wall, ...joined.flatMap((lattice) => lattice.walls)],
    })
  }
  return lattices
}

function distinct(places: number[]): number[] {
  return places.sort((a, b) => a - b).filter((place, at) => place - (places[at - 1] ?? -Infinity) > slack)
}

/** The glyphs of each cell, by row and column. A merged cell is one list, in all its places. */
function cellsOf({ floors, walls }: Lattice, xs: readonly number[], ys: readonly number[]): Glyph[][][] {
  const isRuled = (rules: Rule[], at = 0, from = 0, to = 0) =>
    rules.some((rule) => Math.abs(rule.at - at) <= slack * 2 && spans(rule, (from + to) / 2))
  const rows: Glyph[][][] = []
  for (let row = 0; row < ys.length - 1; row++) {
    const cells: Glyph[][] = []
    for (let column = 0; column < xs.length - 1; column++) {
      const left = isRuled(walls, xs[column], ys[row], ys[row + 1]) ? undefined : cells[column - 1]
      const above = isRuled(floors, ys[row], xs[column], xs[column + 1]) ? undefined : rows[row - 1]?.[column]
      cells.push(left ?? above ?? [])
    }
    rows.push(cells)
  }
  return rows
}

/** A chart's grid is mostly empty, a form's boxes each hold their own label, and rules may part only groups of rows. */
function isTable(rows: readonly Run[][][]): boolean {
  const cells = [...new Set(rows.flat())]
  const filled = cells.filter((runs) => runs.length > 0).map(gatherLines)
  const isWhole = (row: Run[][]) => new Set(row).size === row.length
  const holdsSeveral = filled.some(
    (lines) =>
      lines.filter(({ cells: own }) => own.some(({ text }) => isEntry(text) && /\d/.test(text))).length > 1 ||
      lines.some(
        ({ cells: own }) =>
          own.filter(({ text }) => text.length > 3).length > 1 && own.some(({ text }) => isEntry(text)),
      ),
  )
  const isLabelled = filled.filter(
    ([first, second]) => /: \S/.test(first?.text ?? '') || (first && second && first.size < second.size * 0.9),
  )
  const hasOneBody = rows.length === 2 && filled.filter((lines) => lines.length > 3).length > 1
  return (
    filled.length >= Math.max(4, cells.length * 0.4) &&
    rows.filter(isWhole).length * 2 >= rows.length &&
    isLabelled.length * 2 < filled.length &&
    !holdsSeveral &&
    !hasOneBody
  )
}

/** Whether figures stand in its columns just below it, so that only the header of a longer table is ruled. */
function goesOnBelow(glyphs: readonly Glyph[], xs: readonly number[], bottom: number): boolean {
  const below = gatherLines(runsOf(glyphs.filter(({ y, size }) => y > bottom && y < bottom + size * 5)))
  const columnsOf = ({ cells }: Line) =>
    cells.filter(({ text }) => isEntry(text)).map(({ right }) => xs.findLastIndex((x) => x < right - slack))
  return below.some(
    (line) => new Set(columnsOf(line).filter((column) => column >= 0 && column < xs.length - 1)).size > 1,
  )
}

function tableIn(lattice: Lattice, glyphs: readonly Glyph[]): { run: Run; own: Set<Glyph> } | undefined {
  const { floors, walls } = lattice
  // A table may have no rules at its sides.
  const sides = [Math.min(...floors.map(({ from }) => from)), Math.max(...floors.map(({ to }) => to))]
  const xs = distinct([...walls.map(({ at }) => at), ...sides])
  // A line under or through some words may touch one rule, but reaches no other.
  const isFloor = ({ from, to }: Rule) => xs.filter((x) => x > from - 1.5 && x < to + 1.5).length > 1
  const ys = distinct(floors.filter(isFloor).map(({ at }) => at))
  if (xs.length < 3 || ys.length < 3) return undefined
  const cells = cellsOf(lattice, xs, ys)
  const own = new Set<Glyph>()
  let before: { glyph: Glyph; cell: Glyph[] } | undefined
  let cutWords = 0
  for (const glyph of glyphs) {
    const [x, y] = [Math.min(glyph.left + glyph.size / 2, (glyph.left + glyph.right) / 2), glyph.y - glyph.size * 0.3]
    const cell = cells[ys.findLastIndex((each) => each < y)]?.[xs.findLastIndex((each) => each < x)]
    // Rows that go on below the last rule would be cut off from their header.
    if (
      !cell &&
      walls.filter((wall) => y > wall.from && y < wall.to && x > (xs[0] ?? 0) && x < (xs.at(-1) ?? 0)).length > 1
    )
      return undefined
    if (!cell) continue
    if (
      before &&
      before.cell !== cell &&
      before.glyph.y === glyph.y &&
      Math.abs(glyph.left - before.glyph.right) < glyph.size * 0.05
    )
      cutWords++
    cell.push(glyph)
    own.add(glyph)
    before = { glyph, cell }
  }
  const runs = new Map([...new Set(cells.flat())].map((cell) => [cell, runsOf(cell)]))
  const rows = cells.map((row) => row.map((cell) => runs.get(cell) ?? []))
  const words = [...runs.values()].flat().filter(({ text }) => text !== ' ')
  const middle = words[words.length >> 1]
  if (!middle || cutWords > 0 || !isTable(rows) || goesOnBelow(glyphs, xs, ys.at(-1) ?? 0)) return undefined
  const text = words
    .slice(0, 12)
    .map((run) => run.text)
    .join(' ')
  const place = { left: xs[0] ?? 0, right: xs.at(-1) ?? 0, y: (ys[0] ?? 0) + middle.size }
  return { run: { text, ...place, size: middle.size, font: middle.font, ruled: { rows, edges: xs.slice(1) } }, own }
}

/** The runs of one direction, with each ruled table as one run, where its first letter is drawn. */
export function runsAndTables(glyphs: readonly Glyph[], shapes: readonly Shape[], angle: number): Run[] {
  const tables = latticesOf(shapes, angle).flatMap((lattice) => tableIn(lattice, glyphs) ?? [])
  const outer = tables.filter((table) =>
    tables.every((other) => other === table || other.own.size < table.own.size || other.own.isDisjointFrom(table.own)),
  )
  if (outer.length === 0) return runsOf(glyphs)
  const parts: Run[][] = []
  const placed = new Set<Run>()
  let loose: Glyph[] = []
  for (const glyph of glyphs) {
    const run = outer.find(({ own }) => own.has(glyph))?.run
    if (!run) loose.push(glyph)
    else if (!placed.has(run)) {
      placed.add(run)
      parts.push(runsOf(loose), [run])
      loose = []
    }
  }
  return [...parts.flat(), ...runsOf(loose)]
}
