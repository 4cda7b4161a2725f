// A planner that has gone for good.
import { isMajority } from '../rules/tally.ts'
import type { Docket } from './docket.ts'

/** Whether a majority of critics found that the planner gave no sign of life. */
export function isVacant(docket: Docket): boolean {
  return isMajority(new Set(docket.all('vacancy').map(({ from }) => from)).size, docket.panel)
}

/** Whether no more is to be awarded, whatever the planner wants. */
export function isCutShort(docket: Docket): boolean {
  return docket.first('stop') !== undefined || isVacant(docket)
}
