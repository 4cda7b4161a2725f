// A stop is noted in the history. So it reaches whichever command runs the bounty, now or after a restart.

import { InputError, messageOf, type Poster, UnstoppableError } from '@scholar-swarm/sdk'
import type { ApiBounty } from '@scholar-swarm/sdk/api'
import { recordOnChain } from '../history/adoption.ts'
import { pollMs } from '../history/history.ts'
import { shortId } from '../text/values.ts'
import type { Context } from './context.ts'
import { refuseIfForgotten, requireId } from './forgetting.ts'
import { escrowOf, type HomeBounty } from './posters.ts'

export class EndedError extends InputError {
  override readonly name = 'Bounty.EndedError'
}

/** Has a poster that has just started pass on the stops of its bounties, until the service stops. */
export function heedStops({ history, screen, signal }: Context, poster: Poster): void {
  if (signal.aborted) return
  let lastCause = ''
  function look(): void {
    try {
      for (const { bounty, shown } of history.records.running()) if (bounty && shown.stopped) poster.stopBounty(bounty)
    } catch (error) {
      if (messageOf(error) !== lastCause) screen.warn(`A stop cannot be passed on yet: ${messageOf(error)}`)
      lastCause = messageOf(error)
    }
  }
  const timer = setInterval(look, pollMs).unref()
  signal.addEventListener('abort', () => clearInterval(timer), { once: true })
  look()
}

export function stoppingOf(context: Context, onChain: (id: string) => Promise<HomeBounty>) {
  const { history, signal } = context

  /** Resolves once the stop is noted. It is safe to repeat. */
  return async function stop(id: string): Promise<ApiBounty> {
    requireId(id)
    const found = await onChain(id)
    if (found.ask) throw new UnstoppableError()
    const record = recordOnChain(context, found)
    refuseIfForgotten(record)
    if (record.shown.stopped) return history.show(record)
    const isOpen = (await escrowOf(found, signal)).state === 'open'
    const stopped = history.records.update(record, ({ shown, outcome }) => {
      if (isOpen && !outcome) shown.stopped = true
    })
    if (stopped.shown.stopped) return history.show(stopped)
    throw new EndedError(`Bounty ${shortId(found.bounty)} has ended already.`, {
      fix: `For its report, run: scholar-swarm bounties follow ${shortId(found.bounty)}`,
    })
  }
}
