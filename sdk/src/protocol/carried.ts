// A follow-up's first task carries over claims that were approved earlier in its thread. Its price is nothing. A researcher's
// node has them sealed afresh and the critics judge them again, so nobody takes the poster's word, and the bundle needs no other.
import type { ApprovedClaim, Task } from '../evidence/work.ts'
import { briefSchema } from './contents.ts'
import type { Docket } from './docket.ts'

const carryingTask = 1

export const isCarrying = (docket: Docket, task: number) =>
  task === carryingTask && docket.posting.body.carries === true

export function carriedBy(docket: Docket) {
  return docket.posting.body.carries && docket.content(docket.posting, briefSchema)?.followUp?.carried
}

/** `tasks` are all of the bounty's, in order. */
export const plannedAmong = <Each>(docket: Docket, tasks: Each[]) =>
  tasks.filter((_, at) => !isCarrying(docket, at + 1))

const wordsIn = (...texts: string[]) =>
  new Set(
    texts
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]{3,}/gu),
  )

/** For a writer: each carried claim comes last, under the planned task that has most of its words. */
export function underPlannedTasks(docket: Docket, tasks: Task[], claims: ApprovedClaim[]) {
  const planned = plannedAmong(docket, tasks)
  if (planned.length === tasks.length) return { tasks, claims }
  const isPlanned = ({ task }: ApprovedClaim) => planned.some(({ aspect }) => aspect === task.aspect)
  function placed(claim: ApprovedClaim): ApprovedClaim {
    const words = wordsIn(claim.text, claim.passage.heading ?? '')
    const shared = ({ aspect, question }: Task) => wordsIn(aspect, question).intersection(words).size
    const [task = claim.task] = planned.toSorted((a, b) => shared(b) - shared(a))
    return { ...claim, task }
  }
  return {
    tasks: planned,
    claims: [...claims.filter(isPlanned), ...claims.filter((each) => !isPlanned(each)).map(placed)],
  }
}
