// Lays out the same outline as the published report, so that the two never say different things.
import {
  type Block,
  type Item,
  type Label,
  type Line,
  labels,
  outlineOf,
  textOf,
} from '@scholar-swarm/sdk/contest/outline'
import type { ContestResult } from '@scholar-swarm/sdk/contest/public'
import { Fragment, type ReactNode } from 'react'
import { Tag } from './parts.tsx'

const each = <Part,>(parts: readonly Part[], render: (part: Part) => ReactNode) =>
  // An outline's parts have no identity but their position.
  parts.map((part, at) => <Fragment key={at}>{render(part)}</Fragment>)

const isLabel = (kind: string): kind is Label => kind in labels

/** A statement's label, which comes first if it has one, and its words. */
function statementOf(line: Line): { label?: Label; words: string } {
  const [first, ...rest] = line
  const kind = typeof first === 'object' && first.type === 'label' ? first.kind : ''
  return isLabel(kind) ? { label: kind, words: textOf(rest) } : { words: textOf(line) }
}

function Statement({ text, items: inner = [] }: Item) {
  const { label, words } = statementOf(text)
  return (
    <li>
      <Tag label={label} /> <bdi>{label === 'evidence' ? <mark>{words}</mark> : words}</bdi>
      {inner.length > 0 && label === 'panel' ? (
        <details>
          <summary>Reasons and evidence</summary>
          <Items items={inner} />
        </details>
      ) : (
        inner.length > 0 && <Items items={inner} />
      )}
    </li>
  )
}

function Items({ items }: { items: Item[] }) {
  return (
    <ul className="statements">
      {each(items, (item) => (
        <Statement {...item} />
      ))}
    </ul>
  )
}

function Table({ columns, rows }: Extract<Block, { type: 'table' }>) {
  const names = columns.map(textOf)
  return (
    <table className="standings">
      <thead>
        <tr>
          {each(names, (name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {each(rows, (row) => (
          <tr>
            {each([...row.entries()], ([at, cell]) => (
              <td data-column={names[at]}>{textOf(cell)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

const parts = (blocks: Block[]) => each(blocks, (block) => <Part block={block} />)

function Part({ block }: { block: Block }): ReactNode {
  switch (block.type) {
    case 'heading':
      return block.level === 2 ? <h2>{textOf(block.text)}</h2> : <h3 dir="auto">{textOf(block.text)}</h3>
    case 'paragraph': {
      const { label, words } = statementOf(block.text)
      return (
        <p dir="auto">
          <Tag label={label} /> {words}
        </p>
      )
    }
    case 'list':
      return <Items items={block.items} />
    case 'table':
      return <Table {...block} />
    case 'quote':
      return <blockquote dir="auto">{textOf(block.text)}</blockquote>
    case 'group':
      return parts(block.blocks)
    case 'details':
      return (
        <details>
          <summary>{statementOf(block.summary).words}</summary>
          {parts(block.blocks)}
        </details>
      )
  }
}

export function Report({ result }: { result: ContestResult }) {
  const sections: Block[][] = [[]]
  for (const block of outlineOf(result)) {
    if (block.type === 'heading') sections.push([])
    sections.at(-1)?.push(block)
  }
  return (
    <article className="stack contest">
      {each(sections, (blocks) => (
        <section className={blocks.some((block) => 'level' in block && block.level === 3) ? 'card' : undefined}>
          {parts(blocks)}
        </section>
      ))}
    </article>
  )
}
