export { deployNetwork } from './deploy.ts'
export type { DeployFlags } from './options.ts'
