import type { Turn } from './turn.ts'

/** A poster that comes and goes more often than this is no longer waited for. */
const maxAbsences = 64

/** Keeps a lookout for a poster that goes away with the sources, and says whether the bounty is waiting for it. */
export function isHeld(turn: Turn): boolean {
  const { windows, expiresAtMs } = turn.docket
  const { absence, absences } = windows
  if (turn.reached(windows.holdEndsMs) || (!absence && absences.length >= maxAbsences)) return false
  turn.need('absence', `${absences.length}/${absence ? 'end' : 'start'}`, {}, expiresAtMs)
  return absence !== undefined
}
