import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, onTestFinished } from 'vitest'
import { viemLedger } from '../src/index.ts'
import { joinLocalChain } from '../src/local/index.ts'
import { jsonRpc } from '../src/rpc/jsonRpc.ts'
import type { Actor } from './cast.ts'

export const call = { signal: new AbortController().signal }

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'chain-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** A local chain for all the tests of one file. */
export async function sharedChain() {
  const folder = mkdtempSync(join(tmpdir(), 'chain-'))
  const chain = await joinLocalChain(folder)
  const rpc = jsonRpc(chain.rpcUrl)
  afterAll(async () => {
    rpc.close()
    await chain.leave()
    rmSync(folder, { recursive: true })
  })

  async function ledgerOf({ address, privateKey }: Actor, tokens?: bigint) {
    await chain.fund([{ address, tokens }])
    const ledger = viemLedger({ ...chain, privateKey })
    onTestFinished(ledger.close)
    return ledger
  }

  return { ...chain, rpc, ledgerOf }
}
