// A planner that has gone for good, and the closes that may end its bounty.
import { isMajority } from '../rules/tally.ts'
import type { Docket, Filed } from './docket.ts'

/** Whether a majority of critics found that the planner gave no sign of life. */
export function isVacant(docket: Docket): boolean {
  return isMajority(new Set(docket.all('vacancy').map(({ from }) => from)).size, docket.panel)
}

/** Whether no more is to be awarded, whatever the planner wants. */
export function isCutShort(docket: Docket): boolean {
  return docket.first('stop') !== undefined || isVacant(docket)
}

/** The closes that a critic may consent to. No minority can put itself in the place of a planner. */
export function rightfulCloses(docket: Docket): Filed<'close'>[] {
  const isOpenToCritics = isVacant(docket)
  return docket.all('close', (_, from) => isOpenToCritics || from === docket.terms.planner)
}
