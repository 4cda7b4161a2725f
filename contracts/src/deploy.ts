import { InputError, walletOf } from '@scholar-swarm/sdk'
import { type Address, type Hex, keccak256 } from 'viem'
import { Deployment, type RateLimits } from './deployment.ts'
import { ChainError } from './errors.ts'
import { type Existing, install, installBeside } from './install.ts'
import { explain } from './ledger/reverts.ts'
import { openJournal } from './queue/journal.ts'
import { openQueue } from './queue/queue.ts'
import { connect } from './rpc/chain.ts'
import { type ChainPolicy, policyFor } from './rpc/policy.ts'

export type DeployOptions = Existing & {
  rpcUrl: string
  /** The chain that is meant. Nothing is sent if the node serves another. */
  chainId: number
  /** It pays the gas, and has no power over the contracts afterwards. */
  privateKey: Hex
  rateLimits?: RateLimits
  /** Contracts of version 1 to deploy beside. Their token, registries and limits are kept. */
  beside?: Deployment
  policy?: Partial<ChainPolicy>
  /** The contracts that an earlier, interrupted call made, by the hash of their code. They are not paid for again. */
  made?: Pick<Map<string, { address: Address; block: number }>, 'get'> & {
    set(hash: string, contract: { address: Address; block: number }): void
  }
  signal: AbortSignal
}

/** Deploys a fresh set of contracts to any EVM chain that has the Cancun upgrade. */
export async function deploy(options: DeployOptions): Promise<Deployment> {
  const { chainId, token, registries, signal } = options
  const chain = connect(options.rpcUrl, { ...policyFor(chainId), ...options.policy })
  const journal = openJournal(':memory:', 'deploy')
  try {
    await chain.requireChainId(chainId, signal)
    for (const address of [token, registries?.identity, registries?.reputation]) {
      if (address && (await chain.request('eth_getCode', [address, 'latest'], signal)) === '0x') {
        throw new InputError(`There is no contract at ${address} on chain ${chainId}.`, {
          fix: 'Correct the address, or leave it out to deploy a stand-in.',
        })
      }
    }
    const write = openQueue(chain, chainId, walletOf(options.privateKey), journal)
    async function create(data: Hex) {
      const earlier = options.made?.get(keccak256(data))
      if (earlier && (await chain.request('eth_getCode', [earlier.address, 'latest'], signal)) !== '0x') return earlier
      const mined = await write(async () => ({ data }), signal)
      if (!mined?.contractAddress)
        throw new ChainError('Refused', 'The node gave no address for a new contract.', { fix: 'Use another node.' })
      const contract = { address: mined.contractAddress, block: Number(mined.blockNumber) }
      options.made?.set(keccak256(data), contract)
      return contract
    }
    const read = (to: Hex, data: Hex) => chain.request<Hex>('eth_call', [{ to, data }, 'latest'], signal)
    const target = { chainId, create, read }
    const { beside, rateLimits } = options
    return Deployment.parse(await (beside ? installBeside(target, beside) : install(target, options, rateLimits)))
  } catch (error) {
    throw explain(error)
  } finally {
    journal.close()
    chain.close()
  }
}
