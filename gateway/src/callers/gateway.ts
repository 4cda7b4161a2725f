// What `serve`, `mcp` and `telegram` share: the home's service, behind the rules for what callers may spend and send.

import { join, resolve } from 'node:path'
import { openAccounts, openTransfers } from '@scholar-swarm/contracts'
import type { Screen } from '@scholar-swarm/host'
import { type Config, isPlayChain, isUrl, loadConfig, parseTokens, requireConsent, tryLock } from '@scholar-swarm/host'
import { configuredNetwork } from '@scholar-swarm/host/network'
import { chooseServices, openService, setupOf } from '@scholar-swarm/host/service'
import { InputError, lowerHex, splitBudget } from '@scholar-swarm/sdk'
import { type ApiInvoicing, type ApiSwarm, apiLimits } from '@scholar-swarm/sdk/api'
import { askingOf } from './asking.ts'
import { bountiesIn } from './bounties.ts'
import { capOf } from './cap.ts'
import { invoicesOf } from './invoices.ts'
import { callerLibraries } from './libraries.ts'
import { oldPaymentsOf } from './oldPayments.ts'
import { originalsOf } from './originals.ts'
import { postingOf } from './posting.ts'
import { refundsOf } from './refunds.ts'
import { Refusal } from './refusal.ts'
import { callerSources } from './sources.ts'
import { uploadsIn } from './uploads.ts'

export type GatewayFlags = {
  docs?: string[]
  search?: string[]
  allowHost?: string[]
  with?: string[]
  engine?: string
  model?: string
  cap?: string
  yes?: boolean
}

/** The gateway takes the first of `names` that no other command is using. */
type Options = { flags: GatewayFlags; names: string[]; screen: Screen; signal: AbortSignal }

const playMoneyCap = '1000'
const refundEveryMs = 30_000

function takeName(stack: AsyncDisposableStack, folder: string, names: string[]): string {
  const name = names.find((each) => stack.use(tryLock(join(folder, each, 'lock'))))
  if (name) return name
  throw new InputError('This command is running in this home already.', {
    fix: 'Use that one, stop it, or set SCHOLAR_SWARM_HOME to another folder.',
  })
}

/** Real money needs a cap, and the operator's yes to it. */
async function consentToCap({ cap, yes }: GatewayFlags, config: Config): Promise<void> {
  const chainId = config.network && (await configuredNetwork(config)).deployment.chainId
  if (chainId === undefined || isPlayChain(chainId)) return
  if (cap === undefined) {
    throw new InputError('This network pays in real money, so the gateway needs a spending cap.', {
      fix: "Add --cap TOKENS: the most that callers may spend from this node's wallet in 24 hours. 0 is allowed.",
    })
  }
  await requireConsent(`up to ${cap} tokens a day, and gas`, { chainId, config, yes })
}

function describeUsual({ docs, search }: { docs: string[]; search: string[] }, config: Config): string {
  if (config.network && docs.length + search.length === 0) return "the network's librarians, in public"
  const choice = { search, hasDocs: docs.length > 0, domains: { allow: [], block: [] }, env: process.env }
  const services = chooseServices({ ...choice, config: config.search ?? {} }).map(({ label }) => label)
  return new Intl.ListFormat('en').format([...(docs.length > 0 ? ["this node's documents"] : []), ...services])
}

export type Gateway = Awaited<ReturnType<typeof openGateway>>

