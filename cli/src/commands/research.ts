import { join } from 'node:path'
import { checkQuestion, InputError, type Question, type Task, type Token } from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import { type BatchRow, folderNameOf, readBatch } from '../batch.ts'
import { checkOutFolder, writeBundle } from '../bundleFolder.ts'
import { loadConfig } from '../config.ts'
import type { Setup } from '../embedded/runs.ts'
import { handOver, hiringOf, type PostingFlags, pinsOf, refuseWithoutNetwork } from '../network/postingFlags.ts'
import { homeToken, openSwarm } from '../openSwarm.ts'
import { parseSeconds, parseTokens, shortId } from '../values.ts'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { reviewPlan } from '../view/reviewPlan.ts'
import { openScreen } from '../view/screen.ts'
import { waitForBounty } from '../waitForBounty.ts'

type Flags = PostingFlags & {
  docs?: string[]
  search?: string[]
  allowDomain?: string[]
  blockDomain?: string[]
  allowHost?: string[]
  with?: string[]
  budget: string
  deadline: string
  critics: number
  words: number
  language: string
  model?: string
  reviewPlan?: boolean
  batch?: string
  out?: string
  json?: boolean
}

/** How many bounties of a batch run at a time. More would only queue for the same models, with their deadlines running. */
const batchWidth = 2

async function questionsOf(
  question: string | undefined,
  flags: Flags,
  token: Omit<Token, 'address'>,
): Promise<(Partial<BatchRow> & Question)[]> {
  if (flags.batch !== undefined && (question !== undefined || flags.reviewPlan)) {
    throw new InputError('--batch takes the place of a question, and cannot stop for --review-plan.', {
      fix: 'Give one or the other.',
    })
  }
  const { words, language, critics } = flags
  const shared = {
    budget: parseTokens('--budget', flags.budget, token),
    durationSeconds: parseSeconds('--deadline', flags.deadline),
    words,
    language,
  }
  const rows = flags.batch === undefined ? [{ question: question ?? '' }] : await readBatch(flags.batch)
  return rows.map((row) => {
    checkQuestion({ ...shared, ...row }, critics, token)
    return { ...shared, ...row }
  })
}

function setupOf(flags: Flags): Setup {
  const {
    docs = [],
    search = [],
    allowDomain = [],
    blockDomain = [],
    allowHost = [],
    with: roles = [],
    critics,
    engine,
    model,
  } = flags
  return {
    cwd: process.cwd(),
    docs,
    search,
    allowDomains: allowDomain,
    blockDomains: blockDomain,
    allowHosts: allowHost,
    with: roles,
    critics,
    engine,
    model,
  }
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

export async function research(question: string | undefined, given: Flags, signal: AbortSignal): Promise<void> {
  const onNetwork = (await loadConfig()).network !== undefined
  if (!onNetwork) refuseWithoutNetwork(given)
  if (given.detach) refuseToDetach(given)
  const pins = pinsOf(given)
  const hiring = onNetwork ? hiringOf(given) : undefined
  const flags = { ...given, critics: Math.max(given.critics, pins.critics?.length ?? 0) }
  const questions = await questionsOf(question, flags, await homeToken(signal))
  const outOf = ({ id }: Partial<BatchRow>) =>
    flags.out && (id === undefined ? flags.out : join(flags.out, folderNameOf(id)))
  for (const out of questions.map(outOf)) if (out) checkOutFolder(out)

  await using stack = new AsyncDisposableStack()
  const screen = openScreen()
  stack.defer(screen.freeze)
  const consent = { yes: flags.yes, mayAsk: true }
  const swarm = await openSwarm(stack, { setup: setupOf(flags), pins, consent, screen, signal })

  if (flags.detach) {
    for (const asked of questions) {
      const { bounty } = await swarm.post({ ...asked, hiring }, {})
      await handOver(swarm.poster, bounty, signal)
      console.log(flags.json ? JSON.stringify({ id: asked.id, status: 'posted', bounty }) : bounty)
      screen.say(
        `Posted. You can go offline, and collect the report with: scholar-swarm bounties follow ${shortId(bounty)}`,
      )
    }
    return
  }

  const limit = pLimit(batchWidth)
  stack.defer(limit.clearQueue)
  const runs = questions.map((asked) => {
    const finished = limit(async () => {
      signal.throwIfAborted()
      const onEvent = showProgress(screen, swarm, asked.id === undefined ? undefined : `${asked.id}`)
      const amendPlan = flags.reviewPlan
        ? (tasks: Task[], asking: AbortSignal) => reviewPlan(screen, tasks, asking)
        : undefined
      const { result, bundle } = await waitForBounty(await swarm.post({ ...asked, hiring }, { onEvent, amendPlan }), {
        lost: swarm.lost,
        screen,
        signal,
      })
      screen.freeze()
      const out = outOf(asked)
      if (out) writeBundle(out, bundle)
      return result
    })
    finished.catch(() => {})
    return { id: asked.id, finished }
  })
  // Each is printed as soon as those before it are, and then let go of.
  for (let run = runs.shift(); run; run = runs.shift())
    printResult(await run.finished, { json: flags.json, id: run.id, names: swarm.names })
  if (flags.out)
    screen.say(
      `The bundle${flags.batch ? 's are' : ' is'} in ${flags.out}. Open report.html, or audit it with: scholar-swarm verify`,
    )
}
