import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf, type Poster, type Terms } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { archivedResult } from '../home/archive.ts'
import { homeFolder } from '../home/folders.ts'
import type { Membership } from '../network/membership.ts'
import type { Screen } from '../screen/screen.ts'
import type { Sources } from '../sources/sources.ts'
import type { OnPoster } from '../swarm/swarm.ts'
import { joinAsPoster } from './join.ts'

const lockPollMs = 500

type Rejoining = {
  bounty: Hex
  terms: Terms
  /** The wallet that posted it. */
  name: string
  /** What the poster's librarian served it, if a gateway chose that. */
  sources?: Sources
  member: Membership
  screen: Screen
  signal: AbortSignal
  onPoster: OnPoster
  /** Aborts when it is too late to wait for the wallet. */
  late: AbortSignal
}

/** Joins the network again as a bounty's poster. `undefined` if another command that held the wallet collected the report. */
export async function rejoin(
  stack: AsyncDisposableStack,
  { bounty, terms, name, sources, late, ...context }: Rejoining,
): Promise<Poster | undefined> {
  const { member, screen, signal } = context
  for (let looks = 0; !stack.use(member.tryLock(name)); looks++) {
    if (looks === 0) screen.say('Another command in this home is following the bounty. Waiting for its report.')
    if (archivedResult(homeFolder(), bounty)) return undefined
    late.throwIfAborted()
    await sleep(lockPollMs, undefined, { signal })
  }

  const { poster, librarian } = await joinAsPoster(stack, name, context)
  if (Date.now() >= terms.deadline * 1000)
    screen.say('Its deadline has passed. Collecting its messages from the agents.')
  else
    await librarian
      .resume(bounty, sources)
      .catch((error) => screen.warn(`Your sources are not served: ${messageOf(error)}`))
  return poster
}
