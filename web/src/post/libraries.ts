import type { ApiLibrarySummary } from '@scholar-swarm/sdk/libraries/api'
import { useGet } from '../hooks.ts'

/** Both its page and its place in the API. */
export const libraryPath = (name: string) => `/libraries/${encodeURIComponent(name)}`

export const useLibraries = () => useGet<{ items: ApiLibrarySummary[] }>('/libraries')
