// Browser wallets, found through EIP-6963 and spoken to through EIP-1193.
import type { ApiSwarm } from '@scholar-swarm/sdk/api'
import { useEffect, useState } from 'react'
import { Problem } from '../api.ts'
import { money, shortHex } from '../format.ts'

export type Wallet = {
  info: { uuid: string; name: string }
  provider: { request<Reply = string>(call: { method: string; params?: unknown[] }): Promise<Reply> }
}

declare global {
  interface WindowEventMap {
    'eip6963:announceProvider': CustomEvent<Wallet>
  }
}

export function useWallets(): Wallet[] {
  const [wallets, setWallets] = useState<Wallet[]>([])
  useEffect(() => {
    const add = ({ detail }: CustomEvent<Wallet>) =>
      setWallets((known) => (known.some(({ info }) => info.uuid === detail.info.uuid) ? known : [...known, detail]))
    addEventListener('eip6963:announceProvider', add)
    dispatchEvent(new Event('eip6963:requestProvider'))
    return () => removeEventListener('eip6963:announceProvider', add)
  }, [])
  return wallets
}

const word = (value: string | bigint) => BigInt(value).toString(16).padStart(64, '0')
const selectors = { balanceOf: '0x70a08231', transfer: '0xa9059cbb' }
const walletProblem = (message: string, fix: string) => new Problem({ name: 'Wallet', message, fix })

/** Returns the wallet's account, once it is on the swarm's chain. */
export async function connect({ provider }: Wallet, swarm: ApiSwarm): Promise<string> {
  const [account] = await provider.request<string[]>({ method: 'eth_requestAccounts' })
  if (!account) throw walletProblem('The wallet shared no account.', 'Unlock it, and try again.')
  const isOnChain = async () => Number(await provider.request({ method: 'eth_chainId' })) === swarm.chainId
  if (await isOnChain()) return account
  const chainId = `0x${swarm.chainId.toString(16)}`
  await provider.request({ method: 'wallet_switchEthereumChain', params: [{ chainId }] }).catch((error) => {
    const isUnknownChain = error?.code === 4902
    if (!isUnknownChain) throw error
    if (!swarm.rpcUrl) return
    const nativeCurrency = { name: 'Play ether', symbol: 'ETH', decimals: 18 }
    const chain = { chainId, chainName: 'Scholar Swarm (play money)', rpcUrls: [swarm.rpcUrl], nativeCurrency }
    return provider.request({ method: 'wallet_addEthereumChain', params: [chain] })
  })
  if (await isOnChain()) return account
  throw walletProblem(`The wallet is not on chain ${swarm.chainId}.`, 'Add that chain to it, and try again.')
}

/** Sends the budget to the node's wallet, and returns the transaction's hash. */
export async function transfer({ provider }: Wallet, swarm: ApiSwarm, from: string, amount: bigint): Promise<string> {
  const { token } = swarm
  const read = (method: string, subject: unknown) => provider.request({ method, params: [subject, 'latest'] })
  // The node checks a plain signature, which a contract cannot make. An EIP-7702 account still has its key.
  if (!/^0x($|ef0100)/.test(await read('eth_getCode', from)))
    throw walletProblem('This account is a contract, which cannot sign for a payment.', 'Use an ordinary account.')
  const held = await read('eth_call', { to: token.address, data: selectors.balanceOf + word(from) })
  if (held === '0x') {
    const fix = `Set the RPC address of chain ${swarm.chainId} in the wallet to ${swarm.rpcUrl ?? "the network's"}.`
    throw walletProblem(`The wallet's chain has no ${token.symbol}.`, fix)
  }
  if (BigInt(held) < amount) {
    const fix = swarm.faucet ? 'Press “Get play money”, or lower the budget.' : 'Lower the budget, or fund the account.'
    throw walletProblem(`${shortHex(from)} holds only ${money(BigInt(held), token)}.`, fix)
  }
  const data = selectors.transfer + word(swarm.wallet) + word(amount)
  const hash = await provider.request({ method: 'eth_sendTransaction', params: [{ from, to: token.address, data }] })
  return hash.toLowerCase()
}

export function sign({ provider }: Wallet, account: string, text: string): Promise<string> {
  const hex = [...new TextEncoder().encode(text)].map((byte) => byte.toString(16).padStart(2, '0')).join('')
  return provider.request({ method: 'personal_sign', params: [`0x${hex}`, account] })
}
