import type { Address, Hex } from 'viem'
import { bytecode } from './bytecode.generated.ts'
import type { Deployment, RateLimits } from './deployment.ts'

/** Contracts that the chain already has. Play money and our own ERC-8004 registries stand in for those left out. */
export type Existing = { token?: Address; registries?: { identity: Address; reputation: Address } }

type Target = {
  chainId: number
  create(data: Hex): Promise<{ address: Address; block: number }>
  read(to: Address, data: Hex): Promise<Hex>
}

/** The selector of `reputation()`. */
const reputationGetter = '0xc52164c6'

const word = (value: Address | number) =>
  (typeof value === 'number' ? value.toString(16) : value.slice(2)).padStart(64, '0')

/** Deploys the contracts in order. It encodes by hand so that the local chain's host starts without loading viem. */
export async function install(target: Target, existing: Existing = {}, rateLimits?: RateLimits): Promise<Deployment> {
  const create = (name: keyof typeof bytecode, ...values: (Address | number)[]) =>
    target.create(`${bytecode[name]}${values.map(word).join('')}`)

  const token = existing.token ?? (await create('PlayToken')).address
  const identityRegistry = existing.registries?.identity ?? (await create('IdentityRegistry')).address
  const reputationRegistry =
    existing.registries?.reputation ?? (await create('ReputationRegistry', identityRegistry)).address
  const router = (await create('PaymentRouter')).address
  const factory = await create('BountyFactory', router, identityRegistry, reputationRegistry)
  const asks = (await create('AskRegistry', router)).address
  const reputation: Address = `0x${(await target.read(factory.address, reputationGetter)).slice(-40)}`
  const tally = (await create('ContestTally')).address
  const { entries = 0, proposals = 0, periodSeconds = 0 } = rateLimits ?? {}
  const contests = (await create('Contests', router, reputation, tally, entries, proposals, periodSeconds)).address
  return {
    version: 1,
    chainId: target.chainId,
    factory: factory.address,
    router,
    asks,
    contests,
    reputation,
    token,
    identityRegistry,
    reputationRegistry,
    ...(rateLimits && { rateLimits }),
    firstBlock: factory.block,
  }
}
