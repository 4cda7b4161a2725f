import { type SyntheticEvent, useState } from 'react'
import { useAction } from '../hooks.ts'
import { Alert } from '../parts.tsx'
import { libraryPath } from '../post/libraries.ts'
import { navigate } from '../router.tsx'
import { changeLibrary } from './calls.ts'

/** Opens the library of a name, which is made if it is new, and is given the uploads of `fromBounty`. */
export function NewLibrary({ label, action, fromBounty }: { label: string; action: string; fromBounty?: string }) {
  const [name, setName] = useState('')
  const { busy, problem, run } = useAction()
  function onSubmit(event: SyntheticEvent): void {
    event.preventDefault()
    run(async () => navigate(libraryPath((await changeLibrary(name, 'files', { fromBounty })).name)))
  }
  return (
    <form className="stack tight naming" onSubmit={onSubmit}>
      <div className="row">
        <label className="field grow">
          {label}
          <input
            dir="auto"
            required
            maxLength={100}
            pattern=".*[\p{L}\p{N}].*"
            title="It needs a letter or a digit."
            value={name}
            onChange={({ target }) => setName(target.value)}
            placeholder="Annual reports"
          />
        </label>
        <button type="submit" className="primary" aria-disabled={busy}>
          {action}
        </button>
      </div>
      <Alert problem={problem} />
    </form>
  )
}
