export {
  type AnswerFormat,
  type AnswerType,
  askLimits,
  type Opinion,
  type Quantity,
} from './answer/format.ts'
export { toUint } from './answer/quantity.ts'
export { standardSpelling } from './answer/spelling.ts'
export { registryAgrees } from './audit/ask.ts'
export { citedClaims } from './audit/citedClaims.ts'
export type { Bundle } from './audit/files.ts'
export { describeInference } from './audit/inference.ts'
export { packBundle, unpackBundle } from './audit/packedBundle.ts'
export { verifyBundle } from './audit/verifyBundle.ts'
export { keccak } from './crypto/hash.ts'
export { type BlobRef, blobRef, matchesRef } from './crypto/merkle.ts'
export { type Wallet, walletOf } from './crypto/wallet.ts'
export { InputError, messageOf, SwarmError } from './errors.ts'
export { type FoundAmount, findAmounts, readAmount, scaleOf, unitOfSign, writeAmount } from './evidence/amounts.ts'
export { calculate, Exact, fullValue, roundsTo } from './evidence/arithmetic.ts'
export { citedBy } from './evidence/cited.ts'
export { itemsOf } from './evidence/draft.ts'
export { cellOf, faultOf, standsIn } from './evidence/exact.ts'
export type { Calculation, Figure, Operand, RowQuery, Tally } from './evidence/figure.ts'
export { rowQuerySchema } from './evidence/figure.ts'
export { englishStopWords, foreignStopWords, isEnglish, isForeign, stemmerOf } from './evidence/languages.ts'
export { daysOf, type FoundPeriod, findPeriods, isDay } from './evidence/periods.ts'
export { findQuote } from './evidence/quote.ts'
export type { DomainRules, Hit, Notice, Passage, PassageRef, Source } from './evidence/source.ts'
export { allowsUrl, maxAuthors, maxPassageLength } from './evidence/source.ts'
export { type Amount, type Cell, isRecord, type Row, type TablePart } from './evidence/table.ts'
export { unreadFor } from './evidence/unread.ts'
export { isOfWholeSource } from './evidence/wholeSource.ts'
export { countWords } from './evidence/words.ts'
export type { ApprovedClaim, Bearing, Claim, Draft, Judgement, Sentence, SourcedClaim, Task } from './evidence/work.ts'
export { maxClaimsPerFinding, maxClaimsPerSentence, maxSentencesPerReport } from './evidence/work.ts'
export { readResult } from './formats/result.ts'
export { type Engagement, goingRate, type Policy, quotedWork, type Workload } from './jobs/policy.ts'
export { type DateOrder, dateIn, orderOf } from './librarian/dates.ts'
export { maxAlikeTables } from './librarian/libraryTools.ts'
export type { Reading } from './librarian/readings.ts'
export { cellTest, RowQueryError } from './librarian/rowFilter.ts'
export { isNamedAsSummary, Totals } from './librarian/totals.ts'
export { directTools, noTools, scopeOf, wholeLibrary } from './librarian/wholeLibrary.ts'
export { asksDueForRefund } from './node/keeper.ts'
export { type NodeOptions, startNode } from './node/startNode.ts'
export type * from './ports/account.ts'
export type * from './ports/askLedger.ts'
export { type Clock, pause, systemClock, within } from './ports/clock.ts'
export type * from './ports/ledger.ts'
export type * from './ports/library.ts'
export type { Log } from './ports/log.ts'
export type * from './ports/mesh.ts'
export { BudgetSpentError, maxAnnouncementBytes, maxFrameBytes, ToolRefusalError } from './ports/mesh.ts'
export type * from './ports/models.ts'
export {
  ContextOverflowError,
  engineOf,
  estimateTokens,
  promptTokens,
  ReplyWithheldError,
  ToolsRefusedError,
  wrapChat,
} from './ports/models.ts'
export { backoffMs, retrying } from './ports/retry.ts'
export type * from './ports/storage.ts'
export { type AskPreview, type AskResult, askResultOf, askResultSchema } from './poster/askResult.ts'
export type { AskRequest } from './poster/askTerms.ts'
export type { BountyEvent } from './poster/bountyEvent.ts'
export { closeRetired } from './poster/closeRetired.ts'
export {
  type FinishedBounty,
  type Invoice,
  type PostedBounty,
  type Poster,
  startPoster,
  UnstoppableError,
  type Watcher,
} from './poster/poster.ts'
export { budgetFor, type Costs, describeCost, type Purchase, splitBudget } from './poster/sizing.ts'
export { splitWarnings } from './poster/splitWarnings.ts'
export { type BountyRequest, checkQuestion, type Question } from './poster/terms.ts'
export { decrypt, keyFor } from './protocol/artifact.ts'
export type { Attestation, Attested, ServiceCatalog, ServiceRecord } from './protocol/attestation.ts'
export { attestationChecker, attestationSchema, attestedSchema, isListedAsEnclave } from './protocol/attestation.ts'
export { mayHire } from './protocol/auction.ts'
export { type Hiring, maxInvited } from './protocol/bodies.ts'
export type { Card } from './protocol/card.ts'
export { type FollowUp, maxQuestionLength } from './protocol/contents.ts'
export { lowerHex } from './protocol/fields.ts'
export { readPublished } from './protocol/query.ts'
export { maxScopeSources } from './protocol/searchRecord.ts'
export { outcomeOnChain } from './report/askOutcome.ts'
export { lengthOf } from './report/body.ts'
export { describeAsk, plainLine, plural } from './report/outline.ts'
export { type Result, type ResultClaim, type ResultPlace, resultSchema } from './report/result.ts'
export { kindSchema } from './roles/defineKind.ts'
export type * from './roles/roles.ts'
export * from './rules/ask.ts'
export type * from './rules/askTypes.ts'
export * from './rules/index.ts'
export { startBootstrap } from './runtime/discovery.ts'
export type { BidRecord } from './runtime/holdings.ts'
export { meshStore } from './runtime/meshStore.ts'
export { type Measure, measureOf } from './units/measure.ts'
export { factorOf, type Unit, unitOf } from './units/units.ts'
