import { existsSync, readdirSync, statSync } from 'node:fs'
import { type Bundle, InputError } from '@scholar-swarm/sdk'
import type { Hex } from 'viem'
import { loadConfig } from '../config/config.ts'
import { archiveFolder } from '../home/archive.ts'
import { readBundle } from '../home/bundleFolder.ts'
import { homeFolder } from '../home/folders.ts'
import { configuredNetwork } from '../network/membership.ts'
import { readBundleZip } from './bundleZip.ts'

const isHash = (text: string): text is Hex => /^0x[\da-f]{64}$/.test(text)

/** Where this home keeps the bundle of the one bounty whose id starts so. */
export function keptFolderOf(id: string): string | undefined {
  const all = archiveFolder(homeFolder(), '')
  if (!/^0x[\da-f]{4,64}$/i.test(id) || existsSync(id) || !existsSync(all)) return undefined
  const [only, other] = readdirSync(all).filter((name) => name.startsWith(id.toLowerCase()))
  return only && !other ? archiveFolder(homeFolder(), only) : undefined
}

/** A bundle from a folder or a zip, or by its bounty's id from the 0G Storage of this home's network. */
export async function bundleAt(place: string, flags: { key?: string }, signal: AbortSignal): Promise<Bundle> {
  if (statSync(place, { throwIfNoEntry: false })?.isFile()) return readBundleZip(place)
  if (/\.zip$/i.test(place) && !existsSync(place))
    throw new InputError(`${place} does not exist.`, { fix: 'Check its path.' })
  const bounty = place.toLowerCase()
  if (!isHash(bounty) || existsSync(place)) return readBundle(place)
  const key = flags.key?.trim().toLowerCase()
  if (key !== undefined && !isHash(key))
    throw new InputError('--key is not a key.', { fix: 'Give 0x and 64 hexadecimal digits.' })
  const config = await loadConfig()
  const { fetchBundle } = await import('../wiring/zeroGStorage.ts')
  return fetchBundle({ bounty, key }, await configuredNetwork(config), config.storage, signal)
}
