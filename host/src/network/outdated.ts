import { outdatedNetwork } from '@scholar-swarm/contracts'
import type { NetworkFile } from './networkFile.ts'

const refusals = ['Mesh.PeerRefusedError', 'Mesh.VersionError']

/** A relay that refuses a home with outdated contracts cannot say why, and the home can. */
export function explainRefusal({ deployment }: NetworkFile, error: unknown): never {
  throw deployment.version === 1 && error instanceof Error && refusals.includes(error.name) ? outdatedNetwork() : error
}
