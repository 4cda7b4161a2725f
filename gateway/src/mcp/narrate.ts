import {
  absenceNews,
  describeAnswer,
  describeUsage,
  describeWait,
  shortId,
  stateOf,
  stopNews,
} from '@scholar-swarm/host'
import { plainLine, plural } from '@scholar-swarm/sdk'
import type { TimelineEntry } from '@scholar-swarm/sdk/api'

/** An event, in one line. */
export function narrate(event: TimelineEntry['event'], names: Record<string, string>): string {
  const nameOf = (address: string) => names[address] ?? shortId(address)
  switch (event.type) {
    case 'posted':
      return `Posted ${event.bounty}, with a panel of ${plural(event.critics.length, 'critic')}.`
    case 'ended':
      return `Ended: ${event.status}.`
    case 'failed':
      return plainLine(`Failed: ${event.reason}`)
    case 'notice':
      return plainLine(`${event.subject}: ${event.message}`)
    case 'usage':
      return describeUsage(event)
    case 'stopped':
      return stopNews
    case 'absent':
      return absenceNews[event.role]
    case 'waiting':
      return plainLine(describeWait(event, nameOf))
    case 'answer':
      return plainLine(describeAnswer(event, nameOf))
    case 'recusal':
      return plainLine(`${nameOf(event.critic)} recused itself: ${event.reason}`)
    default: {
      const state = event.type === 'task' && event.task > 0 ? event.aspect : stateOf(event, nameOf).state
      return plainLine(`${event.task === 0 ? 'Report' : `Task ${event.task}`}: ${state}`)
    }
  }
}
