// The bundles of a home's finished bounties, one folder each.
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type FinishedBounty, type Result, readResult } from '@scholar-swarm/sdk'
import { readBundle, writeBundle } from './bundleFolder.ts'

export function archiveFolder(home: string, bounty: string): string {
  return join(home, 'bounties', bounty)
}

export async function archive(home: string, { result, bundle }: FinishedBounty): Promise<void> {
  const folder = archiveFolder(home, result.bounty)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  writeBundle(folder, bundle)
}

export function archivedResult(home: string, bounty: string): Result | undefined {
  const folder = archiveFolder(home, bounty)
  if (!existsSync(join(folder, 'manifest.json'))) return undefined
  const path = join(folder, 'result.json')
  return readResult(readFileSync(path), path)
}

export function archivedBounty(home: string, bounty: string): FinishedBounty | undefined {
  const result = archivedResult(home, bounty)
  return result && { result, bundle: readBundle(archiveFolder(home, bounty)) }
}
