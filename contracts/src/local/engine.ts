import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { localChainId } from '../rpc/policy.ts'
import { socketRpc } from '../rpc/socketRpc.ts'
import { startAnvil } from './anvil.ts'
import type { Archive, Call, StoredReceipt } from './archive.ts'

export type Engine = Awaited<ReturnType<typeof startEngine>>

type Block = { number: string; timestamp: string }
type Dump = { best_block_number: number; blocks: { header: { number: string } }[]; transactions: unknown[] }

/** The most calls that a start after a crash has to replay. */
const callsPerSnapshot = 200

// Blocks are mined on request, so that each is journalled before anyone hears of it. With no base fee, a replayed
// transaction costs exactly what it did the first time.
const options = [
  '--no-mining',
  '--auto-impersonate',
  '--prune-history',
  '--base-fee',
  '0',
  '--chain-id',
  `${localChainId}`,
]

/** One run of anvil, brought to the state that the archive describes. Its changes must be made one at a time. */
export async function startEngine(folder: string, archive: Archive) {
  const snapshot = archive.fact('snapshot')
  const statePath = join(folder, 'state.tmp.json')
  if (snapshot) writeFileSync(statePath, snapshot)
  const anvil = await startAnvil(snapshot ? [...options, '--load-state', statePath] : [...options, '--timestamp', '1'])
  rmSync(statePath, { force: true })
  const rpc = socketRpc(anvil.url.replace('http', 'ws'))
  const block = (tag: string) => rpc.call<Block>('eth_getBlockByNumber', [tag, false])
  const replayed = archive.calls()
  let unsaved = replayed.length
  let head: number

  async function stop() {
    rpc.close()
    await anvil.stop()
  }

  try {
    // After loading a snapshot, anvil's clock stands at the present, and it would refuse the journal's earlier blocks.
    await rpc.call('evm_setTime', [Number((await block('latest')).timestamp)])
    for (const [method, params] of replayed) await rpc.call(method, params)
    const latest = await block('latest')
    head = Number(latest.number)
    await rpc.call('evm_setTime', [Math.max(Number(latest.timestamp), Math.floor(Date.now() / 1000))])
  } catch (error) {
    await stop()
    throw error
  }

  async function save() {
    if (unsaved === 0) return
    const packed = await rpc.call<string>('anvil_dumpState')
    const dump: Dump = JSON.parse(gunzipSync(Buffer.from(packed.slice(2), 'hex')).toString())
    const blocks = dump.blocks.filter(({ header }) => Number(header.number) === head)
    archive.saveSnapshot(JSON.stringify({ ...dump, blocks, transactions: [] }))
    unsaved = 0
  }

  /** Journals calls that anvil has carried out, and the blocks that have been mined since the last time. */
  async function commit(calls: Call[]) {
    const latest = await block('latest')
    const receipts: StoredReceipt[] = []
    const mined: Call[] = []
    for (let number = head + 1; number <= Number(latest.number); number++) {
      const tag = `0x${number.toString(16)}`
      const { timestamp } = tag === latest.number ? latest : await block(tag)
      mined.push(['evm_mine', [Number(timestamp)]])
      receipts.push(...(await rpc.call<StoredReceipt[]>('eth_getBlockReceipts', [tag])))
    }
    archive.append([...calls, ...mined], receipts)
    head = Number(latest.number)
    unsaved += calls.length + mined.length
    if (unsaved >= callsPerSnapshot) await save()
  }

  return { call: rpc.call, head: () => head, commit, save, stop, exited: anvil.exited }
}
