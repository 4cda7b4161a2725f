import { dirname, join } from 'node:path'
import { type Deployment, viemLedger } from '@scholar-swarm/contracts'
import { zeroGReader, zeroGStorage } from '@scholar-swarm/providers/zerog-storage'
import {
  type Account,
  type BlobStore,
  type Bundle,
  InputError,
  type Log,
  SwarmError,
  unpackBundle,
  verifyBundle,
} from '@scholar-swarm/sdk'
import { type Address, type Hex, parseEther } from 'viem'
import { type StorageSettings, storageSettingsSchema } from '../config/services.ts'
import type { Wiring } from './wiring.ts'

type Chain = { rpcUrl: string; deployment: Deployment }

const documented: Record<number, { indexer: string; flow: Address }> = {
  16602: { indexer: 'https://indexer-storage-testnet-turbo.0g.ai', flow: '0x22e03a6a89b950f1c82ec5e74f8eca321a105296' },
  16661: { indexer: 'https://indexer-storage-turbo.0g.ai', flow: '0x62d4144db0f0a6fbbaeb6296c785c71b3d57c526' },
}

export function addressesOf(settings: StorageSettings, chainId: number) {
  const { indexer, flow } = { ...documented[chainId], ...settings }
  if (!indexer || !flow) {
    throw new InputError(`0G Storage has no known address on chain ${chainId}.`, {
      fix: 'Give indexer and flow under [storage] in the configuration, or join a network on 0G Chain.',
    })
  }
  return { indexer, flow }
}

function locationOf(settings: StorageSettings, { rpcUrl, deployment }: Chain, account: Account) {
  const { indexer, flow } = addressesOf(settings, deployment.chainId)
  const limits = { maxFeeWei: parseEther(settings.maxFee.toFixed(18)), timeoutMs: settings.timeoutSeconds * 1000 }
  return { indexer, flow, rpcUrl, account, firstBlock: deployment.firstBlock, ...limits }
}

export function openStorage(
  settings: StorageSettings,
  wiring: Wiring,
  { account, local, log }: { account: Account; local: BlobStore; log?: Log },
) {
  return zeroGStorage({
    ...locationOf(settings, wiring, account),
    local,
    log,
    outbox: join(dirname(wiring.journalPath), 'outbox'),
    batchMs: settings.batchSeconds * 1000,
    drainMs: settings.drainSeconds * 1000,
  })
}

class BundleNotFoundError extends SwarmError {
  override readonly name = 'Storage.BundleNotFoundError'
}

/** Anyone can upload under a bounty's id. Only a bundle that the bounty's poster signed is taken. */
export async function fetchBundle(
  { bounty, key }: { bounty: Hex; key?: Hex },
  chain: Chain,
  settings: StorageSettings = storageSettingsSchema.parse({}),
  signal: AbortSignal,
): Promise<Bundle> {
  using stack = new DisposableStack()
  const { account } = stack.adopt(viemLedger(chain), (ledger) => ledger.close())
  const reader = stack.adopt(zeroGReader(locationOf(settings, chain, account)), (opened) => opened.close())
  let locked = false
  for await (const packed of reader.find(bounty, signal)) {
    const bundle = unpackBundle(packed, key)
    if (bundle === 'locked') locked = true
    else if (bundle && (await verifyBundle(bundle, { signal })).bounty === bounty) return bundle
  }
  if (locked) {
    throw new InputError(
      key ? 'That key does not open the bundle.' : 'The bundle is encrypted: its bounty is private.',
      {
        fix: 'Give its key with --key. The poster prints it with: scholar-swarm bounties key ID',
      },
    )
  }
  throw new BundleNotFoundError(`0G Storage has no bundle that the poster of ${bounty} signed.`, {
    fix: 'It is there a minute or so after the bounty ends, if its poster has [storage] set. Or ask for the folder.',
  })
}
