import type { ApiBounty, ApiThread } from '@scholar-swarm/sdk/api'
import type { Bounties } from './bounties.ts'

/** A thread is cut where a bounty has been forgotten. */
export function threadIn(bounties: Bounties, id: string): ApiThread {
  const all = new Map(bounties.list().map((each) => [each.id, each]))
  function firstOf(bounty: ApiBounty): string {
    let first = bounty
    for (let earlier = all.get(first.followUpOf ?? ''); earlier; earlier = all.get(first.followUpOf ?? ''))
      first = earlier
    return first.id
  }
  function answerOf({ id: own, status }: ApiBounty): string | undefined {
    const result = status === 'answered' ? bounties.result(own) : undefined
    return result?.report.answer?.text ?? result?.ask?.display ?? undefined
  }
  const first = firstOf(bounties.find(id))
  const thread = [...all.values()].filter((each) => firstOf(each) === first).reverse()
  return { items: thread.map((each) => ({ ...each, answer: answerOf(each) })) }
}
