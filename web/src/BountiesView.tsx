import type { ApiBounty, ApiPage } from '@scholar-swarm/sdk/api'
import { describeDocuments } from '@scholar-swarm/sdk/libraries'
import { plural } from '@scholar-swarm/sdk/outline'
import { useEffect, useState } from 'react'
import { dateOf, factLine, money, waitsOf } from './format.ts'
import { useGet, useSwarm } from './hooks.ts'
import { Empty, Status, standingOf, When } from './parts.tsx'
import { Link, Title } from './router.tsx'

const pollMs = 2000

function Row({ bounty }: { bounty: ApiBounty }) {
  const { token } = useSwarm()
  const { id, question, postedAtMs, documents, critics, rating, ask, budget, refund, followUpOf } = bounty
  const facts = [
    dateOf(postedAtMs),
    ask && 'ask',
    followUpOf && 'follow-up',
    plural(critics, 'critic'),
    rating && `rated ${rating} of 5`,
  ]
  return (
    <li>
      <div>
        <Link href={`/bounties/${id}`} dir="auto">
          {question}
        </Link>
        <small>{factLine(facts)}</small>
        {documents.length > 0 && <small>From {describeDocuments(bounty)}</small>}
        {waitsOf(bounty).map((wait) => (
          <small key={wait}>{wait}</small>
        ))}
      </div>
      <Status status={standingOf(bounty)} />
      <div className="amount">
        {money(BigInt(budget) - BigInt(refund ?? 0), token)}
        <small>{refund ? `of ${money(budget, token)}` : 'budget'}</small>
      </div>
    </li>
  )
}

/** One page of the list, and on request the pages after it. */
function Rows({ after }: { after?: string }) {
  const page = useGet<ApiPage<ApiBounty>>(`/bounties${after ? `?after=${after}` : ''}`)
  const [wantsMore, setWantsMore] = useState(false)
  // The first page also gains what is posted elsewhere.
  const mayChange = !after || page.value?.items.some(({ status }) => status === 'running')
  const { reload } = page
  useEffect(() => {
    if (!mayChange || page.value === undefined) return
    const timer = setInterval(() => document.hidden || reload(), pollMs)
    return () => clearInterval(timer)
  }, [mayChange, page.value, reload])
  return (
    <When loaded={page}>
      {({ items, next }) =>
        items.length === 0 ? (
          <Empty icon="file" title="No bounties yet">
            <p>Every question that you post is kept here, with its report and its evidence.</p>
            <Link className="button primary" href="/">
              Ask a question
            </Link>
          </Empty>
        ) : (
          <>
            <ul className="bounties">
              {items.map((bounty) => (
                <Row key={bounty.id} bounty={bounty} />
              ))}
            </ul>
            {next && wantsMore && <Rows after={next} />}
            {next && !wantsMore && (
              <button type="button" onClick={() => setWantsMore(true)}>
                Show older bounties
              </button>
            )}
          </>
        )
      }
    </When>
  )
}

export function BountiesView() {
  return (
    <div className="stack">
      <div>
        <Title>Bounties</Title>
        <p className="lead">What this node has asked, newest first.</p>
      </div>
      <Rows />
    </div>
  )
}
