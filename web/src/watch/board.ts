// Who is doing what, worked out from the timeline so far.
import type { ApiSwarm, TimelineEntry } from '@scholar-swarm/sdk/api'
import { plural } from '@scholar-swarm/sdk/outline'
import { money, type NameOf, sum } from '../format.ts'
import type { IconName } from '../Icon.tsx'

type Event = TimelineEntry['event']
type Stage = 'bidding' | 'working' | 'checking' | 'judged'
type Task = {
  number: number
  aspect: string
  stage: Stage
  worker?: string
  bidders: string[]
  lost: string[]
  count: number
  approved: number
  isRework: boolean
}

export type Node = {
  id: string
  icon: IconName | number
  name: string
  doing: string
  tone: 'busy' | 'done' | 'idle' | 'bad'
  paid?: string
}
export type Edge = { from: string; to: string; kind: 'busy' | 'done' | 'outbid' }
export type Board = ReturnType<typeof boardOf>

function tasksOf(events: Event[]): Task[] {
  const tasks = new Map<number, Task>()
  for (const event of events) {
    if (event.type === 'task') {
      const fresh = { bidders: [], lost: [], count: 0, approved: 0, isRework: false }
      tasks.set(event.task, { number: event.task, aspect: event.aspect, stage: 'bidding', ...fresh })
    }
    const task = 'worker' in event && tasks.get(event.task)
    if (!task) continue
    if (event.type === 'award') {
      task.bidders.push(...event.bids.map(({ worker }) => worker))
      Object.assign(task, { stage: 'working', worker: event.worker, isRework: false, count: 0, approved: 0 })
    }
    if (event.type === 'forfeit' || event.type === 'void') task.lost.push(event.worker)
    // News of an earlier award may come after the next one was made.
    if (event.worker !== task.worker) continue
    if (event.type === 'work') Object.assign(task, { stage: 'checking', count: event.count })
    if (event.type === 'verdict') Object.assign(task, { stage: 'judged', approved: event.approved })
    if (event.type === 'rework') Object.assign(task, { stage: 'working', isRework: true })
    if (task.lost.includes(event.worker)) Object.assign(task, { stage: 'bidding', worker: undefined })
  }
  return [...tasks.values()]
}

function progressOf(
  { number, stage, count, approved, isRework, lost }: Task,
  isOver: boolean,
): Pick<Node, 'doing' | 'tone'> {
  const items = plural(count, number === 0 ? 'sentence' : 'claim')
  if (stage === 'judged')
    return count === 0
      ? { doing: 'Nothing found', tone: 'idle' }
      : { doing: `${approved} of ${items} approved`, tone: approved > 0 ? 'done' : 'bad' }
  if (stage === 'bidding' && lost.length > 0) return { doing: 'Forfeited', tone: 'bad' }
  if (isOver) return { doing: 'Not finished', tone: 'idle' }
  const working = isRework ? 'Second attempt' : number === 0 ? 'Writing the report' : 'Being researched'
  return { doing: { bidding: 'Taking bids', working, checking: `${items} in review` }[stage], tone: 'busy' }
}

const total = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0)
const numbered = (tasks: Task[]) => `task${tasks.length > 1 ? 's' : ''} ${tasks.map(({ number }) => number).join(', ')}`

