import { findAll, type Xml } from '../../xml.ts'
import { attribute, child, numberIn } from '../elements.ts'
import type { Omissions } from '../shown/omissions.ts'
import type { Piece } from '../shown/paragraphs.ts'
import { drawingPieces } from './drawingText.ts'

/** The words of a SmartArt diagram, each box before those under it. They are saved in the order of typing. */
export function readDiagram(data: Xml, omissions: Omissions): Piece[] {
  const points = new Map(findAll(data, 'pt').map((point) => [attribute(point, 'modelId'), point]))
  const links = findAll(data, 'cxn')
    .filter((link) => (attribute(link, 'type') ?? 'parOf') === 'parOf')
    .sort((a, b) => (numberIn(a, 'srcOrd') ?? 0) - (numberIn(b, 'srcOrd') ?? 0))
  const below = Map.groupBy(links, (link) => attribute(link, 'srcId'))
  const inner = new Set(links.map((link) => attribute(link, 'destId')))
  const ordered = new Set<string | undefined>()
  const waiting = [...points.keys()].filter((id) => !inner.has(id)).reverse()
  while (waiting.length > 0) {
    const id = waiting.pop()
    if (ordered.has(id)) continue
    ordered.add(id)
    for (const link of below.get(id)?.toReversed() ?? []) waiting.push(attribute(link, 'destId'))
  }
  return [...new Set([...ordered, ...points.keys()])].flatMap((id) =>
    drawingPieces(child(points.get(id), 't'), omissions),
  )
}
