export { type Documents, type IndexProgress, openDocuments } from './openDocuments.ts'
