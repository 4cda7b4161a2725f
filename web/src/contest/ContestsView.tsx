import type { ContestSummary } from '@scholar-swarm/sdk/contest/public'
import { plural } from '@scholar-swarm/sdk/outline'
import { everyPage } from '../api.ts'
import { dateOf, factLine, money, shortHex, sum } from '../format.ts'
import { useLoad } from '../hooks.ts'
import { Empty, When } from '../parts.tsx'
import { Link, Title } from '../router.tsx'
import { ContestView } from './ContestView.tsx'
import { Phase } from './parts.tsx'

const loadContests = () => everyPage<ContestSummary>('/contests')

function Row({ summary: { contest, title, publisher, phase, closes, prizes, token } }: { summary: ContestSummary }) {
  const isOpen = phase === 'upcoming' || phase === 'entering'
  return (
    <li>
      <div>
        <Link href={`/contests/${contest}`} dir="auto">
          {title}
        </Link>
        <small>
          {factLine([isOpen && `closes ${dateOf(Date.parse(closes))}`, `published by ${shortHex(publisher)}`])}
        </small>
      </div>
      <Phase phase={phase} />
      <div className="amount">
        {money(sum(prizes), token)}
        <small>in {plural(prizes.length, 'prize')}</small>
      </div>
    </li>
  )
}

function List() {
  return (
    <div className="stack">
      <div>
        <Title>Contests</Title>
        <p className="lead">
          Everyone may try, and a panel judges afterwards. These are on this node's chain, newest first.
        </p>
      </div>
      <When loaded={useLoad(loadContests)}>
        {(contests) =>
          contests.length === 0 ? (
            <Empty icon="star" title="No contests yet">
              <p>
                To publish one, start with <code>scholar-swarm contest draft</code>.
              </p>
            </Empty>
          ) : (
            <ul className="bounties">
              {contests.map((summary) => (
                <Row key={summary.contest} summary={summary} />
              ))}
            </ul>
          )
        }
      </When>
    </div>
  )
}

export const ContestsView = ({ id }: { id?: string }) => (id ? <ContestView key={id} id={id} /> : <List />)
