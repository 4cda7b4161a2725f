// A bounty's events in words, for the terminal and for MCP alike.

import { plainLine, plural } from '@scholar-swarm/sdk'
import type { BountyEvent } from '@scholar-swarm/sdk/public'

export type TaskState = { state: string; tone: 'dim' | 'cyan' | 'green' | 'yellow' | 'red' }

export function clip(text: string, columns: number): string {
  const characters = [...plainLine(text)]
  return characters.length > columns
    ? `${characters.slice(0, Math.max(0, columns - 1)).join('')}…`
    : characters.join('')
}

/** What an event says about its task, in a few words. */
export function stateOf(event: Extract<BountyEvent, { task: number }>, nameOf: (address: string) => string): TaskState {
  const item = event.task === 0 ? 'sentence' : 'claim'
  switch (event.type) {
    case 'task':
      return { state: 'up for auction', tone: 'dim' }
    case 'award':
      return { state: `awarded to ${nameOf(event.worker)}`, tone: 'cyan' }
    case 'void':
      return { state: `the award to ${nameOf(event.worker)} is void: ${event.reason}`, tone: 'red' }
    case 'work':
      return { state: `${nameOf(event.worker)} handed in ${plural(event.count, item)}`, tone: 'cyan' }
    case 'verdict':
      if (event.count === 0) return { state: 'nothing found', tone: 'yellow' }
      return {
        state: `${event.approved} of ${plural(event.count, item)} approved`,
        tone: event.approved > 0 ? 'green' : 'red',
      }
    case 'rework':
      return { state: `${nameOf(event.worker)} gets a second attempt`, tone: 'yellow' }
    case 'forfeit':
      return { state: `${nameOf(event.worker)} forfeits: ${event.reason}`, tone: 'red' }
  }
}

export function describeAnswer(
  { critic, display, caution }: Extract<BountyEvent, { type: 'answer' }>,
  nameOf: (address: string) => string,
): string {
  return `${nameOf(critic)} ${display === null ? 'abstains' : `answers: ${clip(display, 70)}`}${caution ? ` (${caution})` : ''}`
}

export const stopNews = 'Stopped: no more is awarded. Once the awarded work is reviewed and paid, the rest is refunded.'

export const absenceNews = {
  planner: 'The planner gives no sign of life. Once the awarded work is reviewed and paid, the rest is refunded.',
  critics:
    'Too few critics give a sign of life. Unless they come back, approved work is paid and the rest is refunded.',
}

export function describeWait(
  { agents, to, untilMs }: Omit<Extract<BountyEvent, { type: 'waiting' }>, 'type'>,
  nameOf: (address: string) => string,
): string {
  const until = new Date(untilMs).toISOString().replace(/T(.{8}).*/, ' $1 UTC')
  return `Waiting for ${agents.map(nameOf).join(', ')} to ${to}, until ${until} at the latest.`
}

export function describeUsage({
  calls,
  inputTokens,
  outputTokens,
  costUsd,
}: Extract<BountyEvent, { type: 'usage' }>): string {
  const cost = costUsd === undefined ? '' : `, about $${costUsd.toFixed(4)}`
  return `Chat models so far: ${plural(calls, 'call')}, ${(inputTokens + outputTokens).toLocaleString('en')} tokens${cost}.`
}
