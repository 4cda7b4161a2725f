import { setTimeout as sleep } from 'node:timers/promises'
import { type Accounts, outdatedNetwork } from '@scholar-swarm/contracts'
import type { Ledger } from '@scholar-swarm/sdk'
import type { Address } from 'viem'
import { clockFix, describeSkew, secondLookMs } from '../chain/chainClock.ts'
import { isPlayChain, type Preset } from '../chain/presets.ts'
import type { Keys } from '../keys/keystore.ts'
import { askFaucet, formatCoin, fundingAdvice, gasFor } from '../network/funds.ts'
import type { NetworkFile } from '../network/networkFile.ts'
import { roleOfNode } from '../operator/roleNames.ts'
import { formatMoney } from '../text/values.ts'
import { fail, ok, skip, type Verdict, warn } from './finding.ts'

/** Funding advice is for this many bounties. */
const bountiesAhead = 5n
const maxSkewSeconds = 30

/** The chain that is examined. It has a `network` once contracts are deployed there and the home has joined them. */
export type Target = { chainId: number; accounts: Accounts; preset?: Preset; network?: NetworkFile }

export async function checkChain({ chainId, accounts, preset, network }: Target): Promise<Verdict[]> {
  await accounts.requireChainId()
  const contracts = network
    ? (
        ['factory', 'router', 'asks', 'contests', 'bets', 'token', 'identityRegistry', 'reputationRegistry'] as const
      ).flatMap((name) => (network.deployment[name] ? [[name, network.deployment[name]] as const] : []))
    : Object.entries(preset?.registries ?? {}).map(([name, address]) => [`ERC-8004 ${name} registry`, address] as const)
  const present = await Promise.all(contracts.map(([, address]) => accounts.hasCode(address)))
  const absent = contracts.filter((_, at) => !present[at]).map(([name, address]) => `${name} (${address})`)
  const money = isPlayChain(chainId) ? 'play money' : 'REAL money'
  const verdicts = [
    absent.length === 0
      ? ok(`Chain ${chainId} answers at ${accounts.origin}. It holds ${money}.`)
      : fail(
          `Chain ${chainId} has no contract at: ${absent.join(', ')}.`,
          network
            ? 'The chain may have been reset. Get a new invitation, and run: scholar-swarm init --force --join INVITATION'
            : 'Use another node (--rpc), or give deploy --identity-registry and --reputation-registry.',
        ),
  ]
  if (network?.deployment.version === 1) {
    const { message, fix } = outdatedNetwork()
    return [...verdicts, fail(message, fix)]
  }
  if (network) return verdicts
  const fix = `Join one with scholar-swarm init --join INVITATION, or make one: scholar-swarm deploy ${preset ? `--network ${preset.name}` : '--rpc URL'}`
  return [...verdicts, fail('This home has joined no swarm on this chain.', fix)]
}

export async function checkClock({ accounts }: Target): Promise<Verdict> {
  const time = await accounts.time()
  const aheadSeconds = Math.round(Date.now() / 1000 - time)
  if (Math.abs(aheadSeconds) <= maxSkewSeconds) return ok(`It is within ${maxSkewSeconds} s of the chain's.`)
  const fix = `Deadlines go by the chain. ${clockFix}`
  if (aheadSeconds < 0 || (await sleep(secondLookMs).then(accounts.time)) > time)
    return fail(describeSkew(aheadSeconds * 1000), fix)
  return warn(`The chain's last block is ${aheadSeconds} s old: this clock is ahead, or the chain is idle.`, fix)
}

/** A worker is paid whether or not it has gas. It needs some only for ERC-8004, and to claim when others fail. */
function gasNeededBy(name: string, preset?: object): { gas: bigint; purpose: string; isVital: boolean } {
  const role = roleOfNode(name)
  if (name === 'deployer')
    return { gas: gasFor.deploy + (preset ? 0n : gasFor.registries), purpose: 'to deploy', isVital: true }
  if (role === 'planner' || role === 'keeper' || !role)
    return { gas: bountiesAhead * gasFor.bounty, purpose: `for ${bountiesAhead} bounties`, isVital: true }
  return { gas: gasFor.register + gasFor.bounty, purpose: 'to register and to claim', isVital: false }
}

type Wallets = { keys: Keys; names: string[]; isAsked: boolean; ledger?: Ledger; signal: AbortSignal }

export async function checkFunds({ chainId, accounts, network, preset }: Target, wallets: Wallets): Promise<Verdict[]> {
  const { keys, names, isAsked, ledger, signal } = wallets
  if (network?.faucetUrl) {
    const address = keys.address('poster')
    if ((await accounts.gasBalance(address)) === 0n) await askFaucet(network.faucetUrl, { address }, signal)
    return [ok('The faucet gives gas and play money. Each command asks it for what it needs.')]
  }
  if (names.length === 0) return [skip('A relay sends no transactions.')]
  const price = await accounts.gasPrice()

  async function gasOf(name: string, address: Address): Promise<Verdict> {
    const { gas, purpose, isVital } = gasNeededBy(name, preset)
    const balance = await accounts.gasBalance(address)
    const held = `${name} has ${formatCoin(balance, chainId)}`
    if (balance >= gas * price) return ok(`${held}, enough ${purpose}.`)
    const detail = `${held}, and needs ${formatCoin(gas * price, chainId)} ${purpose}.`
    const isStuck = isVital && (name === 'deployer' || (isAsked && balance < gasFor.bounty * price))
    return (isStuck ? fail : warn)(detail, fundingAdvice(address, gas * price - balance, chainId))
  }

  const verdicts = await Promise.all(names.map((name) => gasOf(name, keys.address(name))))
  if (!ledger || !network || !names.includes('poster')) return verdicts
  const token = await ledger.token(network.deployment.token, { signal })
  const balance = await ledger.balance(token.address, keys.address('poster'), { signal })
  const held = `poster has ${formatMoney(balance, token)} for budgets.`
  if (balance > 0n) return [...verdicts, ok(held)]
  const mints = isPlayChain(chainId) ? ' If it is pUSD, `research` mints what it lacks.' : ''
  return [...verdicts, warn(held, `To post, send the token at ${token.address} to ${keys.address('poster')}.${mints}`)]
}
