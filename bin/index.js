import { importBundled } from './program.js'

export const { countWords, findQuote, InputError, openSwarm, SwarmError } = await importBundled('cli/src/api/index')
