// Puts together what `serve` and `mcp` share: a swarm, the records, and the rules for spending.
import { join, resolve } from 'node:path'
import { openTransfers } from '@scholar-swarm/contracts'
import type { Screen } from '@scholar-swarm/host'
import {
  archiveFolder,
  type Config,
  homeFolder,
  isPlayChain,
  isUrl,
  loadConfig,
  parseTokens,
  readBundle,
  requireConsent,
  tryLock,
} from '@scholar-swarm/host'
import { configuredNetwork } from '@scholar-swarm/host/network'
import {
  type BountyRecord,
  chooseServices,
  findBounty,
  homeToken,
  listAgents,
  noSources,
  openPosters,
  openRecords,
  openSources,
  openSwarm,
  type Sources,
  setupOf,
} from '@scholar-swarm/host/service'
import { InputError, lowerHex, messageOf, splitBudget, verifyBundle } from '@scholar-swarm/sdk'
import { type ApiAudit, type ApiSwarm, apiLimits } from '@scholar-swarm/sdk/api'
import type { Hex } from 'viem'
import { askingOf } from './asking.ts'
import { paymentsOf } from './payments.ts'
import { postingOf } from './posting.ts'
import { Refusal } from './refusal.ts'
import { trackerOf } from './tracker.ts'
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

/** The gateway keeps its records under the first of `names` that no other command is using. */
type Options = { flags: GatewayFlags; names: string[]; screen: Screen; signal: AbortSignal }

const playMoneyCap = '1000'
const repayEveryMs = 30_000

function takeFolder(stack: AsyncDisposableStack, scope: string, names: string[]): string {
  const folders = names.map((name) => join(homeFolder(), 'gateway', scope, name))
  const folder = folders.find((each) => stack.use(tryLock(join(each, 'lock'))))
  if (folder) return folder
  throw new InputError('This command is running in this home already.', {
    fix: 'Use that one, stop it, or set SCHOLAR_SWARM_HOME to another folder.',
  })
}

function describeUsual({ docs, search }: { docs: string[]; search: string[] }, config: Config): string {
  if (config.network && docs.length + search.length === 0) return "the network's librarians, in public"
  const choice = { search, hasDocs: docs.length > 0, domains: { allow: [], block: [] }, env: process.env }
  const services = chooseServices({ ...choice, config: config.search ?? {} }).map(({ label }) => label)
  return new Intl.ListFormat('en').format([...(docs.length > 0 ? ["this node's documents"] : []), ...services])
}

export type Gateway = Awaited<ReturnType<typeof openGateway>>

