export { earningsOf, type NodeAccount, withdrawEarnings } from './earnings.ts'
export { type InitFlags, initHome } from './initHome.ts'
export { type NodeFlags, runNode } from './runNode.ts'
