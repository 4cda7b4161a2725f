import { join } from 'node:path'
import { RpcError } from '../rpc/jsonRpc.ts'
import { type LogFilter, openArchive } from './archive.ts'
import { type Engine, startEngine } from './engine.ts'

export type DurableChain = ReturnType<typeof openDurableChain>

const sends = /^eth_send(Raw)?Transaction(Sync)?$/
const edits = /^anvil_set(Balance|Code|Nonce|StorageAt)$/
const clockChanges = /^(evm_(mine|increaseTime|setTime|setNextBlockTimestamp)|anvil_mine)$/
const reads = /^(eth_(?!send)|net_|web3_|debug_trace)/

const maxAnswers = 1000
const maxCallLength = 1000

/** Anvil behind an archive. A change is answered only once it is on disk, and an anvil that dies is started again. */
export function openDurableChain(folder: string) {
  const archive = openArchive(join(folder, 'chain.sqlite'))
  let running: Promise<Engine> | undefined
  let changes: Promise<unknown> = Promise.resolve()
  let closed = false
  /** Every node of a swarm asks the same about each bounty, and the answer holds until the next change. */
  const answers = new Map<string, Promise<unknown>>()

  function engine(): Promise<Engine> {
    if (closed) throw new Error('The chain has stopped.')
    if (!running) {
      const forget = () => {
        running = undefined
      }
      running = startEngine(folder, archive)
      running.then((started) => started.exited).then(forget, forget)
    }
    return running
  }

  async function change(method: string, params: unknown[]) {
    const anvil = await engine()
    const plain = method.replace(/Sync$/, '')
    const args = sends.test(method) ? params.slice(0, 1) : params
    const result = await anvil.call<string>(plain, args)
    try {
      if (sends.test(method)) await anvil.call('evm_mine')
      await anvil.commit(clockChanges.test(method) ? [] : [[plain, args]])
    } catch (error) {
      // Anvil is now ahead of the disk. The next one starts from the disk.
      await anvil.stop()
      throw error
    }
    return plain === method ? result : (archive.receipt(result) ?? null)
  }

  function remembered(params: unknown[], call: () => Promise<unknown>): Promise<unknown> {
    const key = JSON.stringify(params)
    const answer = answers.get(key) ?? call()
    if (answers.size >= maxAnswers) answers.clear()
    if (key.length <= maxCallLength) answers.set(key, answer)
    answer.catch(() => answers.delete(key))
    return answer
  }

  async function request(method: string, params: unknown[]): Promise<unknown> {
    if (sends.test(method) || edits.test(method) || clockChanges.test(method)) {
      const result = changes.then(() => change(method, params))
      changes = result.catch(() => {}).then(() => answers.clear())
      return result
    }
    if (!reads.test(method)) throw new RpcError({ code: -32601, message: `The local chain does not offer ${method}.` })
    await changes
    if (method === 'eth_getTransactionReceipt') return archive.receipt(String(params[0])) ?? null
    const anvil = await engine()
    if (method === 'eth_blockNumber') return `0x${anvil.head().toString(16)}`
    if (method === 'eth_call' && params[1] === 'latest') return remembered(params, () => anvil.call(method, params))
    if (method !== 'eth_getLogs') return anvil.call(method, params)

    const filter = (params[0] ?? {}) as LogFilter & { fromBlock?: string; toBlock?: string; blockHash?: string }
    if (filter.blockHash) return anvil.call(method, params)
    const number = (tag = 'latest') => (tag === 'earliest' ? 0 : /^0x/.test(tag) ? Number(tag) : anvil.head())
    return archive.logs(filter, number(filter.fromBlock), number(filter.toBlock))
  }

  async function close() {
    closed = true
    await changes
    const anvil = await running?.catch(() => undefined)
    // Without a new snapshot nothing is lost: the next start replays the journal.
    await anvil?.save().catch(() => {})
    await anvil?.stop()
    archive.close()
  }

  return { request, close, start: engine, fact: archive.fact, setFact: archive.setFact }
}
