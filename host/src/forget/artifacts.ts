// A finished bounty's place in a home's store.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { removeBlobs } from '@scholar-swarm/providers/storage'
import { decrypt } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'

/** Even a damaged record names some. */
function rootsIn(bundleFolder: string): string[] {
  const path = join(bundleFolder, 'evidence', 'record.json')
  const record = existsSync(path) ? readFileSync(path, 'utf8') : ''
  return Array.from(record.matchAll(/"root":\s*"(0x[0-9a-f]{64})"/g), ([, root = '']) => root)
}

/** Removes what the bundle names, and whatever else the bounty's key opens: the poster is not shown every message. */
export function forgetArtifacts(storeFolder: string, bundleFolder: string, key: Hex | undefined): Promise<number> {
  const roots = new Set(rootsIn(bundleFolder))
  return removeBlobs(
    storeFolder,
    async (root, read) => roots.has(root) || (key !== undefined && decrypt(await read(), key) !== undefined),
  )
}
