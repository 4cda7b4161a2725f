import { importBundled } from './program.js'

export const { countWords, findQuote, InputError, openContests, openSwarm, SwarmError } =
  await importBundled('host/src/entry/index')
