import { useLayoutEffect, useRef, useState } from 'react'
import { Avatar } from '../parts.tsx'
import type { Board, Edge, Node } from './board.ts'

/** A curve between two boxes: across when the stages stand side by side, and down when they are stacked. */
function curve(from: DOMRect, to: DOMRect, frame: DOMRect, isStacked: boolean): string {
  const point = (x: number, y: number) => `${x - frame.left} ${y - frame.top}`
  if (isStacked) {
    const [x1, x2, middle] = [from.left + from.width / 2, to.left + to.width / 2, (from.bottom + to.top) / 2]
    return `M${point(x1, from.bottom)}C${point(x1, middle)} ${point(x2, middle)} ${point(x2, to.top)}`
  }
  const [y1, y2, middle] = [from.top + from.height / 2, to.top + to.height / 2, (from.right + to.left) / 2]
  return `M${point(from.right, y1)}C${point(middle, y1)} ${point(middle, y2)} ${point(to.left, y2)}`
}

function Box({ node: { id, icon, name, doing, tone, paid } }: { node: Node }) {
  return (
    <li className={`node ${tone}`} data-node={id}>
      {typeof icon === 'number' ? <span className="avatar">{icon}</span> : <Avatar of={icon} />}
      <div>
        <strong title={name}>{name}</strong>
        <small>{doing}</small>
        {paid && <small className="paid">{paid}</small>}
      </div>
    </li>
  )
}

/** The boxes are a list that the browser lays out and a screen reader can read. The lines are drawn to fit them. */
export function SwarmPicture({ board: { columns, edges } }: { board: Board }) {
  const frame = useRef<HTMLDivElement>(null)
  const [lines, setLines] = useState<(Edge & { path: string })[]>([])
  useLayoutEffect(() => {
    const element = frame.current
    if (!element) return
    const observer = new ResizeObserver(() => {
      const boxes = new Map(
        [...element.querySelectorAll<HTMLElement>('[data-node]')].map((box) => [
          box.dataset.node,
          box.getBoundingClientRect(),
        ]),
      )
      const isStacked = getComputedStyle(element).gridAutoFlow === 'row'
      setLines(
        edges.flatMap((edge) => {
          const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)]
          return from && to ? { ...edge, path: curve(from, to, element.getBoundingClientRect(), isStacked) } : []
        }),
      )
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [edges])

  return (
    <div className="picture" ref={frame}>
      <svg aria-hidden="true">
        {lines.map(({ from, to, kind, path }) => (
          <path key={from + to} className={`edge ${kind}`} d={path} />
        ))}
      </svg>
      {columns.map(({ title, nodes }) => (
        <div key={title} className="stage">
          <h3>{title}</h3>
          <ul>
            {nodes.map((node) => (
              <Box key={node.id} node={node} />
            ))}
            {nodes.length === 0 && <li className="node idle vacant">None yet</li>}
          </ul>
        </div>
      ))}
    </div>
  )
}
