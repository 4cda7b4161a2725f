import type { ApiSwarm, TimelineEntry } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import type { ReactNode } from 'react'
import { figure, money, type NameOf } from '../format.ts'
import { useSwarm } from '../hooks.ts'
import type { IconName } from '../Icon.tsx'
import { Avatar, Verdict } from '../parts.tsx'
import { Payouts } from '../read/Money.tsx'

type Event = TimelineEntry['event']
type Cast = { nameOf: NameOf; token: ApiSwarm['token'] }
type Bids = Extract<Event, { type: 'award' }>['bids']

const noticeLeads: Record<string, string> = { waiting: 'Waiting for', late: 'Late:', arrived: 'No longer late:' }

function whyItWon([winner, runnerUp, ...others]: Bids): string {
  if (!winner || !runnerUp) return 'It was the only bid.'
  if (winner.score === runnerUp.score)
    return 'The best scores were equal, so a draw that no bidder can influence decided.'
  const prices = [runnerUp, ...others].map(({ price }) => BigInt(price))
  if (prices.some((price) => price < BigInt(winner.price)))
    return 'It was not the cheapest, but its better record gave it the lowest score.'
  return prices.includes(BigInt(winner.price))
    ? 'At the same price, it had the better record.'
    : 'It was the cheapest, and no rival’s record made up for that.'
}

function Auction({ bids, nameOf, token }: Cast & { bids: Bids }) {
  return (
    <>
      <small>{whyItWon(bids)}</small>
      <table>
        <thead>
          <tr>
            <th>Bidder</th>
            <th>Price</th>
            <th>Record</th>
            <th title="The price divided by the bidder's reliability. The lowest wins.">Score</th>
          </tr>
        </thead>
        <tbody>
          {bids.map(({ worker, price, good, total, score }, place) => (
            <tr key={worker} className={place === 0 ? 'winner' : undefined}>
              <td>{nameOf(worker)}</td>
              <td>{figure(price, token)}</td>
              <td>{total > 0 ? `${good} of ${total}` : 'new'}</td>
              <td>{figure(score, token)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  )
}

function Reasons({ failed }: Pick<Extract<Event, { type: 'verdict' }>, 'failed'>) {
  return (
    <ul className="stack tight">
      {[...new Map(failed.map((item) => [item.text, item])).values()].map(({ text, reason }) => (
        <Verdict key={text} passed={false}>
          <p dir="auto">{text}</p>
          <small>{reason}</small>
        </Verdict>
      ))}
    </ul>
  )
}

function tell(event: Event, cast: Cast): [icon: IconName, headline: string, detail?: ReactNode] {
  const { nameOf, token } = cast
  const isReport = 'task' in event && event.task === 0
  const task = 'task' in event && !isReport ? `task ${event.task}` : 'the report'
  const [item, role] = isReport ? (['sentence', 'synthesizer'] as const) : (['claim', 'researcher'] as const)
  const remark = (text: string) => <small dir="auto">{text}</small>
  switch (event.type) {
    case 'posted':
      return [
        'coin',
        `${money(event.budget, token)} went into escrow`,
        remark(`The panel was named before any work began: ${event.critics.map(nameOf).join(', ')}.`),
      ]
    case 'task':
      return ['planner', `Bids were invited for ${task}`, event.task > 0 && remark(event.aspect)]
    case 'award':
      return [role, `${nameOf(event.worker)} won ${task}`, <Auction key="bids" bids={event.bids} {...cast} />]
    case 'work':
      return [role, `${nameOf(event.worker)} handed in ${plural(event.count, item)} for ${task}`]
    case 'verdict':
      if (event.count === 0)
        return [
          'critic',
          `Nothing was found for ${task}`,
          remark('An honest “nothing found” is unpaid, and no mark against anyone.'),
        ]
      return [
        'critic',
        `The panel approved ${event.approved} of ${plural(event.count, item)} for ${task}`,
        event.failed.length > 0 && <Reasons key="reasons" failed={event.failed} />,
      ]
    case 'rework':
      return [
        'again',
        `${nameOf(event.worker)} has one more attempt at ${task}`,
        remark("It has the critics' reasons to work from."),
      ]
    case 'void':
      return ['alert', `The award of ${task} to ${nameOf(event.worker)} is void`, remark(event.reason)]
    case 'forfeit':
      return ['alert', `${nameOf(event.worker)} forfeited ${task}: ${event.reason}`]
    case 'answer': {
      const said = event.display === null ? 'gave no answer' : `answered “${event.display}”`
      return ['critic', `${nameOf(event.critic)} ${said}`, remark(event.reason)]
    }
    case 'recusal':
      return ['critic', `${nameOf(event.critic)} recused itself`, remark(event.reason)]
    case 'stopped':
      return ['alert', 'The bounty was stopped', remark('No more is awarded. Awarded work is still reviewed and paid.')]
    case 'absent':
      return event.role === 'planner'
        ? [
            'alert',
            'The planner gives no sign of life',
            remark('Awarded work is reviewed and paid, and the rest is refunded.'),
          ]
        : [
            'alert',
            'Too few critics give a sign of life',
            remark('Unless they come back, the bounty is refunded early.'),
          ]
    case 'waiting':
      return [
        'again',
        `Waiting for ${event.agents.map(nameOf).join(', ')} to ${event.to}`,
        remark(`Until ${new Date(event.untilMs).toLocaleString()} at the latest.`),
      ]
    case 'usage': {
      const cost = event.costUsd === undefined ? '' : `, for about $${event.costUsd.toFixed(4)}`
      const tokens = (event.inputTokens + event.outputTokens).toLocaleString('en')
      return ['coin', `Chat models have used ${tokens} tokens in ${plural(event.calls, 'call')}${cost}`]
    }
    case 'notice':
      return ['alert', `${noticeLeads[event.kind] ?? 'Left out:'} ${event.subject}`, remark(event.message)]
    case 'failed':
      return ['alert', 'The bounty was interrupted', remark(event.reason)]
    case 'ended':
      return [
        'coin',
        event.settlement.state === 'closed' ? 'The bounty was settled' : 'The bounty ended',
        <Payouts key="payouts" settlement={event.settlement} nameOf={nameOf} />,
      ]
  }
}

function elapsed(ms: number): string {
  const seconds = Math.max(0, ms) / 1000
  return seconds < 100
    ? `${seconds.toFixed(1)} s`
    : seconds < 6000
      ? `${Math.round(seconds / 60)} min`
      : `${(seconds / 3600).toFixed(1)} h`
}

export function Timeline({ entries, nameOf }: { entries: TimelineEntry[]; nameOf: NameOf }) {
  const { token } = useSwarm()
  const latestUsage = entries.findLast(({ event }) => event.type === 'usage')
  const told = entries
    .filter((entry) => entry.event.type !== 'usage' || entry === latestUsage)
    .map((entry) => ({ ...entry, parts: tell(entry.event, { nameOf, token }) }))
  return (
    <>
      <p className="unseen" aria-live="polite">
        {told.findLast(({ event }) => event.type !== 'usage')?.parts[1]}
      </p>
      <ol className="timeline" reversed>
        {told.toReversed().map(({ id, atMs, parts: [icon, headline, detail] }) => (
          <li key={id}>
            <time dateTime={new Date(atMs).toISOString()}>{elapsed(atMs - (entries[0]?.atMs ?? atMs))}</time>
            <Avatar of={icon} />
            <div className="entry">
              <strong>{headline}</strong>
              {detail}
            </div>
          </li>
        ))}
      </ol>
    </>
  )
}
