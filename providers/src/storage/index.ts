export { folderStore } from './folderStore.ts'
export { journalDamage } from './journalDamage.ts'
export { sqliteJournal } from './sqliteJournal.ts'
