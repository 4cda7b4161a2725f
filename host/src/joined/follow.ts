import { setTimeout as sleep } from 'node:timers/promises'
import { type FinishedBounty, messageOf, SwarmError, type Terms, type Token, type Watcher } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { archivedBounty } from '../home/archive.ts'
import { homeFolder } from '../home/folders.ts'
import type { Membership } from '../network/membership.ts'
import type { Screen } from '../screen/screen.ts'
import { waitForBounty } from '../swarm/waitForBounty.ts'
import { joinAsPoster } from './join.ts'

/** How long after a bounty's deadline a command waits for the agents to hand over its messages. */
const collectMs = 120_000

type Following = {
  bounty: Hex
  terms: Terms
  name: string
  member: Membership
  screen: Screen
  signal: AbortSignal
  watch(token: Token): Watcher
}

/** Watches a bounty that was posted earlier. `undefined` if the home no longer has its journal. */
export async function followOnNetwork(
  stack: AsyncDisposableStack,
  { bounty, terms, name, watch, ...context }: Following,
): Promise<FinishedBounty | undefined> {
  const { member, screen, signal } = context
  const endsAtMs = Math.max(Date.now(), terms.deadline * 1000) + collectMs
  const late = new SwarmError('The agents that hold its report did not hand it over in time.', {
    fix: 'Nothing is lost. Try again when its planner or a critic is online: they keep it for a week.',
  })

  for (let looks = 0; !stack.use(member.tryLock(name)); looks++) {
    if (looks === 0) screen.say('Another command in this home is following the bounty. Waiting for its report.')
    const archived = archivedBounty(homeFolder(), bounty)
    if (archived) return archived
    if (Date.now() > endsAtMs) throw late
    await sleep(500, undefined, { signal })
  }

  const { poster, token, librarian } = await joinAsPoster(stack, name, context)
  const following = poster.follow(bounty, watch(token))
  // It may have ended while the poster was joining.
  if (!following) return archivedBounty(homeFolder(), bounty)
  if (Date.now() >= terms.deadline * 1000)
    screen.say('Its deadline has passed. Collecting its messages from the agents.')
  else await librarian.resume(bounty).catch((error) => screen.warn(`Your sources are not served: ${messageOf(error)}`))

  const lost = new AbortController()
  stack.adopt(
    setInterval(() => Date.now() > endsAtMs && lost.abort(late), 1000),
    clearInterval,
  )
  return waitForBounty(following, { lost: lost.signal, screen, signal })
}
