// Whether anyone is still following a bounty. A follower holds a numbered lock, which ends with its process.

import { join } from 'node:path'
import { SwarmError } from '@scholar-swarm/sdk'
import { isLocked, tryLock } from '../home/files.ts'
import type { BountyRecord, Records } from './records.ts'

const maxFollowers = 128

export function followersIn(stack: AsyncDisposableStack, folder: string, records: Records) {
  const lockOf = (number: number) => join(folder, `${number}.lock`)
  const held = stack.use(new DisposableStack())
  let own: number | undefined

  /** An earlier command may have had the same number, and what it left must not look followed. */
  function takeNumber(): number {
    const number = Array(maxFollowers)
      .keys()
      .find((each) => held.use(tryLock(lockOf(each))))
    if (number === undefined)
      throw new SwarmError(`${maxFollowers} commands are following bounties in this home already.`, {
        fix: 'Wait for one to finish, and try again.',
      })
    records.atomically(() => {
      for (const left of records.running().filter(({ follower }) => follower === number)) {
        if (left.shown.id === '') records.remove(left)
        else records.save({ ...left, follower: undefined })
      }
    })
    return number
  }

  return {
    /** This command's number. */
    own: (): number => (own ??= takeNumber()),

    isFollowed: ({ shown, follower }: BountyRecord): boolean =>
      shown.status === 'running' && follower !== undefined && (follower === own || isLocked(lockOf(follower))),
  }
}
