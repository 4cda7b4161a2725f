// Fees stand to the work's pay as their shares stand to the work's share. They start at a floor, and end where the
// share would be overdrawn.
import { shares, wholeBps } from './terms.ts'
import type { Terms } from './types.ts'
import * as v1 from './v1.ts'

function clamp(fee: bigint, floor: bigint, most: bigint): bigint {
  const raised = fee > floor ? fee : floor
  return raised < most ? raised : most
}

/** What the planner earns in all. The floor is for the gas of the close, and nothing else pays it. */
export function plannerFee(terms: Terms, researchPaid: bigint, floor = terms.plannerFloor): bigint {
  if (terms.version === 1) return v1.plannerFee(terms)
  const researchersBps = wholeBps - terms.plannerBps - terms.criticsBps - terms.synthesizerBps
  return clamp((researchPaid * BigInt(terms.plannerBps)) / BigInt(researchersBps), floor, shares(terms).planner)
}

/** What one critic earns for balloting on one award, whatever its verdict. Empty work counts as a price of zero. */
export function criticFee(terms: Terms, price: bigint): bigint {
  if (terms.version === 1) return v1.criticFee(terms)
  const panel = terms.critics.length
  const workersBps = wholeBps - terms.plannerBps - terms.criticsBps
  const fee = (price * BigInt(terms.criticsBps)) / BigInt(workersBps * panel)
  return clamp(fee, terms.criticFloor, shares(terms).critics / BigInt(panel * terms.maxAwards))
}
