import { setTimeout as sleep } from 'node:timers/promises'
import { backoffMs, keccak, type Wallet } from '@scholar-swarm/sdk'
import {
  type Address,
  type Hex,
  hexToBytes,
  parseSignature,
  parseTransaction,
  serializeTransaction,
  type TransactionSerializableEIP1559,
} from 'viem'
import { ChainError } from '../errors.ts'
import type { Chain, Mined } from '../rpc/chain.ts'
import { RpcError } from '../rpc/jsonRpc.ts'
import type { Journal } from './journal.ts'

export type Fees = { maxFeePerGas: bigint; maxPriorityFeePerGas: bigint }

/** Fees rise by a quarter each time, so twelve rises end at about fifteen times the first offer. */
const maxRises = 12

const hashOf = (raw: Hex) => keccak(hexToBytes(raw))

const largest = (...values: bigint[]) => values.toSorted((a, b) => (a < b ? 1 : -1))[0] ?? 0n

export function outOfGasMoney(address: Address, cause: unknown) {
  return new ChainError('NoGasMoney', `The wallet ${address} cannot pay for this transaction's gas.`, {
    fix: "Send it some of the chain's own coin, then try again.",
    cause,
  })
}

/** Signs transactions, and sees each nonce through to its receipt. */
export function openSender(chain: Chain, chainId: number, wallet: Wallet, journal: Journal) {
  const { policy } = chain
  /** A chain with no base fee has no market to follow. Should it refuse these fees after all, they are raised. */
  let steadyFees: Fees | undefined

  function sign(fields: Omit<TransactionSerializableEIP1559, 'chainId'>): Hex {
    const transaction = { ...fields, chainId, type: 'eip1559' } as const
    const signature = wallet.sign(hashOf(serializeTransaction(transaction)))
    return serializeTransaction(transaction, parseSignature(signature))
  }

  async function nextNonce(signal: AbortSignal) {
    return Number(await chain.request<Hex>('eth_getTransactionCount', [wallet.address, 'latest'], signal))
  }

  async function marketFees(signal: AbortSignal): Promise<Fees> {
    const [block, suggested] = await Promise.all([
      chain.request<{ baseFeePerGas?: Hex }>('eth_getBlockByNumber', ['latest', false], signal),
      chain.request<Hex>('eth_maxPriorityFeePerGas', [], signal),
    ])
    const tip = largest(BigInt(suggested), policy.minTipWei)
    const found = { maxPriorityFeePerGas: tip, maxFeePerGas: 2n * BigInt(block.baseFeePerGas ?? 0) + tip }
    steadyFees = Number(block.baseFeePerGas) === 0 ? found : undefined
    return found
  }

  const fees = async (signal: AbortSignal) => steadyFees ?? marketFees(signal)

  /** Journals the same transaction at a higher fee. False once the fee has risen as far as it may. */
  async function raiseFee(nonce: number, minTip: bigint, signal: AbortSignal): Promise<boolean> {
    const versions = journal.versions(nonce)
    const last = versions.at(-1)
    if (!last || versions.length > maxRises) return false
    const { to, data, value, gas, maxFeePerGas = 0n, maxPriorityFeePerGas = 0n } = parseTransaction(last)
    const market = await marketFees(signal)
    const raised = (fee: bigint) => fee + fee / 4n + 1n
    const tip = largest(raised(maxPriorityFeePerGas), market.maxPriorityFeePerGas, minTip)
    const cap = largest(raised(maxFeePerGas), market.maxFeePerGas - market.maxPriorityFeePerGas + tip)
    journal.add(
      nonce,
      versions.length,
      sign({ to, data, value, gas, nonce, maxPriorityFeePerGas: tip, maxFeePerGas: cap }),
    )
    return true
  }

  /** Sends the newest version, and returns the node's refusal if there is one. */
  async function broadcast(nonce: number, signal: AbortSignal): Promise<RpcError | undefined> {
    for (let raw = journal.versions(nonce).at(-1); raw; raw = journal.versions(nonce).at(-1)) {
      try {
        await chain.request('eth_sendRawTransaction', [raw], signal)
        break
      } catch (error) {
        if (!(error instanceof RpcError)) throw error
        if (/already (known|imported|in|exists)|known transaction|nonce too low/i.test(error.message)) break
        const cheap = /underpriced|below minimum|less than block base fee|fee.* too low/i.test(error.message)
        const minTip = BigInt(/minimum needed (\d{1,12})\b/.exec(error.message)?.[1] ?? 0)
        if (!cheap || !(await raiseFee(nonce, minTip, signal))) return error
      }
    }
    return undefined
  }

  async function findReceipt(nonce: number, signal: AbortSignal) {
    const receipts = await Promise.all(journal.versions(nonce).map((raw) => chain.receipt(hashOf(raw), signal)))
    return receipts.find((receipt) => receipt)
  }

  async function isConfirmed({ blockNumber }: Mined, signal: AbortSignal) {
    return policy.confirmations <= 1 || (await chain.head(signal)) - Number(blockNumber) + 1 >= policy.confirmations
  }

  /** Resolves with the confirmed receipt, or with nothing if the nonce was used and no receipt of ours turned up. */
  async function follow(nonce: number, signal: AbortSignal): Promise<Mined | undefined> {
    const started = Date.now()
    const refusal = await broadcast(nonce, signal)
    if (refusal && (await nextNonce(signal)) <= nonce) {
      // The caller is told that this failed, so a later write must not send it after all.
      journal.forget(nonce)
      throw /insufficient funds/i.test(refusal.message) ? outOfGasMoney(wallet.address, refusal) : refusal
    }
    let offeredAt = started
    let usedAt: number | undefined
    for (let looks = 1; Date.now() - started < policy.giveUpMs; looks++) {
      const pauseMs = backoffMs(looks, { firstMs: 5, longestMs: policy.pollMs })
      const mined = await findReceipt(nonce, signal)
      if (mined) {
        if (await isConfirmed(mined, signal)) return mined
      } else if ((await nextNonce(signal)) > nonce) {
        usedAt ??= Date.now()
        if (Date.now() - usedAt > policy.patienceMs) return undefined
      } else {
        usedAt = undefined
        if (journal.versions(nonce).length === 0) return undefined
        if (Date.now() - offeredAt > policy.patienceMs && (await raiseFee(nonce, 0n, signal))) offeredAt = Date.now()
        // The node may have dropped it, or a reorg may have. Sending the same bytes again does no harm.
        if (pauseMs === policy.pollMs) await broadcast(nonce, signal)
      }
      await sleep(pauseMs, undefined, { signal })
    }
    throw new ChainError('Unconfirmed', `Transaction ${nonce} of ${wallet.address} is still not confirmed.`, {
      fix: 'It may yet be mined. Try again later: that picks up the same transaction, and nothing is paid twice.',
    })
  }

  return { sign, nextNonce, fees, follow }
}
