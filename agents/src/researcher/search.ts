import type { Hit, SourcedClaim, Task } from '@scholar-swarm/sdk'

/** What a researcher has to choose claims from. */
export type Search = {
  task: Task
  hits: Hit[]
  /** Whether a claim is neither approved already nor was rejected in the first attempt. */
  isFresh(claim: SourcedClaim): boolean
  /** The most claims to hand in. */
  count: number
}
