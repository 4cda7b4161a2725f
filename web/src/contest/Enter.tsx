import type { ContestResult } from '@scholar-swarm/sdk/contest/public'
import { type FormEvent, useState } from 'react'
import { call } from '../api.ts'
import { useAction } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Alert, Card } from '../parts.tsx'

type Entered = { entry: number; entrant: string }

/** It takes two buttons, because an entry is never edited. */
export function Enter({ result: { contest, conditions }, onEntered }: { result: ContestResult; onEntered(): void }) {
  const [isAsked, setAsked] = useState(false)
  const [entered, setEntered] = useState<Entered>()
  const { busy, problem, run } = useAction()

  function enter(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault()
    if (!isAsked) {
      setAsked(true)
      return
    }
    const form = new FormData(event.currentTarget)
    const body = { title: form.get('title'), text: form.get('text'), as: form.get('as') || undefined }
    run(async () => {
      setEntered(await call<Entered>(`/contests/${contest}/entries`, { body }).finally(() => setAsked(false)))
      onEntered()
    })
  }

  if (entered) {
    return (
      <Card title="To enter">
        <div className="notice good" role="status">
          <Icon name="check" />
          <p>
            <strong>You have made entry {entered.entry}.</strong> It is sealed until the window closes. A prize goes to
            this node's key <code>{entered.entrant}</code>.
          </p>
        </div>
        <button type="button" onClick={() => setEntered(undefined)}>
          Enter as someone else
        </button>
      </Card>
    )
  }
  return (
    <Card title="To enter">
      <form className="stack tight" onSubmit={enter} onChange={() => setAsked(false)}>
        <label className="field">
          Title
          <input name="title" dir="auto" maxLength={200} required />
        </label>
        <label className="field">
          Your entry
          <textarea className="entry" name="text" dir="auto" rows={8} required />
          <small>Up to {conditions.deliverable.maxWords.toLocaleString('en')} words.</small>
        </label>
        <label className="field">
          Enter as
          <input name="as" pattern="[a-z0-9][a-z0-9\-]{0,49}" autoCapitalize="none" />
          <small>Optional: small letters, digits and dashes. Each name has a key of this node, and enters once.</small>
        </label>
        <button type="submit" className="primary" aria-disabled={busy}>
          {busy ? 'Sealing and entering…' : isAsked ? 'Yes, enter it for good' : 'Enter the contest'}
        </button>
        <small role="status">
          {isAsked && 'An entry cannot be edited or withdrawn, and is published with the results.'}
        </small>
      </form>
      <Alert problem={problem} />
      <small>
        To enter a file: <code>scholar-swarm contest enter FILE --contest {contest.slice(0, 10)}</code>
      </small>
    </Card>
  )
}
