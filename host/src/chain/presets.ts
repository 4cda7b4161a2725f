// What is known of particular chains.
import { InputError } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import { nearest } from '../text/explainIssues.ts'

export type Preset = {
  name: string
  chainId: number
  rpcUrl: string
  coin: string
  /** The ERC-8004 registries that the chain's documentation names. */
  registries: { identity: Address; reputation: Address }
  /** Where to get its coin. */
  funding: string
}

const presets: Preset[] = [
  {
    name: '0g-testnet',
    chainId: 16602,
    rpcUrl: 'https://evmrpc-testnet.0g.ai',
    coin: '0G',
    registries: {
      identity: '0x8004a818bfb912233c491871b3d84c89a494bd9e',
      reputation: '0x8004b663056a597dffe9eccc1965a193b7388713',
    },
    funding: 'https://faucet.0g.ai gives 0.1 0G a day.',
  },
  {
    name: '0g-mainnet',
    chainId: 16661,
    rpcUrl: 'https://evmrpc.0g.ai',
    coin: '0G',
    registries: {
      identity: '0x8004a169fb4a3325136eb29fa0ceb6d2e539a432',
      reputation: '0x8004baa17c55a88189ae136b182e5fda19de9b63',
    },
    funding: 'That is real money.',
  },
]

/** A local chain, 0G's testnet, Sepolia and Base Sepolia. */
const testChainIds = [31337, 16602, 11155111, 84532]

/** Every transaction is signed for one chain id, so an invitation cannot pass real money off as play money. */
export function isPlayChain(chainId: number): boolean {
  return testChainIds.includes(chainId)
}

export function presetOf(chainId: number): Preset | undefined {
  return presets.find((preset) => preset.chainId === chainId)
}

export function presetNamed(name: string): Preset {
  const preset = presets.find((each) => each.name === name)
  if (preset) return preset
  const names = presets.map((each) => each.name)
  const meant = nearest(name, names)
  throw new InputError(`There is no preset called "${name}".`, {
    fix: meant ? `Did you mean ${meant}?` : `Use ${names.join(' or ')}.`,
  })
}

/** The notice of an early exit that a chain calls for. On a public one, an objection may wait behind other transactions. */
export const noticeSecondsOn = (chainId: number) => (chainId === 31337 ? 120 : 600)
