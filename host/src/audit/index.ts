export { auditBundle } from './auditBundle.ts'
export { bundleAt, keptFolderOf } from './bundleAt.ts'
export { exportBundle, exportFormats } from './exportBundle.ts'
