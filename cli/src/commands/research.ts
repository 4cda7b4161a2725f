import { join } from 'node:path'
import { checkOutFolder, shortId, writeBundle } from '@scholar-swarm/host'
import { InputError, plainLine, type Task } from '@scholar-swarm/sdk'
import { type BatchRow, bundleFolderOf, readBatch } from '../flags/batch.ts'
import { openPosting, type PostingFlags } from '../flags/posting.ts'
import { nextStep } from '../view/nextStep.ts'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { reviewPlan } from '../view/reviewPlan.ts'
import { inOrder } from './inOrder.ts'

type Flags = PostingFlags & { words: number; reviewPlan?: boolean; batch?: string }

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

function refuseToDetach({ docs, search, reviewPlan, out }: Flags, hasOwnSources: boolean): void {
  if (docs || search || hasOwnSources) {
    throw new InputError('With --docs, --library or --search this machine serves the sources, so it cannot --detach.', {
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
  if (flags.detach) refuseToDetach(flags, terms.openSources !== undefined)
  const questions = (await questionsOf(question, flags)).map(({ id, question: text }) => ({
    id,
    order: service.check({ ...terms, words: flags.words, question: text }),
    out: bundleFolderOf(flags.out, id),
  }))
  for (const { out } of questions) if (out) checkOutFolder(out)

  async function understood(order: (typeof questions)[number]['order']) {
    const whole = await service.understand(order)
    if (whole.question !== order.question.trim() && order.after)
      screen.say(`Understood as: ${plainLine(whole.question)}`)
    return whole
  }

  if (flags.detach) {
    for (const { id, order } of questions) {
      const { bounty, handOver } = await service.post(await understood(order))
      await handOver()
      console.log(flags.json ? JSON.stringify({ id, status: 'posted', bounty }) : bounty)
      screen.say(
        `Posted. You can go offline, and collect the report with: scholar-swarm bounties follow ${shortId(bounty)}`,
      )
    }
    return
  }

  const amendPlan = flags.reviewPlan
    ? (tasks: Task[], asking: AbortSignal) => reviewPlan(screen, tasks, asking)
    : undefined
  async function run({ id, order, out }: (typeof questions)[number]) {
    const onEvent = showProgress(screen, service, id === undefined ? undefined : `${id}`)
    const { result, bundle } = await (await service.post(await understood(order), { onEvent, amendPlan })).wait()
    screen.freeze()
    if (out) writeBundle(out, bundle)
    return result
  }
  let advice: string | undefined
  for await (const [{ id }, result] of inOrder(questions, run, signal)) {
    printResult(result, { json: flags.json, id, isAsked: id === undefined, names: service.names })
    advice ??= nextStep(result)
  }
  if (advice) screen.say(advice)
  if (!flags.out) return
  const folder = flags.batch ? join(flags.out, 'ID') : flags.out
  screen.say(
    `The bundle${flags.batch ? 's are' : ' is'} in ${flags.out}. Open ${join(folder, 'report.html')}, or audit it with: scholar-swarm verify ${folder}`,
  )
}
