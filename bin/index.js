import { importBundled } from './program.js'

export const { countWords, findQuote, InputError, openContests, openSwarm, SwarmError } =
  await importBundled('cli/src/api/index')
