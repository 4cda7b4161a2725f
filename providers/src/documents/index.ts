export type { Content } from '../extract/content.ts'
export { noticeOf, titleOf } from '../extract/describe.ts'
export { type Documents, type IndexProgress, openDocuments } from './openDocuments.ts'
export { readDocuments } from './readFile.ts'
