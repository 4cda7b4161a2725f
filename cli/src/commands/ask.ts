import { archivedBounty, checkOutFolder, homeFolder, type Screen, shortId, writeBundle } from '@scholar-swarm/host'
import { openService, showPreview } from '@scholar-swarm/host/service'
import { type AskPreview, type AskResult, describeAsk, plainLine } from '@scholar-swarm/sdk'
import { type AskFlags, askOf } from '../flags/ask.ts'
import { openPosting, type PostingFlags } from '../flags/posting.ts'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { openTerminal } from '../view/terminal.ts'

type Flags = PostingFlags & AskFlags & { fresh?: boolean; dryRun?: boolean }

function printEarlier(earlier: AskResult, { json, out }: Flags, screen: Screen): void {
  const archived = archivedBounty(homeFolder(), earlier.bounty)
  for (const { message } of earlier.warnings) screen.warn(message)
  screen.say('This has been answered, and the answer is still valid. Nothing is paid. To ask again, add --fresh.')
  if (out && archived) writeBundle(out, archived.bundle)
  else if (out) screen.warn('Someone else asked it, so this home has no bundle to write.')
  const { headline, remarks } = describeAsk(earlier)
  const words = archived?.result.report.markdown.trimEnd() ?? `${plainLine(headline)}\n\n${remarks.join(' ')}`
  console.log(json ? JSON.stringify(earlier) : words)
}

function printPreview(preview: AskPreview, { json }: Flags, screen: Screen): void {
  const { asker, questionHash, earlier } = preview
  showPreview(screen, preview)
  const valid = earlier ? `${plainLine(earlier.display ?? '')}, until ${earlier.validUntil}` : 'none'
  const lines = [`Asker          ${asker}`, `Question hash  ${questionHash}`, `Valid answer   ${valid}`]
  console.log(json ? JSON.stringify(preview) : lines.join('\n'))
}

export async function ask(question: string, flags: Flags, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const { service, screen, terms } = await openPosting(stack, flags, signal)
  const order = service.check({ ...terms, question, ask: askOf(flags) })
  if (flags.out) checkOutFolder(flags.out)
  if (flags.dryRun) return printPreview(await service.previewAsk(order), flags, screen)

  const asked = await service.ask(order, { fresh: flags.fresh, onEvent: showProgress(screen, service) })
  if (asked.reused) return printEarlier(asked.answer, flags, screen)
  const { result, bundle, answer } = await asked.wait()
  screen.freeze()
  if (flags.out) writeBundle(flags.out, bundle)
  printResult(result, { json: flags.json, asJson: answer, names: service.names })
  if (flags.out) screen.say(`The bundle is in ${flags.out}. Audit it with: scholar-swarm verify ${flags.out}`)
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
  }
}
