export { auditBundle } from './auditBundle.ts'
export { bundleAt } from './bundleAt.ts'
export { exportBundle, exportFormats } from './exportBundle.ts'
