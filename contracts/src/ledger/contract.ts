import {
  type Abi,
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  type ContractFunctionReturnType,
  decodeFunctionResult,
  encodeFunctionData,
  erc20Abi,
  type Hex,
} from 'viem'
import { bountyFactoryAbi, identityRegistryAbi, paymentRouterAbi, reputationAdapterAbi } from '../abi.generated.ts'
import type { Deployment } from '../deployment.ts'
import { ChainError } from '../errors.ts'
import type { Chain } from '../rpc/chain.ts'
import { firstFactoryAbi } from './v1.ts'

export type Contracts = ReturnType<typeof contractsOf>

/** `Bounty.Status` in Solidity. */
export const status = { unknown: 0, open: 1, settled: 2, refunded: 3 } as const

/** `Role` in Solidity. */
export const roles = ['planner', 'researcher', 'critic', 'synthesizer'] as const

/** Typed calls to one contract. */
export function contractAt<const A extends Abi>(chain: Pick<Chain, 'request' | 'origin'>, address: Address, abi: A) {
  type Name = ContractFunctionName<A>
  type Args<N extends Name> = ContractFunctionArgs<A, Mutability, N>
  type Mutability = 'pure' | 'view' | 'nonpayable' | 'payable'

  function step<N extends Name>(name: N, args: Args<N>) {
    return { to: address, data: encodeFunctionData<Abi, string>({ abi, functionName: name, args: args as unknown[] }) }
  }

  /** Runs any function, and changes nothing. */
  async function call<N extends Name>(name: N, args: Args<N>, signal: AbortSignal, from?: Address) {
    const data = await chain.request<Hex>('eth_call', [{ ...step(name, args), from }, 'latest'], signal)
    try {
      const result = decodeFunctionResult<Abi, string>({ abi, functionName: name, data })
      return result as ContractFunctionReturnType<A, Mutability, N>
    } catch (cause) {
      throw new ChainError('NoContract', `There is no contract with ${name}() at ${address} on ${chain.origin}.`, {
        fix: 'Check that the RPC address, the deployment and the token belong to the same chain.',
        cause,
      })
    }
  }

  return { address, step, call }
}

export function contractsOf(chain: Chain, deployment: Deployment) {
  const first = deployment.version === 1 ? deployment : deployment.previous
  const isUpgraded = deployment.version !== 1
  const factoryAt = (address: Address, abi: typeof bountyFactoryAbi | typeof firstFactoryAbi, version: 1 | 2) => ({
    version,
    ...contractAt(chain, address, abi),
  })
  return {
    chain,
    deployment,
    /** A network that has not been upgraded has none. */
    factory: isUpgraded ? contractAt(chain, deployment.factory, bountyFactoryAbi) : undefined,
    /** Newest first, for the calls that every version has. */
    factories: [
      ...(isUpgraded ? [factoryAt(deployment.factory, bountyFactoryAbi, 2)] : []),
      ...(first ? [factoryAt(first.factory, firstFactoryAbi, 1)] : []),
    ],
    router: contractAt(chain, deployment.router, paymentRouterAbi),
    adapter: contractAt(chain, deployment.reputation, reputationAdapterAbi),
    identities: contractAt(chain, deployment.identityRegistry, identityRegistryAbi),
    token: (address: Address) => contractAt(chain, address, erc20Abi),
  }
}
