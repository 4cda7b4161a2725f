import {
  absenceNews,
  clip,
  describeAnswer,
  describeUsage,
  describeWait,
  formatMoney,
  formatTokens,
  shortId,
  stateOf,
  stopNews,
  type TaskState,
} from '@scholar-swarm/host'
import { type BountyEvent, plainLine, type Token } from '@scholar-swarm/sdk'
import type { Terminal } from './terminal.ts'

export type Cast = { names: ReadonlyMap<string, string>; token: Omit<Token, 'address'> }

type Row = TaskState & { title: string; asked?: number; bids?: string }

/** Shows a bounty as it runs. With a `label`, it is one of several, and gets plain lines that start with it. */
export function showProgress(screen: Terminal, { names, token }: Cast, label?: string): (event: BountyEvent) => void {
  const nameOf = (address: string) => names.get(address) ?? shortId(address)
  const say = (line: string) => screen.say(plainLine(label === undefined ? line : `[${label}] ${line}`))
  const live = screen.live && label === undefined
  const rows = new Map<number, Row>()
  let usage: string[] = []
  let saidTokens = 0

  function draw(): void {
    const width = screen.columns() - 5
    screen.draw(
      [...rows]
        .flatMap(([task, { title, bids, state, tone }]) => [
          ` ${screen.paint(tone, tone === 'green' ? '✓' : '●')} ${screen.paint('bold', clip(task === 0 ? title : `${task}. ${title}`, width))}`,
          `   ${screen.paint(tone, clip(state, width))}${bids && state.length + 20 < width ? screen.paint('dim', `  ${clip(bids, width - state.length - 2)}`) : ''}`,
        ])
        .concat(usage),
    )
  }

  return (event) => {
    // Lists of what was left out are cut short, and a wait must be shown.
    if (event.type === 'notice' && ['waiting', 'late', 'arrived'].includes(event.kind))
      return say(`${event.subject}: ${event.message}`)
    if (event.type === 'notice') return screen.notice(event.subject, event.message)
    if (event.type === 'usage') {
      usage = [screen.paint('dim', ` ${describeUsage(event)}`)]
      if (live) return draw()
      // A log gets a line only when the figure has grown by half.
      const tokens = event.inputTokens + event.outputTokens
      if (tokens < saidTokens * 1.5) return
      saidTokens = tokens
      return say(describeUsage(event))
    }
    if (event.type === 'recusal') return say(`${nameOf(event.critic)} recused itself: ${event.reason}`)
    if (event.type === 'stopped') return say(stopNews)
    if (event.type === 'absent') return say(absenceNews[event.role])
    if (event.type === 'waiting') return say(describeWait(event, nameOf))
    if (event.type === 'answer') return say(describeAnswer(event, nameOf))
    if (event.type === 'posted') {
      say(`Posted bounty ${shortId(event.bounty)}, with ${formatMoney(event.budget, token)} in escrow.`)
      return live ? screen.draw([screen.paint('dim', ' Planning…')]) : undefined
    }
    const row: Row = { ...(rows.get(event.task) ?? { title: '' }), ...stateOf(event, nameOf) }
    if (event.type === 'task') Object.assign(row, { title: event.aspect, asked: event.claims })
    // A researcher earns its whole price only for as many claims as the task asks for.
    if (event.type === 'verdict' && event.task > 0 && event.approved > 0 && event.approved < (row.asked ?? 0))
      row.state += `; ${row.asked} would earn the whole price`
    if (event.type === 'award')
      row.bids = `bids: ${event.bids.map(({ worker, price }) => `${nameOf(worker)} ${formatTokens(price, token)}`).join(', ')}`
    rows.set(event.task, row)

    const subject = event.task === 0 ? 'Report' : `Task ${event.task}`
    if (live) draw()
    else if (event.type === 'task') say(event.task === 0 ? 'Report: up for auction' : `${subject}: ${event.aspect}`)
    else say(`${subject}: ${row.state}${event.type === 'award' ? ` (${row.bids})` : ''}`)
    if (live && (event.type === 'forfeit' || event.type === 'void')) say(`${subject}: ${row.state}`)
    if (event.type === 'verdict')
      for (const { text, reason } of event.failed) say(`${subject}: not approved: “${clip(text, 70)}” ${reason}`)
  }
}
