import type { ApiBounty, ApiForgotten } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { useEffect, useState } from 'react'
import { agentName, dateOf, factLine, money, waitsOf } from './format.ts'
import { useGet, useSwarm } from './hooks.ts'
import { Icon } from './Icon.tsx'
import { Researched } from './libraries/Researched.tsx'
import { isMissing, NoSuch } from './NoSuch.tsx'
import { Alert, Status, standingOf, toneOf, Warning, When } from './parts.tsx'
import { Forget, Removal } from './read/Forget.tsx'
import { Repayment } from './read/Money.tsx'
import { ReadView } from './read/ReadView.tsx'
import { Link, Title } from './router.tsx'
import { Stop } from './watch/Stop.tsx'
import { useTimeline } from './watch/useTimeline.ts'
import { WatchView } from './watch/WatchView.tsx'

const pollMs = 3000

const endings: Record<string, string> = {
  expired: 'The bounty expired before its work was done.',
  stopped: 'The bounty has stopped.',
}

function Bounty({ bounty, view, reload }: { bounty: ApiBounty; view: string | null; reload(): void }) {
  const { token } = useSwarm()
  const { id, status, question, postedAtMs, deadlineAtMs, budget, critics, followUpOf, payment } = bounty
  const { entries, connection } = useTimeline(id)
  const hasReport = status !== 'running' && status !== 'failed'
  // Someone who is watching is not pulled away when the report arrives.
  const [opensOnReport] = useState(hasReport)
  const isReading = hasReport && (view ? view === 'report' : opensOnReport)
  const [forgotten, setForgotten] = useState<ApiForgotten>()
  const nameOf = (address: string) => agentName(address, bounty.names[address])

  const isStale = connection === 'ended' && (status === 'running' || (payment !== undefined && !payment.repaid))
  useEffect(() => {
    if (isStale) reload()
    // Who is waited for can change with no event to tell of it.
    else if (connection !== 'live') return
    const timer = setInterval(reload, pollMs)
    return () => clearInterval(timer)
  }, [isStale, connection, reload])

  if (forgotten)
    return <Removal title="The bounty is forgotten" {...forgotten} back={{ href: '/bounties', to: 'the bounties' }} />
  const standing = standingOf(bounty)
  const tone = toneOf(standing)
  const facts = [
    dateOf(postedAtMs),
    `${money(budget, token)} budget`,
    plural(critics, 'critic'),
    status === 'running' && deadlineAtMs && `due by ${dateOf(deadlineAtMs)}`,
  ]
  return (
    <div className="stack">
      <div className="bounty-head">
        <div className="row wrap">
          <Status status={standing} />
          <small>{factLine(facts)}</small>
          {followUpOf && (
            <small>
              <Link href={`/bounties/${followUpOf}`}>Follows an earlier question</Link>
            </small>
          )}
        </div>
        <Title className={question.length > 140 ? 'long' : undefined}>{question}</Title>
        {bounty.asked && bounty.asked !== question && (
          <small>
            Understood from “<bdi>{bounty.asked}</bdi>”
          </small>
        )}
        <Researched bounty={bounty} />
        {hasReport && (
          <nav className="tabs" aria-label="Views of this bounty">
            <Link href="?view=report" aria-current={isReading ? 'page' : undefined}>
              {bounty.ask ? 'Answer' : 'Report'}
            </Link>
            <Link href="?view=swarm" aria-current={isReading ? undefined : 'page'}>
              The swarm at work
            </Link>
          </nav>
        )}
      </div>
      {waitsOf(bounty).map((wait) => (
        <Warning key={wait}>{wait}</Warning>
      ))}
      {(status === 'running' || bounty.unfinished) && !bounty.ask && !bounty.stopped && (
        <Stop id={id} onStopped={reload} />
      )}
      {bounty.problem && (
        <Alert
          problem={{ message: `This bounty ${bounty.unfinished ? 'is unfinished' : 'failed'}.`, fix: bounty.problem }}
        />
      )}
      {status === 'failed' && <Repayment bounty={bounty} />}
      {hasReport && !opensOnReport && !view && (
        <div className={`notice ${tone || 'warn'}`} role="status">
          <Icon name={tone === 'good' ? 'check' : 'alert'} />
          <p>
            <strong>{endings[standing] ?? 'The swarm has finished.'}</strong>
          </p>
          <Link className="button primary" href="?view=report">
            Read the {bounty.ask ? 'answer' : 'report'} <Icon name="arrow" />
          </Link>
        </div>
      )}
      {isReading ? (
        <ReadView bounty={bounty} nameOf={nameOf} reload={reload} />
      ) : (
        <WatchView entries={entries} connection={connection} nameOf={nameOf} ask={bounty.ask} />
      )}
      {status !== 'running' && !bounty.unfinished && <Forget id={id} onForgotten={setForgotten} />}
    </div>
  )
}

export function BountyView({ id, view }: { id: string; view: string | null }) {
  const bounty = useGet<ApiBounty>(`/bounties/${id}`)
  if (!isMissing(bounty.problem))
    return <When loaded={bounty}>{(value) => <Bounty bounty={value} view={view} reload={bounty.reload} />}</When>
  return (
    <NoSuch thing="bounty">
      It may have been forgotten, or the link may be cut short or belong to another node.{' '}
      <Link href="/bounties">See this node's bounties.</Link>
    </NoSuch>
  )
}
