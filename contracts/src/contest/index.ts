import type { Account } from '@scholar-swarm/sdk'
import type { ContestLedger } from '@scholar-swarm/sdk/contest'
import type { Deployment } from '../deployment.ts'
import { explained } from '../ledger/reverts.ts'
import { openReading } from './reads.ts'
import { explainContest } from './reverts.ts'
import { writesOf } from './writes.ts'

/** The contests of a deployment, through the account of a `viemLedger`, whose queue of transactions it shares. */
export function contestLedger(account: Account, deployment: Deployment): ContestLedger {
  const network = { chainId: deployment.chainId, contests: deployment.contests }
  const reading = openReading(account, deployment)
  const methods = { ...reading.reads, ...writesOf(account, network, reading) }
  return { network, address: account.address, ...explained(methods, explainContest) }
}
