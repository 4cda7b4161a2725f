import type { Result } from '@scholar-swarm/sdk'
import { countsOf, datesOf, linkOf, placeOf } from '@scholar-swarm/sdk/outline'
import { useEffect, useRef } from 'react'
import type { NameOf } from '../format.ts'
import { Icon } from '../Icon.tsx'
import { Avatar, Verdict } from '../parts.tsx'

export type Claim = Result['claims'][number]

/** How much of the passage stands on each side of the quote, until the reader asks for the rest. */
const margin = 160
const votes = { yes: [true, 'voted yes'], no: [false, 'voted no'], abstain: [undefined, 'abstained'] } as const

export function SourceName({ source }: Pick<Claim, 'source'>) {
  const link = linkOf(source)
  const name = <bdi>{source.title || source.id}</bdi>
  return link ? (
    <a href={link} target="_blank" rel="noreferrer">
      {name}
    </a>
  ) : (
    name
  )
}

function Passage({ context }: Pick<Claim, 'context'>) {
  if (!context) return <p>The quoted words are not in the source.</p>
  const { text, start, end } = context
  const [before, quote, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)]
  const excerpt = (
    <blockquote dir="auto">
      {before.length > margin ? before.slice(-margin).replace(/^\S{0,30}\s+|^/, '… ') : before}
      <mark>{quote}</mark>
      {after.length > margin ? after.slice(0, margin).replace(/\s+\S{0,30}$|$/, ' …') : after}
    </blockquote>
  )
  if (Math.max(before.length, after.length) <= margin) return excerpt
  return (
    <>
      {excerpt}
      <details>
        <summary>The whole passage</summary>
        <blockquote dir="auto">
          {before}
          <mark>{quote}</mark>
          {after}
        </blockquote>
      </details>
    </>
  )
}

function Exhibit({ claim, nameOf }: { claim: Claim; nameOf: NameOf }) {
  const { source, researcher, task } = claim
  return (
    <article className="exhibit">
      <div>
        <h3>
          <SourceName source={source} />
        </h3>
        <small>
          {[source.title !== source.id && source.id, placeOf(claim).replace(`${source.title} > `, ''), datesOf(source)]
            .filter(Boolean)
            .join(' · ')}
        </small>
      </div>
      <Passage context={claim.context} />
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
