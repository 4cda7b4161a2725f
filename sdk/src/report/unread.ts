import { fact, joined, type Line, line } from './blocks.ts'
import type { Findings } from './result.ts'

const maxUnreadNamed = 3

/** The headline of a report or an ask whose answer may be in a source that was not read. */
export function unreadHeadline({ sources, likely }: NonNullable<Findings['unread']>): Line {
  const lead = likely
    ? 'A likely source could not be read:'
    : 'No answer was found, but not every source could be read:'
  const names = sources.slice(0, maxUnreadNamed).map((name) => fact(name))
  return line`${lead} ${joined(names, ', ')}${sources.length > names.length && ' and others'}`
}
