import { viemLedger } from '@scholar-swarm/contracts'
import { libp2pMesh, mcpChannel } from '@scholar-swarm/mesh'
import { folderStore, sqliteJournal } from '@scholar-swarm/providers/storage'
import { type Log, walletOf } from '@scholar-swarm/sdk'
import { hexToBytes } from 'viem'
import type { Wiring } from './orders.ts'

/** Opens the adapters that one node runs on. */
export async function openPorts({
  identity,
  rpcUrl,
  deployment,
  bootstrap,
  storeFolder,
  journalPath,
  transactionsPath,
}: Wiring) {
  const journal = sqliteJournal(journalPath)
  const ledger = viemLedger({ rpcUrl, deployment, privateKey: identity.privateKey, journalPath: transactionsPath })
  const mesh = await libp2pMesh({ seed: hexToBytes(identity.seed) })
  return {
    ports: {
      wallet: walletOf(identity.privateKey),
      mesh,
      channel: mcpChannel(mesh),
      ledger,
      journal,
      store: folderStore(storeFolder),
      bootstrap,
    },
    async close() {
      await mesh.stop()
      ledger.close()
      journal.close()
    },
  }
}

/** A log whose warnings reach the person who ran the command. */
export function warningLog(warn: (message: string) => void, { stacks = false } = {}): Log {
  return {
    info() {},
    warn({ job, cause, err }, message) {
      const detail = stacks && err instanceof Error && err.stack ? err.stack : cause
      const fix = err instanceof Error && 'fix' in err ? ` ${err.fix}` : ''
      warn(`${message}${job ? ` (${job})` : ''}${detail ? `: ${detail}` : ''}${fix}`)
    },
  }
}
