import { useState } from 'react'
import { call } from '../api.ts'
import { useAction } from '../hooks.ts'
import { Alert } from '../parts.tsx'

/** It takes two buttons, because it cannot be undone. */
export function Stop({ id, onStopped }: { id: string; onStopped(): void }) {
  const [isAsked, setAsked] = useState(false)
  const { busy, problem, run } = useAction()
  const stop = () => run(() => call(`/bounties/${id}/stop`, { body: {} }).then(onStopped))
  return (
    <>
      <div className="row wrap">
        <button type="button" onClick={() => setAsked(!isAsked)}>
          {isAsked ? 'Let it run' : 'Stop'}
        </button>
        {isAsked && (
          <>
            <button type="button" aria-disabled={busy} onClick={stop}>
              Yes, stop it
            </button>
            <small>No more is awarded. Awarded work is reviewed and paid, and the rest is refunded.</small>
          </>
        )}
      </div>
      <Alert problem={problem} />
    </>
  )
}
