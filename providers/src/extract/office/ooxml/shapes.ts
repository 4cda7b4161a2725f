import { find, findAll, type Xml } from '../../xml.ts'
import { type Archive, relationId } from '../archive.ts'
import { attribute, child, childrenOf, isTrue, numberIn } from '../elements.ts'
import type { Omissions } from '../shown/omissions.ts'
import type { Piece } from '../shown/paragraphs.ts'
import { type TableCell, type TableRow, tablePieces } from '../shown/table.ts'
import { readChart } from './chart.ts'
import { readDiagram } from './diagram.ts'
import { chosen, drawingPieces } from './drawingText.ts'

export const emuPerCm = 360_000

/** Gives the text of the chart or the diagram that an element refers to. */
export type Graphics = (reference: Xml) => Piece[]

/** Reads the charts and diagrams of a part, which are parts of their own. */
export async function graphicsOf(
  archive: Archive,
  part: string,
  omissions: Omissions,
  isRead?: (range: string) => boolean,
): Promise<Graphics> {
  const graphics = new Map<string | undefined, Piece[]>()
  for (const { id, type, name } of await archive.related(part)) {
    if (type === 'diagramData') graphics.set(id, readDiagram(await archive.xml(name), omissions))
    if (type !== 'chart' && type !== 'chartEx') continue
    const figures = await readChart(await archive.xml(name), omissions, isRead)
    const overlay = (await archive.related(name)).find((each) => each.type === 'chartUserShapes')
    const shapes = shapesOf(overlay && (await archive.xml(overlay.name)), omissions)
    graphics.set(id, [...figures, ...shapes.flatMap((shape) => drawingPieces(child(shape, 'txBody'), omissions))])
  }
  return (reference) => {
    const pieces = graphics.get(attribute(reference, 'dm') ?? relationId(reference))
    if (!pieces) omissions.add(reference.name === 'chart' ? 'chart' : 'object')
    return pieces ?? []
  }
}

/** The shapes, tables, charts and diagrams that show in a drawing, in order. */
export function shapesOf(parent: Xml | undefined, omissions: Omissions): Xml[] {
  return childrenOf(parent).flatMap((element) => {
    const { name } = element
    if (name === 'AlternateContent') return shapesOf(chosen(element), omissions)
    if (childrenOf(element).some((each) => isTrue(attribute(child(each, 'cNvPr'), 'hidden')))) {
      if (findAll(element, 't', 'chart', 'relIds').length > 0) omissions.add('hidden')
      return []
    }
    if (name === 'oleObj' || name === 'control') omissions.add('object')
    // A picture in a placeholder has the size that the layout gives it.
    else if (name === 'pic')
      omissions.addPicture((numberIn(child(find(element, 'xfrm'), 'ext'), 'cx') ?? Infinity) / emuPerCm)
    else return ['sp', 'tbl', 'chart', 'relIds'].includes(name) ? element : shapesOf(element, omissions)
    return []
  })
}

function tableOf(table: Xml, omissions: Omissions): Piece[] {
  const flag = (element: Xml | undefined, name: string) => isTrue(attribute(element, name))
  const hasLabels = flag(child(table, 'tblPr'), 'firstCol') && !flag(child(table, 'tblPr'), 'firstRow')
  const rows: TableRow[] = []
  for (const row of childrenOf(table, 'tr')) {
    const cells: TableCell[] = []
    for (const cell of childrenOf(row, 'tc')) {
      const merged = flag(cell, 'hMerge') ? cells.at(-1) : flag(cell, 'vMerge') && rows.at(-1)?.cells[cells.length]
      const own = merged || drawingPieces(child(cell, 'txBody'), omissions)
      cells.push(hasLabels && cells.length === 0 ? own.map((piece) => ({ ...piece, isBold: true })) : own)
    }
    rows.push({ cells })
  }
  return tablePieces(rows)
}

/** @param styles The list styles that its text inherits, nearest first. */
export function shapePieces(
  shape: Xml,
  graphics: Graphics,
  omissions: Omissions,
  styles?: readonly (Xml | undefined)[],
): Piece[] {
  if (shape.name === 'sp') return drawingPieces(child(shape, 'txBody'), omissions, styles)
  return shape.name === 'tbl' ? tableOf(shape, omissions) : graphics(shape)
}
