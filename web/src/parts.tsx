// The small pieces that every view uses.
import type { AskResult } from '@scholar-swarm/sdk'
import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { type ReactNode, useId } from 'react'
import type { Problem } from './api.ts'
import type { Loaded } from './hooks.ts'
import { Icon, type IconName } from './Icon.tsx'

export function Alert({ problem, retry }: { problem?: Pick<Problem, 'message' | 'fix'>; retry?(): void }) {
  if (!problem) return null
  return (
    <div className="notice bad" role="alert">
      <Icon name="alert" />
      <p>
        <strong>{problem.message}</strong> {problem.fix}
      </p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  )
}

export function Warning({ children }: { children: ReactNode }) {
  return (
    <div className="notice warn">
      <Icon name="alert" />
      <p>{children}</p>
    </div>
  )
}

/** Shows a value once it is there, and until then that it is loading or why it cannot. */
export function When<Value>({ loaded, children }: { loaded: Loaded<Value>; children(value: Value): ReactNode }) {
  if (loaded.value !== undefined) return children(loaded.value)
  if (loaded.problem) return <Alert problem={loaded.problem} retry={loaded.reload} />
  return (
    <div className="skeleton" role="status">
      <span className="unseen">Loading…</span>
      <i />
      <i />
      <i />
    </div>
  )
}

export function Empty({ icon, title, children }: { icon: IconName; title: string; children: ReactNode }) {
  return (
    <div className="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  )
}

export function Card({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  const id = useId()
  return (
    <section className="card" aria-labelledby={id}>
      <div className="card-head">
        <h2 id={id}>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  )
}

const statuses = {
  running: ['live', 'Running'],
  answered: ['good', 'Answered'],
  partial: ['warn', 'Partly answered'],
  unanswered: ['', 'No answer found'],
  expired: ['bad', 'Expired'],
  failed: ['bad', 'Failed'],
  unfinished: ['warn', 'Unfinished'],
  stopping: ['live', 'Stopping'],
  stopped: ['', 'Stopped'],
  attested: ['good', 'Attested'],
  split: ['warn', 'Split'],
  undecided: ['', 'Critics could not decide'],
  'no-evidence': ['', 'No evidence found'],
  unread: ['warn', 'A source was not read'],
  searchRefused: ['warn', 'Searches were refused'],
  searchFailed: ['warn', 'Searches failed'],
  unconfirmed: ['warn', 'One researcher found nothing'],
  noAnswer: ['', 'No answer'],
}

/** An ask without an answer does not show that the sources have none. */
export function standingOfAsk({ status, cause }: Pick<AskResult, 'status' | 'cause'>) {
  return status === 'unanswered' ? (cause ?? 'noAnswer') : status
}

/** An ask that has ended stands as its panel left it, unless its research was never finished. */
export function standingOf({
  status,
  ask,
  unfinished,
  unread,
  unconfirmed,
  stopped,
}: Pick<ApiBounty, 'status' | 'ask' | 'unfinished' | 'unread' | 'unconfirmed' | 'stopped'>) {
  if (unfinished) return 'unfinished'
  if (stopped && status !== 'failed') return status === 'running' ? 'stopping' : 'stopped'
  if (unread?.search) return unread.search === 'refused' ? 'searchRefused' : 'searchFailed'
  if (unread) return 'unread'
  if (unconfirmed) return 'unconfirmed'
  if (!ask?.status || (ask.status === 'unanswered' && status !== 'unanswered')) return status
  return standingOfAsk({ status: ask.status, cause: ask.cause })
}

export const toneOf = (status: keyof typeof statuses) => statuses[status][0]

export function Status({ status }: { status: keyof typeof statuses }) {
  const [tone, label] = statuses[status]
  return <span className={`pill ${tone}`}>{label}</span>
}

export function Avatar({ of }: { of: IconName }) {
  return (
    <span className={`avatar ${of}`}>
      <Icon name={of} />
    </span>
  )
}

export function Verdict({ passed, children }: { passed?: boolean; children: ReactNode }) {
  const [tone, icon] =
    passed === undefined
      ? (['warn', 'undecided'] as const)
      : passed
        ? (['good', 'check'] as const)
        : (['bad', 'cross'] as const)
  return (
    <li className={`verdict ${tone}`}>
      <Icon name={icon} />
      <div>{children}</div>
    </li>
  )
}

/** Parts of a whole, side by side. The figures stand beside it, so it is decoration. */
export function Bar({ parts }: { parts: [kind: string, size: number][] }) {
  return (
    <div className="bar" aria-hidden="true">
      {parts.map(([kind, size]) => size > 0 && <i key={kind} className={kind} style={{ flexGrow: size }} />)}
    </div>
  )
}
