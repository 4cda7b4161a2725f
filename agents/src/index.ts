export { planner } from './planner/planner.ts'
export { researcher } from './researcher/researcher.ts'
export type { StrategyName } from './researcher/strategies.ts'
export { synthesizer } from './synthesizer/synthesizer.ts'
