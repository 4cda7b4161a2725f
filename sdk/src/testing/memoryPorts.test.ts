import { describe, test } from 'vitest'
import { memoryJournal, memoryLibrary, memoryStore } from './memoryPorts.ts'
import { describeBlobStore, describeJournal, describeLibrary } from './suites.ts'

describeBlobStore({ describe, test }, 'memory', async () => memoryStore())
describeJournal({ describe, test }, 'memory', async () => memoryJournal())
describeLibrary(
  { describe, test },
  'memory',
  async () => memoryLibrary({ dams: 'Dams hold water.\n\nDams are tall.' }),
  'dams',
)
