export { folderStore } from './folderStore.ts'
export { sqliteJournal } from './sqliteJournal.ts'
