import { useEffect } from 'react'
import { Icon } from '../Icon.tsx'
import { Link } from '../router.tsx'
import { dismiss, recoverOutbox, type Sent, useOutbox } from './outbox.ts'

function Notice({ id, sent: { question, bounty, problem, draft } }: { id: string; sent: Sent }) {
  const [href, label] = bounty ? [`/bounties/${bounty}`, 'Open it'] : [draft, 'Open the draft']
  return (
    <div className={`notice ${bounty ? 'good' : problem ? 'bad' : 'warn'}`}>
      <Icon name={bounty ? 'check' : problem ? 'alert' : 'upload'} />
      <p>
        “<bdi>{question}</bdi>”{' '}
        {problem && !bounty ? (
          <>
            <strong>{problem.message}</strong> {problem.fix}
          </>
        ) : (
          <strong>{bounty ? 'has been posted.' : 'is being posted…'}</strong>
        )}
      </p>
      {href && (
        <Link className="button" href={href} onClick={() => dismiss(id)}>
          {label}
        </Link>
      )}
      {(bounty || problem) && (
        <button type="button" className="quiet" aria-label="Dismiss" onClick={() => dismiss(id)}>
          <Icon name="cross" />
        </button>
      )}
    </div>
  )
}

/** Tells, on every page, of the postings whose form has been left. */
export function SentNotices() {
  const left = Object.entries(useOutbox()).filter(([, { isAttended }]) => !isAttended)
  useEffect(recoverOutbox, [])
  return (
    <div className="stack tight outbox" aria-live="polite">
      {left.map(([id, sent]) => (
        <Notice key={id} id={id} sent={sent} />
      ))}
    </div>
  )
}