export async function openGateway(stack: AsyncDisposableStack, { flags, names, screen, signal }: Options) {
  const config = await loadConfig()
  await consentToCap(flags, config)
  const docs = (flags.docs ?? []).map((path) => (isUrl(path) ? path : resolve(path)))
  const search = (flags.search ?? []).flatMap((value) => value.split(',')).map((each) => each.trim().toLowerCase())
  const usualSources = describeUsual({ docs, search }, config)
  const usual = config.network && docs.length + search.length === 0 ? undefined : { docs, search }

  // The name is given up last, once nothing more is done under it.
  const named = stack.use(new AsyncDisposableStack())
  const setup = setupOf({ ...flags, docs, search, allowHosts: flags.allowHost, takesDocuments: true })
  const service = await openService(stack, { setup, consent: { yes: flags.yes }, durable: true, screen, signal })
  const limit = parseTokens('--cap', flags.cap ?? playMoneyCap, service.token)
  const name = takeName(named, service.gatewaysFolder, names)
  const folder = join(service.gatewaysFolder, name)
  const swarm = await service.start(name)
  const { rpcUrl, usualPort, deployment } = swarm.chain
  const rpcProblem = usualPort
    ? `Another program has port ${usualPort}, where wallets look for this home's chain. Stop it and restart, or give the wallet the RPC address ${rpcUrl}.`
    : undefined
  if (rpcProblem) screen.warn(rpcProblem)

  const posted = () => service.history.records.ofGateway(name)
  const transfers = named.adopt(openTransfers(rpcUrl, deployment, service.signal), (opened) => opened.close())
  const oldPayments = await oldPaymentsOf({ name, service, swarm, transfers })
  const accounts = named.adopt(openAccounts(rpcUrl, deployment.chainId, service.signal), (opened) => opened.close())
  const invoices = invoicesOf({ swarm, accounts, signal: service.signal })
  const cap = capOf(limit, swarm.token, posted)
  const uploads = uploadsIn(join(folder, 'uploads'), (key) => service.history.records.byKey(key) !== undefined)
  const refund = refundsOf({ service, oldPayments, posted, warn: screen.warn })
  service.history.onEnd(refund)
  stack.adopt(setInterval(refund, refundEveryMs), clearInterval)
  void refund()

  /** What differs from one caller to the next. Without a name, the caller is the home's owner. */
  function callsOf(caller?: string) {
    const bounties = bountiesIn(service, caller)
    const context = { name, caller, service, bounties, uploads }
    const sources = callerSources({ ...context, offered: search })
    const posting = postingOf({
      ...context,
      posted,
      sources,
      invoices,
      oldPayments,
      cap,
      usual,
      notices: swarm.notices,
    })
    return {
      quote: posting.quote,
      post: posting.post,
      postedWith: posting.postedWith,
      invoice: ({ payer, ...request }: ApiInvoicing) => posting.invoice(request, payer),
      ...askingOf(service, posting, caller),
      pastAsks: (words: string) => bounties.pastAsks(words.split(/\s+/)),
      bounties,
      original: originalsOf({ ...context, docs }),
      libraries: callerLibraries(context),
    }
  }

  const { researchers, planner, critics, synthesizer } = splitBudget(10_000n)
  return {
    ...callsOf(),
    callsOf,
    claimOldTransfer: (...given: Parameters<typeof oldPayments.claim>) => oldPayments.claim(...given).finally(refund),
    agents: service.agents,
    cap,
    service,
    setup,
    requireOwnFunds: oldPayments.requireOwnFunds,
    /** Where it keeps its files, and holds the lock. */
    folder,
    token: swarm.token,
    lost: swarm.lost,

    describe: (): ApiSwarm => ({
      token: swarm.token,
      playMoney: swarm.playMoney,
      embedded: !config.network,
      chainId: deployment.chainId,
      // Any other address may hold an API key.
      rpcUrl: /^http:\/\/127\.0\.0\.1:\d+\/?$/.test(rpcUrl) ? rpcUrl : undefined,
      rpcProblem,
      poster: swarm.poster.card.address,
      faucet: swarm.faucet !== undefined,
      splitBps: {
        researchers: Number(researchers),
        planner: Number(planner),
        critics: Number(critics),
        synthesizer: Number(synthesizer),
      },
      cap: { limit: `${limit}`, left: `${cap.left()}` },
      usualSources,
      search,
      disclosures: swarm.disclosures ?? [
        'The hired agents read the question and passages, with models of their own choosing.',
      ],
      limits: apiLimits,
    }),

    async faucet(address: string): Promise<void> {
      if (!swarm.faucet) throw new Refusal('NotFound', 'This chain has no faucet.', "Ask the network's operator.")
      await swarm.faucet(lowerHex(address))
    },
  }
}
