// Lays out the same outline as the published report, so that the two never say different things.
import { type Block, type Item, outlineOf } from '@scholar-swarm/sdk/contest/outline'
import type { ContestResult } from '@scholar-swarm/sdk/contest/public'
import { Fragment, type ReactNode } from 'react'
import { Tag } from './parts.tsx'

const each = <Part,>(parts: readonly Part[], render: (part: Part) => ReactNode) =>
  // An outline's parts have no identity but their position.
  parts.map((part, at) => <Fragment key={at}>{render(part)}</Fragment>)

function Items({ items }: { items: Item[] }) {
  return (
    <ul className="statements">
      {each(items, ({ label, text, items: inner = [] }) => (
        <li>
          <Tag label={label} /> <bdi>{label === 'evidence' ? <mark>{text}</mark> : text}</bdi>
          {inner.length > 0 && label === 'panel' ? (
            <details>
              <summary>Reasons and evidence</summary>
              <Items items={inner} />
            </details>
          ) : (
            inner.length > 0 && <Items items={inner} />
          )}
        </li>
      ))}
    </ul>
  )
}

function Part({ block }: { block: Block }) {
  if ('heading' in block) return block.level === 2 ? <h2>{block.heading}</h2> : <h3 dir="auto">{block.heading}</h3>
  if ('items' in block) return <Items items={block.items} />
  if ('paragraph' in block)
    return (
      <p dir="auto">
        <Tag label={block.label} /> {block.paragraph}
      </p>
    )
  if ('fullText' in block)
    return (
      <details>
        <summary>Read the entry</summary>
        <blockquote dir="auto">{block.fullText}</blockquote>
      </details>
    )
  return (
    <table className="standings">
      <thead>
        <tr>
          {each(block.columns, (column) => (
            <th scope="col">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {each(block.rows, (row) => (
          <tr>
            {each([...row.entries()], ([at, cell]) => (
              <td data-column={block.columns[at]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function Report({ result }: { result: ContestResult }) {
  const sections: Block[][] = [[]]
  for (const block of outlineOf(result)) {
    if ('heading' in block) sections.push([])
    sections.at(-1)?.push(block)
  }
  return (
    <article className="stack contest">
      {each(sections, (blocks) => (
        <section className={blocks.some((block) => 'level' in block && block.level === 3) ? 'card' : undefined}>
          {each(blocks, (block) => (
            <Part block={block} />
          ))}
        </section>
      ))}
    </article>
  )
}
