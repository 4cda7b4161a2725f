import { outdatedNetwork } from '@scholar-swarm/contracts'
import {
  type BountyRequest,
  type Engine,
  type FinishedBounty,
  InputError,
  messageOf,
  type PostedBounty,
  packBundle,
  SwarmError,
  startPoster,
  type Watcher,
} from '@scholar-swarm/sdk'
import pLimit from 'p-limit'
import { type Consent, requireConsent } from '../chain/consent.ts'
import { noticeSecondsOn } from '../chain/presets.ts'
import type { Pins } from '../config/network.ts'
import { archive } from '../home/archive.ts'
import { homeFolder } from '../home/folders.ts'
import { accountsOn, askFaucet, ensureGasMoney, gasFor } from '../network/funds.ts'
import type { Membership } from '../network/membership.ts'
import { explainRefusal } from '../network/outdated.ts'
import { trustedBy } from '../network/trust.ts'
import type { Screen } from '../screen/screen.ts'
import { warningLog } from '../screen/warningLog.ts'
import { parseDomainRules } from '../sources/hosts.ts'
import type { Sources } from '../sources/sources.ts'
import type { Setup } from '../swarm/setup.ts'
import type { OnPoster, Posting, Swarm, Unfinished } from '../swarm/swarm.ts'
import { twinOf } from '../swarm/swarm.ts'
import { formatMoney } from '../text/values.ts'
import { openPorts } from '../wiring/ports.ts'
import { castBounty, describeCast } from './casting.ts'
import { librarianName, ownLibrarian } from './ownLibrarian.ts'

const maxPosters = 32

export type NetworkOptions = { pins?: Pins; consent?: Consent; unfinished?: Unfinished; onPoster?: OnPoster }
type Context = { member: Membership; screen: Screen; signal: AbortSignal; onPoster?: OnPoster }

export const isPosterName = (name: string) => /^poster(-\d+)?$/.test(name)

/** A lone command always posts as `poster`. One that runs beside it takes the next wallet. */
function takePoster(stack: AsyncDisposableStack, member: Membership): string {
  for (let number = 1; number <= maxPosters; number++) {
    const name = number === 1 ? 'poster' : `poster-${number}`
    if (stack.use(member.tryLock(name))) return name
  }
  throw new SwarmError(`${maxPosters} commands are posting from this home already.`, { fix: 'Wait for one to finish.' })
}

/** Joins the network as one of the home's posters, whose lock the caller holds. Its unfinished bounties resume. */
export async function joinAsPoster(stack: AsyncDisposableStack, name: string, context: Context) {
  const { member, screen, signal } = context
  const log = warningLog(screen.warn)
  const librarian = ownLibrarian(stack, { ...context, poster: name })
  const { ports, askForArtifacts, storage } = stack.adopt(await openPorts(member.wiring(name), log), (opened) =>
    opened.close(),
  )
  const token = await ports.ledger.token(member.network.deployment.token, { signal })
  async function keep(finished: FinishedBounty): Promise<void> {
    await archive(homeFolder(), finished)
    librarian.forget(finished.result.bounty)
    try {
      storage?.publish(finished.result.bounty, packBundle(finished.bundle, ports.wallet))
    } catch (err) {
      log.warn({ cause: messageOf(err), err }, 'could not publish the bundle')
    }
  }
  const starting = startPoster({ ...ports, log, keep }).catch((error) => explainRefusal(member.network, error))
  const poster = stack.adopt(await starting, (started) => started.stop())
  context.onPoster?.(poster)
  askForArtifacts(() => poster.nodes().map(({ peer }) => peer))
  return { poster, token, librarian, ledger: ports.ledger }
}

/** What a poster must know before its own librarian is named in a bounty. */
function warnOfOwnSources(screen: Screen, sources: Sources, { trustAnyone }: Pins): void {
  for (const line of sources.disclosures) screen.say(line)
  const readers = trustAnyone ? 'Anyone who is hired' : 'The agents that you trust'
  screen.warn(
    'Your sources are served from this machine, so the research waits whenever this command is not running.' +
      (sources.isPrivate
        ? ` ${readers} can read your documents, with models of their own choosing. \`scholar-swarm bounties readers ID\` shows who read what.`
        : ''),
  )
}

