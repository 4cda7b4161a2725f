// The part of the protocol's package that `scholar-swarm` offers to other programs.

export { z } from 'zod'
export type { AnswerFormat, Opinion, Quantity } from './answer/format.ts'
export { InputError, SwarmError } from './errors.ts'
export type { ClaimData, Custom } from './evidence/custom.ts'
export type { Calculation, Figure, Operand, RowQuery, Tally } from './evidence/figure.ts'
export { findQuote } from './evidence/quote.ts'
export type { Hit, Notice, Passage, PassageRef, Source } from './evidence/source.ts'
export type { Amount, Cell, Row } from './evidence/table.ts'
export { countWords } from './evidence/words.ts'
export type {
  ApprovedClaim,
  Bearing,
  Claim,
  Draft,
  Judgement,
  Sentence,
  SourcedClaim,
  TableRow,
  Task,
} from './evidence/work.ts'
export type { Library, LibraryContext, Outline, RowsResult, SearchOptions, Tools } from './ports/library.ts'
export type { ChatModel, Models } from './ports/models.ts'
export type { AskPreview, AskResult } from './poster/askResult.ts'
export type { BountyEvent } from './poster/bountyEvent.ts'
export type { Result } from './report/result.ts'
export { type DefinedKind, defineKind } from './roles/defineKind.ts'
export type {
  ClaimKind,
  Context,
  Critic,
  DataSchema,
  Librarian,
  Memory,
  Offer,
  Planner,
  Rejection,
  Researcher,
  Role,
  Synthesizer,
} from './roles/roles.ts'
