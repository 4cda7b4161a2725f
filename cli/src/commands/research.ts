import { join } from 'node:path'
import { checkQuestion, InputError, type Question, type Task } from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import { type BatchRow, folderNameOf, readBatch } from '../batch.ts'
import { checkOutFolder, writeBundle } from '../bundleFolder.ts'
import type { Setup } from '../embedded/runs.ts'
import { playToken, startEmbeddedSwarm } from '../embedded/swarm.ts'
import { homeFolder } from '../home.ts'
import { parseSeconds, parseTokens } from '../values.ts'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { reviewPlan } from '../view/reviewPlan.ts'
import { openScreen } from '../view/screen.ts'
import { waitForBounty } from '../waitForBounty.ts'

type Flags = {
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
  engine?: string
  model?: string
  reviewPlan?: boolean
  batch?: string
  out?: string
  json?: boolean
}

/** How many bounties of a batch run at a time. More would only queue for the same models, with their deadlines running. */
const batchWidth = 2

async function questionsOf(question: string | undefined, flags: Flags): Promise<(Partial<BatchRow> & Question)[]> {
  if (flags.batch !== undefined && (question !== undefined || flags.reviewPlan)) {
    throw new InputError('--batch takes the place of a question, and cannot stop for --review-plan.', {
      fix: 'Give one or the other.',
    })
  }
  const { words, language, critics } = flags
  const shared = {
    budget: parseTokens('--budget', flags.budget, playToken),
    durationSeconds: parseSeconds('--deadline', flags.deadline),
    words,
    language,
  }
  const rows = flags.batch === undefined ? [{ question: question ?? '' }] : await readBatch(flags.batch)
  return rows.map((row) => {
    checkQuestion({ ...shared, ...row }, critics, playToken)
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

export async function research(question: string | undefined, flags: Flags, signal: AbortSignal): Promise<void> {
  const questions = await questionsOf(question, flags)
  const outOf = ({ id }: Partial<BatchRow>) =>
    flags.out && (id === undefined ? flags.out : join(flags.out, folderNameOf(id)))
  for (const out of questions.map(outOf)) if (out) checkOutFolder(out)

  await using stack = new AsyncDisposableStack()
  const screen = openScreen()
  stack.defer(screen.freeze)
  const swarm = await startEmbeddedSwarm(stack, { home: homeFolder(), setup: setupOf(flags), screen, signal })
  const cast = { names: swarm.names, token: playToken }
  screen.say(
    `Started a swarm of ${swarm.names.size - 1} agents on this machine. Its ${playToken.symbol} is play money.`,
  )

  const limit = pLimit(batchWidth)
  stack.defer(limit.clearQueue)
  const runs = questions.map((asked) => {
    const finished = limit(async () => {
      signal.throwIfAborted()
      const onEvent = showProgress(screen, cast, asked.id === undefined ? undefined : `${asked.id}`)
      const amendPlan = flags.reviewPlan
        ? (tasks: Task[], asking: AbortSignal) => reviewPlan(screen, tasks, asking)
        : undefined
      const { result, bundle } = await waitForBounty(await swarm.post(asked, { onEvent, amendPlan }), {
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
