export { briefShape, type Criterion, prose, whole } from './brief.ts'
export { buildResult, type Dossier, isJudged } from './buildResult.ts'
export { makeContestBundle } from './bundle.ts'
export { type Conditions, isoTime, type Panelist } from './conditions.ts'
export { fetchDocuments, refsOf } from './documents.ts'
export type * from './judge.ts'
export type * from './ledger.ts'
export { conditionsOf, entryNote, freezeConditions, maxReasonLength, panelistOf, reasonNote, refIn } from './notes.ts'
export { openEntries, ownShares, sealedEntries } from './opening.ts'
export { contestDocument, describePhase } from './outline.ts'
export * from './result.ts'
export * from './rules/index.ts'
export {
  entryKeyOf,
  maxEntryBytes,
  openEntry,
  type Submission,
  sealEntry,
  secretOf,
  sharesNeeded,
} from './sealing.ts'
export { type JudgeNode, startJudge } from './startJudge.ts'
export { type ContestAudit, verifyContest } from './verifyContest.ts'
export { findCritics, type Panel, panelOn } from './wire.ts'
