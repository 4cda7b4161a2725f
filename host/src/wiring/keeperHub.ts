import { dirname, join } from 'node:path'
import { keeperHub } from '@scholar-swarm/contracts/keeper-hub'
import { InputError, type Log } from '@scholar-swarm/sdk'
import type { KeeperHubSettings } from '../config/services.ts'
import { keyIn } from '../engines/endpoint.ts'
import type { Wiring } from './wiring.ts'

export function openKeeperHub({ url, keyVariable, timeoutSeconds }: KeeperHubSettings, wiring: Wiring, log?: Log) {
  const apiKey = keyIn(process.env, keyVariable)
  if (!apiKey?.startsWith('kh_')) {
    throw new InputError(
      `[keeperHub] takes its key from ${keyVariable}, which ${apiKey ? 'does not start with kh_' : 'is not set'}.`,
      {
        fix: "Set it to an organisation's API key. A webhook key (wfb_) cannot send transactions.",
      },
    )
  }
  const trailPath = join(dirname(wiring.transactionsPath), 'keeperhub.jsonl')
  return keeperHub({
    baseUrl: url,
    apiKey,
    deployment: wiring.deployment,
    trailPath,
    timeoutMs: timeoutSeconds * 1000,
    log,
  })
}