export async function openGateway(stack: AsyncDisposableStack, { flags, names, screen, ...options }: Options) {
  const stopping = new AbortController()
  const signal = AbortSignal.any([options.signal, stopping.signal])
  const config = await loadConfig()
  const deployment = config.network && (await configuredNetwork(config)).deployment
  if (deployment && !isPlayChain(deployment.chainId)) {
    if (flags.cap === undefined) {
      throw new InputError('This network pays in real money, so the gateway needs a spending cap.', {
        fix: "Add --cap TOKENS: the most that callers may spend from this node's wallet in 24 hours. 0 is allowed.",
      })
    }
    const consent = { chainId: deployment.chainId, config, yes: flags.yes }
    await requireConsent(`up to ${flags.cap} tokens a day, and gas`, consent)
  }
  const cap = parseTokens('--cap', flags.cap ?? playMoneyCap, await homeToken(signal))
  const folder = takeFolder(stack, deployment ? `${deployment.chainId}-${deployment.factory}` : 'embedded', names)
  const records = stack.adopt(openRecords(join(folder, 'records.sqlite')), (opened) => opened.close())
  const uploads = uploadsIn(join(folder, 'uploads'))

  const docs = (flags.docs ?? []).map((path) => (isUrl(path) ? path : resolve(path)))
  const search = (flags.search ?? []).flatMap((value) => value.split(',')).map((name) => name.trim().toLowerCase())
  const allowHosts = flags.allowHost ?? []
  const usualSources = describeUsual({ docs, search }, config)
  function openSourcesOf({ key, sources = { docs, search } }: Pick<BountyRecord, 'key' | 'sources'>): Promise<Sources> {
    const home = sources.docs.includes(uploads.filesOf(key)) ? uploads.homeOf(key) : homeFolder()
    return openSources({ ...sources, allowHosts, home, config: config.search, env: process.env, signal }).catch(
      (error) => {
        // The caller knows nothing of the folder that its documents were put in.
        if (!(error instanceof InputError) || !error.message.includes(uploads.filesOf(key))) throw error
        const [, ...causes] = error.message.replaceAll(uploads.filesOf(key), '').split('\n')
        const fix = 'Send PDF, Word, Excel, PowerPoint, HTML, Markdown, text, CSV or JSON Lines files.'
        throw new Refusal('BadRequest', ['None of the documents can be read.', ...causes].join('\n'), fix)
      },
    )
  }

  const running = records.all().filter(({ shown }) => shown.status === 'running')
  const unfinished = new Map<Hex, Sources | undefined>()
  const unserved = (error: unknown) => {
    screen.warn(`An unfinished bounty's sources cannot be served: ${messageOf(error)}`)
    return noSources
  }
  for (const record of running)
    if (record.bounty) unfinished.set(record.bounty, record.sources && (await openSourcesOf(record).catch(unserved)))

  const setup = setupOf({ ...flags, docs, search, allowHosts, takesDocuments: true })
  const swarm = await openSwarm(stack, { setup, unfinished, consent: { yes: flags.yes }, screen, signal })
  const { rpcUrl, ledger } = swarm.chain
  const transfers = stack.adopt(openTransfers(rpcUrl, swarm.chain.deployment, signal), (opened) => opened.close())
  const shared = { swarm, records, warn: screen.warn, signal }
  const payments = paymentsOf({ ...shared, transfers })
  const tracker = trackerOf({ ...shared, payments })
  const usual = config.network && docs.length + search.length === 0 ? undefined : { docs, search }
  const posting = postingOf({ ...shared, uploads, payments, tracker, cap, offered: search, usual, openSourcesOf })
  stack.adopt(setInterval(payments.repay, repayEveryMs), clearInterval)
  stack.defer(() => stopping.abort(new Error('The gateway is stopping.')))
  for (const record of running) tracker.resume(record, record.bounty && unfinished.get(record.bounty))
  void payments.repay()

  const bundle = (id: string) => readBundle(archiveFolder(homeFolder(), tracker.result(id).bounty))
  const { researchers, planner, critics, synthesizer } = splitBudget(10_000n)
  return {
    ...posting,
    asks: askingOf({ swarm, posting, tracker, signal }),
    tracker,
    /** Where it keeps its records, and holds the lock. */
    folder,
    token: swarm.token,
    lost: swarm.lost,
    bundle,
    agents: () => listAgents(swarm, tracker.list(), signal),

    describe: (): ApiSwarm => ({
      token: swarm.token,
      playMoney: swarm.playMoney,
      embedded: !config.network,
      chainId: ledger.network.chainId,
      // Any other address may hold an API key.
      rpcUrl: /^http:\/\/127\.0\.0\.1:\d+\/?$/.test(rpcUrl) ? rpcUrl : undefined,
      wallet: swarm.poster.card.address,
      faucet: swarm.faucet !== undefined,
      splitBps: {
        researchers: Number(researchers),
        planner: Number(planner),
        critics: Number(critics),
        synthesizer: Number(synthesizer),
      },
      cap: { limit: `${cap}`, left: `${posting.capLeft()}` },
      usualSources,
      search,
      disclosures: swarm.disclosures ?? [
        'The hired agents read the question and passages, with models of their own choosing.',
      ],
      limits: apiLimits,
    }),

    async audit(id: string): Promise<ApiAudit> {
      const { factory, chainId } = ledger.network
      const { faults, checked, unchecked } = await verifyBundle(bundle(id), {
        ledgerFor: async (network) =>
          network.chainId === chainId && network.factory === lowerHex(factory) ? ledger : undefined,
        signal,
      })
      return { sound: faults.length === 0, faults, checked, unchecked }
    },

    /** Only a bounty's first rating counts. */
    async rate(id: string, rating: number) {
      const record = tracker.find(id)
      if (record.shown.rating !== undefined) return record.shown
      await using opened = new AsyncDisposableStack()
      const { terms, poster } = await findBounty(
        await openPosters(opened, homeFolder()),
        tracker.result(id).bounty,
        signal,
      )
      await poster.ledger.rate(terms, rating, { signal })
      record.shown.rating ??= rating
      records.save(record)
      return record.shown
    },

    async faucet(address: string): Promise<void> {
      if (!swarm.faucet) throw new Refusal('NotFound', 'This chain has no faucet.', "Ask the network's operator.")
      await swarm.faucet(lowerHex(address))
    },
  }
}
