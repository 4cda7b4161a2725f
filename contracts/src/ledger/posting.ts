import { bountyId, InputError, keccak, type Terms, termsProblem, type Wallet } from '@scholar-swarm/sdk'
import {
  concatHex,
  encodeAbiParameters,
  type Hex,
  hexToBytes,
  maxUint256,
  parseSignature,
  stringToBytes,
  zeroHash,
} from 'viem'
import { playTokenAbi } from '../abi.generated.ts'
import { ChainError } from '../errors.ts'
import type { Step } from '../queue/queue.ts'
import { RpcError } from '../rpc/jsonRpc.ts'
import { type Contracts, contractAt, status } from './contract.ts'

const noPermit = { deadline: 0n, v: 0, r: zeroHash, s: zeroHash } as const

const permitType = 'Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)'
const permitWords = [
  { type: 'bytes32' },
  { type: 'address' },
  { type: 'address' },
  { type: 'uint256' },
  { type: 'uint256' },
  { type: 'uint256' },
] as const

const hashHex = (hex: Hex) => keccak(hexToBytes(hex))

/** An ERC-2612 permit for the budget, if the token takes one. It is tried first, since some only look as if they do. */
async function signPermit({ chain, factory }: Contracts, wallet: Wallet, terms: Terms, signal: AbortSignal) {
  const token = contractAt(chain, terms.token, playTokenAbi)
  // It need not expire: the factory spends an allowance only when its owner posts.
  const [owner, spender, deadline] = [wallet.address, factory.address, maxUint256]
  try {
    const [domain, nonce] = await Promise.all([
      token.call('DOMAIN_SEPARATOR', [], signal),
      token.call('nonces', [owner], signal),
    ])
    const fields = [keccak(stringToBytes(permitType)), owner, spender, terms.budget, nonce, deadline] as const
    const digest = hashHex(concatHex(['0x1901', domain, hashHex(encodeAbiParameters(permitWords, fields))]))
    const { r, s, yParity } = parseSignature(wallet.sign(digest))
    await token.call('permit', [owner, spender, terms.budget, deadline, 27 + yParity, r, s], signal)
    return { deadline, v: 27 + yParity, r, s }
  } catch (error) {
    if (error instanceof RpcError || (error instanceof ChainError && error.name === 'Chain.NoContract'))
      return undefined
    throw error
  }
}

/** The next transaction towards posting: the post itself, or an approval if the token takes no permit. */
export async function planPost(
  contracts: Contracts,
  wallet: Wallet,
  terms: Terms,
  signal: AbortSignal,
): Promise<Step | undefined> {
  const problem = termsProblem(terms)
  if (problem) throw new InputError(problem, { fix: 'Correct the terms. Nothing has been escrowed.' })
  const { factory, deployment } = contracts
  const token = contracts.token(terms.token)
  const [[state], balance, allowance, permit] = await Promise.all([
    factory.call('escrow', [bountyId(deployment, terms)], signal),
    token.call('balanceOf', [terms.poster], signal),
    token.call('allowance', [terms.poster, factory.address], signal),
    signPermit(contracts, wallet, terms, signal),
  ])
  if (state !== status.unknown) return undefined
  // The contract's own refusal says best what is wrong, and comes before any approval.
  if (terms.poster.toLowerCase() !== wallet.address) return factory.step('post', [terms, noPermit])
  if (balance < terms.budget) {
    throw new InputError(`The wallet ${terms.poster} has ${balance} base units, and the budget is ${terms.budget}.`, {
      fix: `Send it more of the token ${terms.token}, or lower the budget. Nothing has been escrowed.`,
    })
  }
  if (allowance >= terms.budget) return factory.step('post', [terms, noPermit])
  if (permit) return factory.step('post', [terms, permit])
  // Some tokens, such as USDT, change an allowance only from or to zero.
  return { ...token.step('approve', [factory.address, allowance > 0n ? 0n : terms.budget]), preparatory: true }
}
