export { type AskPreview, type AskResult, askResultOf, askResultSchema } from './ask/askResult.ts'
export {
  type AnswerFormat,
  type AnswerType,
  answerTypes,
  askLimits,
  type Opinion,
  type Quantity,
} from './ask/format.ts'
export { type Measure, measureOf } from './ask/measure.ts'
export { toUint } from './ask/quantity.ts'
export { readPublished } from './ask/query.ts'
export * from './ask/rules.ts'
export type * from './ask/types.ts'
export { factorOf, type Unit, unitOf } from './ask/units.ts'
export { type SplitWarning, splitWarnings, warningKinds } from './ask/warnings.ts'
export type { Bundle } from './audit/bundle.ts'
export type { Audit } from './audit/checks.ts'
export { describeInference } from './audit/inference.ts'
export { packBundle, unpackBundle } from './audit/packedBundle.ts'
export { verifyBundle } from './audit/verifyBundle.ts'
export { keccak } from './crypto/hash.ts'
export { type BlobRef, blobRef, matchesRef } from './crypto/merkle.ts'
export { type Wallet, walletOf } from './crypto/wallet.ts'
export { InputError, messageOf, SwarmError } from './errors.ts'
export type { Attestation, Attested, ServiceCatalog, ServiceRecord } from './evidence/attestation.ts'
export { attestationChecker, attestationSchema, attestedSchema, isListedAsEnclave } from './evidence/attestation.ts'
export { findQuote } from './evidence/quote.ts'
export type { DomainRules, Hit, Notice, Passage, PassageRef, Source } from './evidence/source.ts'
export { allowsUrl, maxPassageLength } from './evidence/source.ts'
export { countWords } from './evidence/words.ts'
export type { ApprovedClaim, Claim, Draft, Judgement, Sentence, SourcedClaim, Task } from './evidence/work.ts'
export { maxClaimsPerFinding, maxSentencesPerReport } from './evidence/work.ts'
export { type Bootstrap, startBootstrap } from './node/discovery.ts'
export type { BidRecord } from './node/holdings.ts'
export { asksDueForRefund, dueForRefund } from './node/keeper.ts'
export { meshStore } from './node/meshStore.ts'
export type { Policy } from './node/policy.ts'
export { type NodeOptions, type SwarmNode, startNode } from './node/startNode.ts'
export type * from './ports/account.ts'
export type * from './ports/askLedger.ts'
export type { Clock } from './ports/clock.ts'
export type * from './ports/ledger.ts'
export type * from './ports/library.ts'
export type { Log } from './ports/log.ts'
export type * from './ports/mesh.ts'
export { BudgetSpentError, maxAnnouncementBytes, maxFrameBytes, ToolRefusalError } from './ports/mesh.ts'
export type * from './ports/models.ts'
export { ContextOverflowError, engineOf, estimateTokens } from './ports/models.ts'
export type * from './ports/storage.ts'
export type { AskRequest } from './poster/askTerms.ts'
export type { BountyEvent } from './poster/bountyEvent.ts'
export {
  type FinishedBounty,
  type PostedBounty,
  type Poster,
  type PosterOptions,
  startPoster,
  type Watcher,
} from './poster/poster.ts'
export { type BountyRequest, checkQuestion, keyFor, type Question, splitBudget } from './poster/terms.ts'
export { mayHire } from './protocol/auction.ts'
export type { Hiring } from './protocol/bodies.ts'
export type { Card } from './protocol/card.ts'
export { lowerHex } from './protocol/fields.ts'
export { outcomeOnChain } from './report/askOutcome.ts'
export { describeAsk, plainLine, plural } from './report/outline.ts'
export { type Result, resultSchema } from './report/result.ts'
export type * from './roles/roles.ts'
export * from './rules/index.ts'
