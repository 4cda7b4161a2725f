import { join } from 'node:path'
import { archivedBounty, checkOutFolder, homeFolder, type Screen, shortId, writeBundle } from '@scholar-swarm/host'
import { openService, showPreview } from '@scholar-swarm/host/service'
import {
  type AskPreview,
  type AskResult,
  describeAsk,
  InputError,
  plainLine,
  standardSpelling,
} from '@scholar-swarm/sdk'
import { describeDocuments } from '@scholar-swarm/sdk/libraries'
import { type AskFlags, askOf } from '../flags/ask.ts'
import { type BatchRow, bundleFolderOf, readBatch } from '../flags/batch.ts'
import { openPosting, type PostingFlags } from '../flags/posting.ts'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { openTerminal } from '../view/terminal.ts'
import { inOrder } from './inOrder.ts'

type Flags = PostingFlags & AskFlags & { fresh?: boolean; dryRun?: boolean; batch?: string }
/** Only a batch's rows have an id. */
type Row = Partial<BatchRow> & { question: string }

async function rowsOf(question: string | undefined, { batch }: Flags): Promise<Row[]> {
  if (batch === undefined) return [{ question: question ?? '' }]
  if (question === undefined) return readBatch(batch)
  throw new InputError('--batch takes the place of a question.', { fix: 'Give one or the other.' })
}

/** Says which row of a batch a refusal is about. */
function forRow<T>({ id }: Row, check: () => T): T {
  try {
    return check()
  } catch (cause) {
    if (id === undefined || !(cause instanceof InputError)) throw cause
    throw new InputError(`The row with the id ${JSON.stringify(id)} cannot be asked. ${cause.message}`, {
      fix: cause.fix,
      cause,
    })
  }
}

function screenFor({ id }: Row, screen: Screen): Pick<Screen, 'say' | 'warn'> {
  const label = id === undefined ? '' : `[${plainLine(`${id}`)}] `
  return { say: (line) => screen.say(label + line), warn: (line) => screen.warn(label + line) }
}

function printEarlier(earlier: AskResult, { id }: Row, { json }: Flags): void {
  const { headline, remarks } = describeAsk(earlier)
  const title = id === undefined ? '' : `# ${plainLine(earlier.question)}\n\n`
  const words =
    archivedBounty(homeFolder(), earlier.bounty)?.result.report.markdown.trimEnd() ??
    `${title}${plainLine(headline)}\n\n${remarks.join(' ')}`
  console.log(json ? JSON.stringify({ id, ...earlier }) : words + (id === undefined ? '' : '\n'))
}

function printPreview(preview: AskPreview, { id, question }: Row, { json }: Flags): void {
  const { asker, questionHash, earlier } = preview
  const valid = earlier ? `${plainLine(earlier.display ?? '')}, until ${earlier.validUntil}` : 'none'
  const lines = [`Asker          ${asker}`, `Question hash  ${questionHash}`, `Valid answer   ${valid}`]
  const block = id === undefined ? lines : [plainLine(`[${id}] ${question}`), ...lines, '']
  console.log(json ? JSON.stringify({ id, ...preview }) : block.join('\n'))
}

function reuse(earlier: AskResult, out: string | undefined, screen: Pick<Screen, 'say' | 'warn'>): void {
  for (const { message } of earlier.warnings) screen.warn(message)
  screen.say('This has been answered, and the answer is still valid. Nothing is paid. To ask again, add --fresh.')
  if (!out) return
  const archived = archivedBounty(homeFolder(), earlier.bounty)
  if (archived) writeBundle(out, archived.bundle)
  else screen.warn('Someone else asked it, so this home has no bundle to write.')
}

export async function ask(question: string | undefined, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service, screen, terms } = await openPosting(stack, flags, signal)
  const rows = (await rowsOf(question, flags)).map((row) => ({
    ...row,
    order: forRow(row, () => service.check({ ...terms, question: row.question, ask: askOf(flags, row.format) })),
    out: bundleFolderOf(flags.out, row.id),
  }))
  for (const { out } of rows) if (out) checkOutFolder(out)

  if (flags.dryRun) {
    for (const row of rows) {
      const preview = await service.previewAsk(row.order)
      showPreview(screenFor(row, screen), preview)
      printPreview(preview, row, flags)
    }
    return
  }

  async function run(row: (typeof rows)[number]) {
    const own = screenFor(row, screen)
    const asked = await service.ask(row.order, {
      fresh: flags.fresh,
      heed: (preview) => showPreview(own, preview),
      onEvent: showProgress(screen, service, row.id === undefined ? undefined : `${row.id}`),
    })
    if (asked.reused) {
      reuse(asked.answer, row.out, own)
      return { answer: asked.answer }
    }
    const { result, bundle, answer } = await asked.wait()
    screen.freeze()
    if (row.out) writeBundle(row.out, bundle)
    return { result, answer }
  }

  // A question that a batch repeats waits for its first asking, so that it is paid for once.
  const underWay = new Map<string, Promise<unknown>>()
  async function runAfterItsLike(row: (typeof rows)[number]) {
    const key = JSON.stringify([standardSpelling(row.question), row.order.ask.format])
    const outcome = Promise.resolve(underWay.get(key)).then(() => run(row))
    underWay.set(
      key,
      outcome.then(() => {}),
    )
    await underWay.get(key)
    return outcome
  }

  let hasPosted = false
  for await (const [row, { result, answer }] of inOrder(rows, runAfterItsLike, signal)) {
    const { id } = row
    if (result) printResult(result, { json: flags.json, id, asJson: { id, ...answer }, names: service.names })
    else printEarlier(answer, row, flags)
    hasPosted ||= result !== undefined
  }
  if (flags.out && hasPosted)
    screen.say(
      flags.batch
        ? `The bundles are in ${flags.out}. Audit one with: scholar-swarm verify ${join(flags.out, 'ID')}`
        : `The bundle is in ${flags.out}. Audit it with: scholar-swarm verify ${flags.out}`,
    )
}

export async function listAsks(words: string[], { json }: { json?: boolean }, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const asks = await (await openService(stack, { screen: openTerminal(), signal })).pastAsks(words)
  if (json) return console.log(JSON.stringify({ asks }))
  if (asks.length === 0) console.error('There is no such ask yet. Try: scholar-swarm ask --help')
  for (const each of asks) {
    const { headline, remarks } = describeAsk(each)
    console.log(`${shortId(each.bounty)}  ${plainLine(each.question)}`)
    console.log(`${' '.repeat(12)}${plainLine(headline).replace(/\.?$/, '.')} ${remarks.join(' ')}`)
    if (each.documents.length > 0) console.log(`${' '.repeat(12)}From ${plainLine(describeDocuments(each))}`)
  }
}
