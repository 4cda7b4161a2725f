import { archivedBounty, checkOutFolder, homeFolder, type Screen, shortId, writeBundle } from '@scholar-swarm/host'
import {
  homeToken,
  openPosters,
  openSwarm,
  pastAsks,
  previewAsk,
  usualPanel,
  waitForBounty,
} from '@scholar-swarm/host/service'
import { type AskResult, askResultOf, checkQuestion, describeAsk, plainLine } from '@scholar-swarm/sdk'
import { type AskFlags, askOf } from '../flags/ask.ts'
import { type PostingFlags, readPostingFlags } from '../flags/posting.ts'
import { printResult } from '../view/printResult.ts'
import { showProgress } from '../view/progress.ts'
import { openTerminal } from '../view/terminal.ts'

type Flags = Omit<PostingFlags, 'critics'> & AskFlags & { critics?: number; fresh?: boolean; dryRun?: boolean }

function printEarlier(earlier: AskResult, { json, out }: Flags, screen: Screen): void {
  const archived = archivedBounty(homeFolder(), earlier.bounty)
  screen.say('This has been answered, and the answer is still valid. Nothing is paid. To ask again, add --fresh.')
  if (out && archived) writeBundle(out, archived.bundle)
  else if (out) screen.warn('Someone else asked it, so this home has no bundle to write.')
  const { headline, remarks } = describeAsk(earlier)
  const words = archived?.result.report.markdown.trimEnd() ?? `${plainLine(headline)}\n\n${remarks.join(' ')}`
  console.log(json ? JSON.stringify(earlier) : words)
}

export async function ask(question: string, flags: Flags, signal: AbortSignal): Promise<void> {
  const token = await homeToken(signal)
  const { setup, pins, consent, ...terms } = await readPostingFlags(
    { critics: usualPanel(flags.type), ...flags },
    token,
  )
  const posting = { ...terms, question, ask: askOf(flags) }
  checkQuestion(posting, setup.critics, token)
  if (flags.out) checkOutFolder(flags.out)

  await using stack = new AsyncDisposableStack()
  const screen = openTerminal()
  stack.defer(screen.freeze)
  const swarm = await openSwarm(stack, { setup, pins, consent, screen, signal })
  const preview = await previewAsk(swarm, posting, signal)
  const { asker, questionHash, disclosure, warnings, earlier } = preview
  for (const { message } of warnings) screen.warn(message)
  if (earlier && !flags.fresh && !flags.dryRun) return printEarlier(earlier, flags, screen)
  screen.say(disclosure)
  if (flags.dryRun) {
    const valid = earlier ? `${plainLine(earlier.display ?? '')}, until ${earlier.validUntil}` : 'none'
    const lines = [`Asker          ${asker}`, `Question hash  ${questionHash}`, `Valid answer   ${valid}`]
    return console.log(flags.json ? JSON.stringify(preview) : lines.join('\n'))
  }

  const posted = await swarm.post(posting, { onEvent: showProgress(screen, swarm) })
  const { result, bundle } = await waitForBounty(posted, { lost: swarm.lost, screen, signal })
  screen.freeze()
  if (flags.out) writeBundle(flags.out, bundle)
  printResult(result, { json: flags.json, asJson: askResultOf(result, warnings), names: swarm.names })
  if (flags.out) screen.say(`The bundle is in ${flags.out}. Audit it with: scholar-swarm verify ${flags.out}`)
}

export async function listAsks(words: string[], { json }: { json?: boolean }, signal: AbortSignal): Promise<void> {
  await using stack = new AsyncDisposableStack()
  const [poster] = await openPosters(stack, homeFolder())
  const asks = poster ? await pastAsks(poster.ledger.asks, words, signal) : []
  if (json) return console.log(JSON.stringify({ asks }))
  if (asks.length === 0) console.error('There is no such ask yet. Try: scholar-swarm ask --help')
  for (const each of asks) {
    const { headline, remarks } = describeAsk(each)
    console.log(`${shortId(each.bounty)}  ${plainLine(each.question)}`)
    console.log(`${' '.repeat(12)}${plainLine(headline).replace(/\.?$/, '.')} ${remarks.join(' ')}`)
  }
}