export function boardOf(entries: TimelineEntry[], nameOf: NameOf, token: ApiSwarm['token']) {
  const events = entries.map(({ event }) => event)
  const posted = events.find((event) => event.type === 'posted')
  const ended = events.find((event) => event.type === 'ended')
  const isOver = ended !== undefined || events.some(({ type }) => type === 'failed')
  const all = tasksOf(events)
  const tasks = all.filter(({ number }) => number > 0)
  const report = all.find(({ number }) => number === 0)
  const at = (stage: Stage, among = all) => (isOver ? [] : among.filter((task) => task.stage === stage))
  const verdicts = events.filter((event) => event.type === 'verdict').filter(({ task }) => task > 0)

  function agent(icon: IconName, id: string, busy: string | false, rest: string, hasWorked: boolean): Node {
    const payouts = ended?.settlement.payouts.filter(({ address }) => address === id) ?? []
    const paid = payouts.length > 0 ? `+${money(sum(payouts.map(({ amount }) => amount)), token)}` : undefined
    return { id, icon, name: nameOf(id), doing: busy || rest, tone: busy ? 'busy' : hasWorked ? 'done' : 'idle', paid }
  }

  function plannerBusy(): string | false {
    if (isOver || at('working').length + at('checking').length > 0) return false
    if (at('bidding').length > 0) return 'Running the auction'
    return all.length === 0 ? 'Planning' : report ? 'Settling' : 'Looking for gaps'
  }

  function researcher(address: string): Node {
    const own = tasks.filter(({ worker }) => worker === address)
    const working = at('working', own)
    const approved = plural(total(own.map((task) => task.approved)), 'claim')
    const idle = tasks.some(({ lost }) => lost.includes(address)) ? 'Forfeited' : 'Outbid'
    const rest =
      own.length === 0 ? idle : at('checking', own).length > 0 ? 'Awaiting a verdict' : `${approved} approved`
    return agent('researcher', address, working.length > 0 && `On ${numbered(working)}`, rest, own.length > 0)
  }

  function critic(address: string): Node {
    if (events.some((event) => event.type === 'recusal' && event.critic === address))
      return agent('critic', address, false, 'Recused', false)
    const queue = at('checking')
    const busy =
      queue.length > 0 &&
      `Checking ${report?.stage === 'checking' ? 'the report' : plural(total(queue.map(({ count }) => count)), 'claim')}`
    const judged = total(verdicts.map(({ count }) => count))
    return agent(
      'critic',
      address,
      busy,
      judged > 0 ? `${plural(judged, 'claim')} reviewed` : 'Waiting for claims',
      judged > 0,
    )
  }

  const critics = posted?.critics ?? []
  const researchers = [
    ...new Set([...tasks.flatMap(({ worker }) => worker ?? []), ...tasks.flatMap(({ bidders }) => bidders)]),
  ]
  const unhired: Node = {
    id: 'writer',
    icon: 'synthesizer',
    name: 'Synthesizer',
    doing: isOver ? 'Never hired' : 'Not hired yet',
    tone: 'idle',
  }
  const writer = {
    ...(report?.worker ? agent('synthesizer', report.worker, false, '', true) : unhired),
    ...(report && progressOf(report, isOver)),
  }
  const planner = posted && agent('planner', posted.planner, plannerBusy(), `${plural(tasks.length, 'task')} set`, true)

  const flow = (from: string, to: string, isBusy: boolean): Edge => ({
    from,
    to,
    kind: isBusy && !isOver ? 'busy' : 'done',
  })
  const edges = [
    ...tasks.flatMap(({ number, stage, worker, bidders }): Edge[] => [
      flow(planner?.id ?? '', `task ${number}`, stage === 'bidding'),
      ...[...new Set(bidders)].map(
        (to): Edge =>
          to === worker
            ? flow(`task ${number}`, to, stage === 'working')
            : { from: `task ${number}`, to, kind: 'outbid' },
      ),
    ]),
    ...researchers.flatMap((address) => {
      const handedIn = events.some((event) => event.type === 'work' && event.worker === address)
      return handedIn
        ? critics.map((to) =>
            flow(
              address,
              to,
              at('checking').some(({ worker }) => worker === address),
            ),
          )
        : []
    }),
    ...(report?.worker ? critics.map((from) => flow(from, writer.id, report.stage !== 'judged')) : []),
  ]

  const taskNodes = tasks.map(
    (task): Node => ({ id: `task ${task.number}`, icon: task.number, name: task.aspect, ...progressOf(task, isOver) }),
  )
  const approved = total(tasks.map((task) => task.approved))
  return {
    columns: [
      { title: 'Plan', nodes: planner ? [planner] : [] },
      { title: 'Tasks', nodes: taskNodes },
      { title: 'Research', nodes: researchers.map(researcher) },
      { title: 'Review', nodes: critics.map(critic) },
      { title: 'Write', nodes: [writer] },
    ],
    edges,
    figures: {
      Tasks: tasks.length,
      Bids: total(all.map(({ bidders }) => bidders.length)),
      'Claims approved': approved,
      'Not approved': total(verdicts.map(({ count, approved: passed }) => count - passed)),
      [ended ? 'Paid out' : 'In escrow']: money(
        ended ? sum(ended.settlement.payouts.map(({ amount }) => amount)) : (posted?.budget ?? 0n),
        token,
      ),
    },
  }
}
