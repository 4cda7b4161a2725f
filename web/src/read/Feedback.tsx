import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { useState } from 'react'
import { call } from '../api.ts'
import { useAction } from '../hooks.ts'
import { Icon } from '../Icon.tsx'
import { Alert, Card } from '../parts.tsx'

export function Rating({ bounty: { id, rating: given, ask }, reload }: { bounty: ApiBounty; reload(): void }) {
  const [chosen, setChosen] = useState(0)
  const { busy, problem, run } = useAction()
  const shown = given ?? chosen
  return (
    <Card title={`Rate this ${ask ? 'answer' : 'report'}`}>
      <form
        className="row wrap"
        action={() => run(() => call(`/bounties/${id}/rating`, { body: { rating: chosen } }).then(reload))}
      >
        <fieldset className="stars" disabled={given !== undefined}>
          <legend className="unseen">Rating</legend>
          {[1, 2, 3, 4, 5].map((stars) => (
            <label key={stars} className={stars <= shown ? 'lit' : undefined}>
              <input
                type="radio"
                name="rating"
                required
                aria-label={`${stars} of 5`}
                checked={stars === shown}
                onChange={() => setChosen(stars)}
              />
              <Icon name="star" />
            </label>
          ))}
        </fieldset>
        {given === undefined && (
          <button type="submit" aria-disabled={busy}>
            Send rating
          </button>
        )}
        <small className="whole" role="status">
          {given ? `You rated it ${given} of 5.` : 'You can rate it once.'} A rating goes on the chain, for the{' '}
          {ask ? '' : 'synthesizer and the '}critics.
        </small>
      </form>
      <Alert problem={problem} />
    </Card>
  )
}
