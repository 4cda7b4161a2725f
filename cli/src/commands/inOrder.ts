import pLimit from 'p-limit'

/** How many bounties of a batch run at a time. More would only queue for the same models, with their deadlines running. */
const batchWidth = 2

/** Runs a few jobs at a time. Each outcome is given as soon as those before it are, and then let go of. */
export async function* inOrder<Job, Outcome>(
  jobs: readonly Job[],
  run: (job: Job) => Promise<Outcome>,
  signal: AbortSignal,
): AsyncGenerator<[Job, Outcome]> {
  const limit = pLimit(batchWidth)
  const runs = jobs.map((job) => {
    const outcome = limit(() => {
      signal.throwIfAborted()
      return run(job)
    })
    outcome.catch(() => {})
    return { job, outcome }
  })
  try {
    for (let next = runs.shift(); next; next = runs.shift()) yield [next.job, await next.outcome]
  } finally {
    limit.clearQueue()
  }
}