/** Posts on the home's network. All that it starts is put on `stack`. */
export async function joinNetworkSwarm(
  stack: AsyncDisposableStack,
  { setup, pins: flagged = {}, consent, unfinished, ...context }: Context & NetworkOptions & { setup: Setup },
): Promise<Swarm> {
  const { member, screen, signal } = context
  const { network, config, playMoney } = member
  if (setup.with.length > 0 || setup.model !== undefined) {
    throw new InputError(`--with and --model set up the embedded swarm, and this home has joined ${network.name}.`, {
      fix: 'On a network, each operator chooses: scholar-swarm node --role FILE --model NAME',
    })
  }
  const pins: Pins = {
    planner: flagged.planner ?? config.poster?.planner,
    critics: flagged.critics ?? config.poster?.critics,
    librarians: flagged.librarians ?? config.poster?.librarians,
    trustAnyone: flagged.trustAnyone ?? config.poster?.trustAnyone,
  }
  const domains = parseDomainRules(setup.allowDomains, setup.blockDomains)
  const name = takePoster(stack, member)
  const { poster, token, librarian, ledger } = await joinAsPoster(stack, name, context)
  for (const [bounty, sources] of unfinished ?? []) if (sources) await librarian.resume(bounty, sources)
  const usual = setup.docs.length + setup.search.length > 0 ? await librarian.open(setup) : undefined
  const accounts = accountsOn(stack, network, signal)
  const { address } = poster.card
  const money = (amount: bigint) => formatMoney(amount, token)
  screen.say(`Joined ${network.name} as ${address}. Its ${token.symbol} is ${playMoney ? 'play' : 'REAL'} money.`)

  async function ensureFunds(budget: bigint): Promise<void> {
    const balance = () => ledger.balance(token.address, address, { signal })
    const ensureGas = () => ensureGasMoney({ network, accounts, signal }, address, gasFor.bounty)
    if (network.faucetUrl && (await balance()) < budget) {
      await askFaucet(network.faucetUrl, { address, tokens: true }, signal).catch((no) => screen.warn(messageOf(no)))
    } else if (playMoney && (await balance()) < budget) {
      await ensureGas()
      // Only play money can be minted. For any other token, the shortfall is reported below.
      await accounts.topUp(member.sender(name), token.address, budget).catch(() => {})
    }
    const held = await balance()
    if (held < budget) {
      const beside = name === 'poster' ? '' : " Another command is using this home's first wallet; you can wait for it."
      throw new InputError(`The wallet ${address} has ${money(held)}, and the budget is ${money(budget)}.`, {
        fix: `Lower --budget, or send it ${money(budget - held)} (the token at ${token.address}). Nothing has been escrowed.${beside}`,
      })
    }
    await ensureGas()
  }

  const engines = new Map<string, Engine>()
  async function prepare(posting: Posting) {
    if (network.deployment.version === 1) throw outdatedNetwork()
    const { critics: panel = setup.critics, bet, sources = bet ? undefined : usual, hiring = {}, ...question } = posting
    const { planner = pins.planner, critics = pins.critics, librarians = pins.librarians } = bet?.pins ?? {}
    const trusted = sources?.isPrivate && !pins.trustAnyone ? trustedBy(member) : undefined
    const named = { ...pins, planner, critics, librarians }
    const needs = {
      panel,
      pins: named,
      hiring,
      trusted,
      hasLibrarian: sources !== undefined,
      wantsReport: !question.ask,
    }
    const cast = await castBounty({ ...needs, poster, ledger, token, budget: question.budget, signal })
    for (const { card } of cast.critics) engines.set(card.address, card.engine)
    const request: BountyRequest = {
      ...question,
      ask: question.ask && { ...question.ask, library: sources?.fingerprint },
      hiring: cast.hiring,
      costs: cast.costs,
      noticeSeconds: noticeSecondsOn(network.deployment.chainId),
      token: token.address,
      planner: cast.planner.card.address,
      critics: cast.critics.map(({ card }) => card.address),
      librarians: sources ? [await librarian.start()] : cast.librarians.map(({ card }) => card.address),
      private: sources?.isPrivate,
      domains: sources?.domains ?? domains,
    }
    return { request: bet?.request ?? request, cast, sources }
  }

  let shown = ''
  let warnedOf: Sources | undefined
  async function post(posting: Posting, watcher: Watcher): Promise<PostedBounty> {
    const { request, cast, sources } = await prepare(posting)
    await sources?.prepare(posting.question)
    await ensureFunds(posting.signed ? 0n : request.budget)
    const lines = describeCast(cast).join('\n')
    if (lines !== shown) screen.say(lines)
    if (sources && sources.fingerprint !== warnedOf?.fingerprint) warnOfOwnSources(screen, sources, pins)
    if (!sources && !shown) screen.say('The question is public: every node that is invited to bid can read it.')
    shown = lines
    warnedOf = sources
    const spending = `a budget of ${money(request.budget)}, and gas`
    await requireConsent(spending, { ...consent, chainId: network.deployment.chainId, config })

    return poster.post(posting.signed ?? request, {
      ...watcher,
      // Before the escrow, so that a command that is interrupted at any moment after it can serve the sources again.
      onDraft(bounty, ask) {
        watcher.onDraft?.(bounty, ask)
        if (sources) librarian.serve(bounty, sources, sources === usual ? setup : undefined)
      },
    })
  }

  // One at a time, so that each check of funds sees the escrow before it.
  const inTurn = pLimit(1)
  const { rpcUrl, deployment, faucetUrl } = network
  return {
    poster,
    token,
    playMoney,
    chain: { rpcUrl, deployment, ledger },
    faucet: faucetUrl ? (wallet) => askFaucet(faucetUrl, { address: wallet, tokens: true }, signal) : undefined,
    names: new Map(),
    sources: usual,
    notices: usual?.notices ?? [],
    index: usual?.index,
    documents: usual?.names ?? [],
    originOf: usual?.originOf,
    // The swarm is other people's machines. If they fail, the bounty's deadline ends the wait.
    lost: new AbortController().signal,
    requestFor: async (posting) => (await prepare(posting)).request,
    engineOf: (critic) => engines.get(critic),
    twinsOf(request) {
      const { keys } = member
      const own = keys.address(librarianName(name))
      const others = member.names().filter((other) => isPosterName(other) && other !== name)
      return others.map((other) =>
        twinOf(request, keys.identity(other).privateKey, (agent) =>
          agent === own ? keys.address(librarianName(other)) : agent,
        ),
      )
    },
    post: (posting, watcher) => inTurn(post, posting, watcher),
  }
}
