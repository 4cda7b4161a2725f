export type { Assessment, Entry, Judge, JudgeContext, Remark } from './judge.js';
export type { ContestResult, ContestSummary } from './result.js';
