// The part of contests that `scholar-swarm` offers to other programs.
export type { Assessment, Entry, Judge, JudgeContext, Remark } from './judge.ts'
export type { ContestResult, ContestSummary } from './result.ts'
