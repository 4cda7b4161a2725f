import type { Result } from '@scholar-swarm/sdk'
import {
  authorsOf,
  countsOf,
  datesOf,
  describeTally,
  doiLinkOf,
  linkOf,
  placeOf,
  sourceName,
  termsOf,
  textOf,
  writeAmount,
} from '@scholar-swarm/sdk/outline'
import type { ReactNode } from 'react'
import { useEffect, useRef } from 'react'
import type { NameOf } from '../format.ts'
import { Icon } from '../Icon.tsx'
import { Avatar, Verdict } from '../parts.tsx'

export type Claim = Result['claims'][number]
/** Renders a statement that opens the evidence for its claims. `key` is unique on the page. */
export type Statement = (key: string, claims: Claim[], children: ReactNode) => ReactNode

const votes = { yes: [true, 'voted yes'], no: [false, 'voted no'], abstain: [undefined, 'abstained'] } as const

export function SourceName({ source }: Pick<Claim, 'source'>) {
  const link = linkOf(source)
  const name = <bdi>{sourceName(source)}</bdi>
  return link ? (
    <a href={link} target="_blank" rel="noreferrer">
      {name}
    </a>
  ) : (
    name
  )
}

/** A paper's authors, year and DOI. */
export function Reference({ source }: Pick<Claim, 'source'>) {
  const [authors, link] = [authorsOf(source), doiLinkOf(source)]
  if (!authors && !link) return null
  return (
    <small>
      <bdi>{authors}</bdi>
      {authors && link && ', '}
      {link && (
        <a href={link} target="_blank" rel="noreferrer">
          doi:{source.doi}
        </a>
      )}
      {' · '}
    </small>
  )
}

type Place = Pick<Claim, 'source' | 'context' | 'cell' | 'figure' | 'tally'>

function Quote({ context }: Pick<Claim, 'context'>) {
  if (!context) return <p>The quoted words are not in the source.</p>
  const { text, start, end } = context
  return (
    <blockquote dir="auto">
      {text.slice(0, start)}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end)}
    </blockquote>
  )
}

/** The cell under its column and beside its row's label, as its table has it. */
function Cell({ cell: { table, section, row, column, text, beside } }: { cell: NonNullable<Claim['cell']> }) {
  return (
    <table className="cell" dir="auto">
      {table && <caption>{table}</caption>}
      <tbody>
        {[{ column: 'Row', text: [section, row].filter(Boolean).join(' > ') }, ...beside]
          .filter((each) => each.text)
          .map((each) => (
            <tr key={`${each.column}/${each.text}`}>
              <th scope="row">{each.column || 'Cell'}</th>
              <td>{each.text}</td>
            </tr>
          ))}
        <tr>
          <th scope="row">{column || 'Cell'}</th>
          <td>
            <mark>{text}</mark>
          </td>
        </tr>
      </tbody>
    </table>
  )
}

function InSource({ place }: { place: Place }) {
  const { source, context, cell, figure, tally } = place
  return (
    <>
      <div>
        <h3>
          <SourceName source={source} />
        </h3>
        <Reference source={source} />
        <small>
          {[
            source.title !== source.id && source.id,
            placeOf(place).replace(`${source.title} > `, ''),
            context?.ocr && 'read by OCR, which may misread',
            datesOf(source),
          ]
            .filter(Boolean)
            .join(' · ')}
        </small>
      </div>
      {tally ? <p>Counted again by the critics: {textOf(describeTally(tally))}.</p> : cell && <Cell cell={cell} />}
      {cell && figure ? (
        <p>
          Read as <strong>{writeAmount(figure)}</strong>
        </p>
      ) : (
        !tally && <Quote context={context} />
      )}
    </>
  )
}

function Exhibit({ claim, nameOf }: { claim: Claim; nameOf: NameOf }) {
  const { calculation, researcher, task } = claim
  return (
    <article className="exhibit">
      {calculation && <p className="working">{termsOf(calculation).map(({ text }) => text)}</p>}
      {calculation?.operands.map((operand) => <InSource key={operand.name} place={operand} />) ?? (
        <InSource place={claim} />
      )}
      <div className="row">
        <Avatar of="researcher" />
        <p>
          Found by <strong title={researcher}>{nameOf(researcher)}</strong>, on task {task}
        </p>
      </div>
      <div className="row">
        <Avatar of="critic" />
        <p>Critics: {countsOf(claim)}</p>
      </div>
      <ul className="stack tight ballots">
        {claim.votes.ballots.map(({ critic, vote, reason, snapshot }) => (
          <Verdict key={critic} passed={votes[vote][0]}>
            <strong title={critic}>{nameOf(critic)}</strong> {votes[vote][1]}
            <small>
              {reason} {snapshot && "It could not fetch the source, and read the librarian's signed copy."}
            </small>
          </Verdict>
        ))}
      </ul>
    </article>
  )
}

/** Beside the report on a wide screen, and a sheet over it on a narrow one. */
export function Evidence({ claims, nameOf, onClose }: { claims?: Claim[]; nameOf: NameOf; onClose(): void }) {
  const panel = useRef<HTMLElement>(null)
  useEffect(() => {
    if (!claims) return
    panel.current?.focus({ preventScroll: true })
    panel.current?.scrollTo(0, 0)
  }, [claims])
  return (
    <section
      id="evidence"
      ref={panel}
      className={`card evidence ${claims ? 'open' : ''}`}
      aria-label="Evidence"
      tabIndex={-1}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div className="card-head">
        <h2>Evidence</h2>
        {claims && (
          <button type="button" className="quiet" aria-label="Close the evidence" onClick={onClose}>
            <Icon name="cross" />
          </button>
        )}
      </div>
      {claims?.map((claim) => <Exhibit key={claim.id} claim={claim} nameOf={nameOf} />) ?? (
        <div className="empty">
          <Icon name="quote" />
          <p>Choose any sentence to see its quote in the source, who found it, and how each critic voted.</p>
        </div>
      )}
    </section>
  )
}
