export { folderStore, removeBlobs } from './folderStore.ts'
export { journalDamage } from './journalDamage.ts'
export { journalHolds, scrubDatabase } from './scrub.ts'
export { sqliteJournal } from './sqliteJournal.ts'
