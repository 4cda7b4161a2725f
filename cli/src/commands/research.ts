import { join } from 'node:path'
import { checkOutFolder, shortId, writeBundle } from '@scholar-swarm/host'
import { InputError, type Task } from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import { type BatchRow, folderNameOf, readBatch } from '../flags/batch.ts'
import { openPosting, type PostingFlags } from '../flags/posting.ts'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { reviewPlan } from '../view/reviewPlan.ts'

type Flags = PostingFlags & { words: number; reviewPlan?: boolean; batch?: string }

/** How many bounties of a batch run at a time. More would only queue for the same models, with their deadlines running. */
const batchWidth = 2

async function questionsOf(
  question: string | undefined,
  flags: Flags,
): Promise<(Partial<BatchRow> & { question: string })[]> {
  if (flags.batch === undefined) return [{ question: question ?? '' }]
  if (question === undefined && !flags.reviewPlan) return readBatch(flags.batch)
  throw new InputError('--batch takes the place of a question, and cannot stop for --review-plan.', {
    fix: 'Give one or the other.',
  })
}

function refuseToDetach({ docs, search, reviewPlan, out }: Flags): void {
  if (docs || search) {
    throw new InputError('With --docs or --search this machine serves the sources, so it cannot --detach.', {
      fix: "Stay online, or leave them out to use the network's librarians.",
    })
  }
  if (reviewPlan || out) {
    throw new InputError('--detach leaves before there is a plan to review or a bundle to write.', {
      fix: 'Leave out --review-plan, and give --out to `scholar-swarm bounties follow`.',
    })
  }
}

export async function research(question: string | undefined, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service, screen, terms } = await openPosting(stack, flags, signal)
  if (flags.detach) refuseToDetach(flags)
  const questions = (await questionsOf(question, flags)).map(({ id, question: text }) => ({
    id,
    order: service.check({ ...terms, words: flags.words, question: text }),
    out: flags.out && (id === undefined ? flags.out : join(flags.out, folderNameOf(id))),
  }))
  for (const { out } of questions) if (out) checkOutFolder(out)

  if (flags.detach) {
    for (const { id, order } of questions) {
      const { bounty, handOver } = await service.post(order)
      await handOver()
      console.log(flags.json ? JSON.stringify({ id, status: 'posted', bounty }) : bounty)
      screen.say(
        `Posted. You can go offline, and collect the report with: scholar-swarm bounties follow ${shortId(bounty)}`,
      )
    }
    return
  }

  const limit = pLimit(batchWidth)
  stack.defer(limit.clearQueue)
  const amendPlan = flags.reviewPlan
    ? (tasks: Task[], asking: AbortSignal) => reviewPlan(screen, tasks, asking)
    : undefined
  const runs = questions.map(({ id, order, out }) => {
    const finished = limit(async () => {
      signal.throwIfAborted()
      const onEvent = showProgress(screen, service, id === undefined ? undefined : `${id}`)
      const { result, bundle } = await (await service.post(order, { onEvent, amendPlan })).wait()
      screen.freeze()
      if (out) writeBundle(out, bundle)
      return result
    })
    finished.catch(() => {})
    return { id, finished }
  })
  // Each is printed as soon as those before it are, and then let go of.
  for (let run = runs.shift(); run; run = runs.shift())
    printResult(await run.finished, {
      json: flags.json,
      id: run.id,
      isAsked: run.id === undefined,
      names: service.names,
    })
  if (flags.out)
    screen.say(
      `The bundle${flags.batch ? 's are' : ' is'} in ${flags.out}. Open report.html, or audit it with: scholar-swarm verify ${flags.batch ? join(flags.out, 'ID') : flags.out}`,
    )
}
