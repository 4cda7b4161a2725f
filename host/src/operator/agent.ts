import { messageOf, type Role, startNode } from '@scholar-swarm/sdk'
import { formatUnits } from 'viem'
import { accountsOn, askFaucet, ensureGasMoney, gasFor } from '../network/funds.ts'
import { trustedBy } from '../network/trust.ts'
import { parseAllowHosts } from '../sources/hosts.ts'
import { lazyPageReader } from '../sources/lazyPageReader.ts'
import { openPorts } from '../wiring/ports.ts'
import { openBook } from './book.ts'
import { bookkeeping } from './bookkeeping.ts'
import { trackCosts } from './costs.ts'
import { type Calling, equip, type RoleFlags } from './equip.ts'
import { operatorPolicy } from './policy.ts'
import { withinRisk } from './risk.ts'
import { meshMetrics, type RunningNode, type Start } from './runningNode.ts'
import { upkeep } from './upkeep.ts'

const healthMs = 3000
const gasPriceMs = 60_000
const gasPricesKept = 30

/** Runs any role but the relay, under the operator's policy. */
export async function startAgent(
  stack: AsyncDisposableStack,
  calling: Calling & { kind: Role['role'] },
  flags: RoleFlags,
  { member, name, settings, reach, log, signal: draining }: Start,
): Promise<RunningNode> {
  const { network, config } = member
  const { kind } = calling
  const address = member.keys.address(name)
  const life = new AbortController()
  stack.defer(() => life.abort())
  const { signal } = life
  const accounts = accountsOn(stack, network, signal)
  await accounts.requireChainId()
  const ensureGas = () => ensureGasMoney({ network, accounts, signal }, address, gasFor.bounty)
  // Others can work and be paid with an empty wallet. These two exist to send transactions.
  if (kind === 'planner' || kind === 'keeper') await ensureGas()
  // So does a librarian that collects its own payments.
  if (kind === 'librarian' && config.x402?.searchPrice) await ensureGas()
  if (network.faucetUrl && config.x402?.bountyBudget && (kind === 'researcher' || kind === 'planner'))
    await askFaucet(network.faucetUrl, { address, tokens: true }, signal).catch((err) =>
      log.warn({ cause: messageOf(err) }, 'got no play money for searches'),
    )

  const equipment = await equip(stack, calling, { flags, config, log, signal: draining })
  const book = stack.use(openBook(member.pathOf(name, 'book.sqlite')))
  const wiring = member.wiring(name, reach)
  const opened = stack.adopt(await openPorts(wiring, log, kind), (all) => all.close())
  const { ports } = opened
  const { ledger, mesh } = ports
  const token = await ledger.token(network.deployment.token, { signal })
  const paid = kind === 'librarian' || kind === 'keeper' ? undefined : kind
  const costs = trackCosts({ book, settings, prices: equipment.prices, role: paid })
  let gasPrices = [await accounts.gasPrice()]
  // While the chain does not answer, the last prices stand.
  const noteGasPrice = async () => {
    gasPrices = [
      ...gasPrices,
      ...(await accounts.gasPrice().then(
        (price) => [price],
        () => [],
      )),
    ].slice(-gasPricesKept)
  }
  stack.use(setInterval(noteGasPrice, gasPriceMs))
  const chores = upkeep({
    ledger,
    book,
    token,
    address,
    profile: { role: kind, peerId: config.mesh?.axl ? undefined : mesh.self().id },
    storeFolder: wiring.storeFolder,
    log,
    ensureGasMoney: ensureGas,
    signal,
  })
  const isPaidByFee = kind === 'planner' || kind === 'critic'
  const { role } = equipment
  const onPay = (tokens: number) => costs.buySearch(tokens * settings.tokenUsd)
  const trader = { role: kind, wiring, ports, token, payout: settings.payout, onPay, log, signal }
  const trade = config.x402 && (await (await import('../wiring/x402.ts')).openTrade(stack, config.x402, trader))

  const isDraining = () => draining.aborted
  const limits = operatorPolicy({
    settings,
    x402: config.x402,
    token,
    costs,
    chainId: network.deployment.chainId,
    self: address,
    role: paid,
    gasPrices: () => gasPrices,
    isDraining,
  })
  const policy = {
    ...limits,
    price: withinRisk(limits.price, { book, settings, playMoney: member.playMoney, trusted: () => trustedBy(member) }),
    ...bookkeeping({ book, token, log, isPaidByFee, onEnd: chores.afterBounty }),
  }
  const models = costs.meterModels(equipment.models)
  const node = await startNode({
    ...ports,
    ...trade,
    mirror: config.storage?.mirrorMemory ? opened.storage?.mirror : undefined,
    role: role.role === 'librarian' ? { ...role, library: costs.meterLibrary(role.library) } : role,
    models,
    channel: costs.meterChannel(trade?.channel ?? ports.channel),
    pages: lazyPageReader(
      parseAllowHosts([...(config.search?.allowHosts ?? []), ...(flags.allowHost ?? [])]),
      config.search?.contact,
    ),
    catalog:
      kind === 'critic'
        ? (await import('../engines/zeroGCompute.ts')).openCatalog(
            config.models?.critic?.zeroG ?? config.models?.zeroG,
            network,
          )
        : undefined,
    payee: settings.payout,
    policy,
    log,
  })
  stack.defer(() => {
    life.abort()
    node.stop()
  })
  const operator = {
    file: flags.judge,
    member,
    settings,
    wiring,
    ports,
    policy,
    models,
    cards: node.nodes,
    log,
    signal,
  }
  const judge =
    kind === 'critic' ? await (await import('../contest/operator.ts')).judgeForOperator(stack, operator) : undefined
  opened.askForArtifacts(() => [...(judge?.colleagues() ?? []), ...node.nodes().map(({ peer }) => peer)])
  void chores.keepUp()

  return {
    facts: { address, payout: settings.payout ?? address, peer: node.card.peer.id, engine: node.card.engine },
    unfinished: () => node.holding().length + (judge?.owed() ?? 0) + (chores.isIdle() ? 0 : 1),
    async problems() {
      const chain = await ledger.now({ signal: AbortSignal.timeout(healthMs) }).then(
        () => [],
        (error) => [`The chain does not answer: ${messageOf(error)}`],
      )
      const isAlone = mesh.status().peers === 0 && network.bootstrap.length > 0
      return [...chain, isAlone && 'No peer is connected.', node.problem(), ports.clock?.problem()].filter(
        (each) => typeof each === 'string',
      )
    },
    metrics: [
      ...meshMetrics(mesh.status, () => node.nodes().length),
      { name: 'bounties_held', help: 'Bounties in which it owes work or is owed.', read: () => node.holding().length },
      {
        name: 'bids',
        help: 'Bids and passes of the last 90 days, by how they stand.',
        label: 'outcome',
        read: () => Object.fromEntries(book.bidCounts().map(({ outcome, n }) => [outcome, n])),
      },
      {
        name: 'earned_tokens_total',
        help: 'What the chain has paid for its work, in whole tokens.',
        read: () => Number(formatUnits(book.earned().amount, token.decimals)),
      },
      {
        name: 'spent_usd_total',
        help: 'What it has spent on models and searches.',
        label: 'kind',
        read: () => ({ model: book.spentOn('model'), search: book.spentOn('search') }),
      },
    ],
  }
}
