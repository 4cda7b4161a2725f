import { importBundled } from './program.js'

export const { describeBlobStore, describeJournal, describeLibrary, describeMesh, runBounty } =
  await importBundled('sdk/src/testing/public')
