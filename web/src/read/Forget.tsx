import type { ApiForgotten } from '@scholar-swarm/sdk/api'
import { useState } from 'react'
import { call } from '../api.ts'
import { useAction } from '../hooks.ts'
import { Alert, Card } from '../parts.tsx'
import { Link, Title } from '../router.tsx'

/** It takes two buttons, because it cannot be undone. */
export function Forget({ id, onForgotten }: { id: string; onForgotten(forgotten: ApiForgotten): void }) {
  const [isAsked, setAsked] = useState(false)
  const { busy, problem, run } = useAction()
  const forget = () => run(() => call<ApiForgotten>(`/bounties/${id}/forget`, { body: {} }).then(onForgotten))
  return (
    <Card title="Forget this bounty">
      <div className="row wrap">
        <button type="button" onClick={() => setAsked(!isAsked)}>
          {isAsked ? 'Keep it' : 'Forget'}
        </button>
        {isAsked && (
          <button type="button" aria-disabled={busy} onClick={forget}>
            Yes, forget it for good
          </button>
        )}
      </div>
      <small>
        It removes the question, the report and its uploads from this node, but no library. It cannot be undone.
      </small>
      <Alert problem={problem} />
    </Card>
  )
}

type Removed = Pick<ApiForgotten, 'removed' | 'stays'> & { title: string; back: { href: string; to: string } }

export function Removal({ title: heading, removed, stays, back }: Removed) {
  return (
    <div className="narrow stack">
      <Title>{heading}</Title>
      {Object.entries({ Removed: removed, 'What stays': stays }).map(([title, lines]) => (
        <Card key={title} title={title}>
          <ul className="stack tight">
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </Card>
      ))}
      <p>
        <Link href={back.href}>Back to {back.to}</Link>
      </p>
    </div>
  )
}
