import { resolve } from 'node:path'
import envPaths from 'env-paths'

const platform = envPaths('scholar-swarm', { suffix: '' })

/** Where keys, the local chain, indexes and bounties are kept. */
export function homeFolder(): string {
  return resolve(process.env.SCHOLAR_SWARM_HOME || platform.data)
}

/** Where downloaded models are kept, for all homes. */
export function cacheFolder(): string {
  return platform.cache
}
