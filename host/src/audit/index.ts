export { auditBundle } from './auditBundle.ts'
export { bundleAt } from './bundleAt.ts'
