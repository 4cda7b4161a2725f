import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { openAccounts, viemLedger } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import { type Preset, presetNamed, presetOf } from '../chain/presets.ts'
import { type Config, configPath, loadConfig } from '../config/config.ts'
import { checkUrl } from '../deploy/options.ts'
import { homeFolder } from '../home/folders.ts'
import { keystorePath, requirePassphraseApart, unlockKeystore } from '../keys/keystore.ts'
import { chainFolder } from '../keys/seat.ts'
import { configuredNetwork, membershipOf } from '../network/membership.ts'
import { roleOfNode } from '../operator/roleNames.ts'
import { checkChain, checkClock, checkFunds, type Target } from './chain.ts'
import { type Finding, failureOf, ok, skip, type Verdict } from './finding.ts'
import { checkJournals } from './journals.ts'
import { checkKeyFiles, checkModels, checkSearch, checkStore } from './machine.ts'
import { checkPeers } from './peers.ts'
import { checkProxies } from './proxies.ts'

export type DoctorFlags = {
  network?: string
  rpc?: string
  role?: string
  search?: string[]
  engine?: string
  model?: string
}

const paidRoles = ['planner', 'researcher', 'critic', 'synthesizer'] as const
const chainMs = 20_000

/** Runs the checks, and tells each finding as soon as it is made. */
function examination(tell: (finding: Finding) => void) {
  const findings: Finding[] = []
  /** Says whether the check ran to its end. One that throws has failed. */
  async function check(name: string, run: () => Verdict | Verdict[] | Promise<Verdict | Verdict[]>): Promise<boolean> {
    let ran = true
    const verdicts = await Promise.try(run).catch((error) => {
      ran = false
      return failureOf(error)
    })
    for (const verdict of [verdicts].flat()) {
      findings.push({ check: name, ...verdict })
      tell({ check: name, ...verdict })
    }
    return ran
  }
  return { findings, check }
}

type Exam = {
  check: ReturnType<typeof examination>['check']
  config: Config
  flags: DoctorFlags
  signal: AbortSignal
}

async function examineEmbedded({ check, signal }: Exam): Promise<void> {
  const home = homeFolder()
  await check('keys', () => {
    if (!existsSync(keystorePath(home)))
      return ok('The embedded swarm makes its own. `init` makes those for a network.')
    unlockKeystore(home)
    return checkKeyFiles(home)
  })
  await check('chain', async () => {
    await (await joinLocalChain(chainFolder(home))).leave()
    return ok('The embedded chain starts. It holds play money.')
  })
  for (const name of ['clock', 'funds', 'peers']) await check(name, () => skip('This home has joined no network.'))
  await check('store', () => checkStore(join(home, 'store'), signal))
}

async function examineNetwork({ check, config, flags, signal }: Exam, preset: Preset | undefined): Promise<void> {
  const home = homeFolder()
  await using stack = new AsyncDisposableStack()
  const unlocking = Promise.try(() => unlockKeystore(home))
  const keys = await unlocking.catch(() => undefined)

  const reading = configuredNetwork(config)
  const joined = await reading.catch(() => undefined)
  const isJoined = joined && (!preset || joined.deployment.chainId === preset.chainId)
  const network = isJoined ? { ...joined, rpcUrl: flags.rpc ?? joined.rpcUrl } : undefined
  const limited = AbortSignal.any([signal, AbortSignal.timeout(3 * chainMs)])
  const rpcUrl = network?.rpcUrl ?? flags.rpc ?? preset?.rpcUrl
  const open = (url: string, id: number) => stack.adopt(openAccounts(url, id, limited), (opened) => opened.close())
  // With neither a network nor a preset, the chain is whichever --rpc serves.
  const identifying = Promise.try(async () => {
    const known = network?.deployment.chainId ?? preset?.chainId
    return known ?? (rpcUrl && !config.network ? open(rpcUrl, 0).servedChainId() : (await reading).deployment.chainId)
  })
  const chainId = await identifying.catch(() => undefined)
  await check('keys', async () => {
    if (chainId !== undefined) requirePassphraseApart(home, chainId)
    await unlocking
    return checkKeyFiles(home)
  })
  if (chainId === undefined || rpcUrl === undefined)
    return void (await check('chain', () => identifying.then(() => [])))

  const target: Target = { chainId, accounts: open(rpcUrl, chainId), preset: presetOf(chainId), network }
  const member = network && keys && membershipOf(config, network, keys)
  const answers = await check('chain', () => checkChain(target))
  await check('clock', () => (answers ? checkClock(target) : skip('It needs the chain.')))
  await check('funds', () => {
    if (!answers || !keys) return skip(answers ? 'It needs keys.' : 'It needs the chain.')
    const used = member?.names().filter((name) => roleOfNode(name)) ?? []
    const usual = flags.role ? [flags.role] : ['poster', ...paidRoles, ...used]
    const names = [...new Set([...(network ? [] : ['deployer']), ...usual])].filter((name) => !name.startsWith('relay'))
    const ledger = network && stack.adopt(viemLedger(network), (opened) => opened.close())
    return checkFunds(target, { keys, names, isAsked: flags.role !== undefined, ledger, signal: limited })
  })
  await check('peers', () => (member ? checkPeers(member) : skip('It needs keys and a swarm.')))
  await check('store', () => checkStore(member?.wiring('poster').storeFolder ?? join(home, 'store'), signal))
  const { storage } = config
  if (storage && answers)
    await check('store', async () => (await import('./storage.ts')).checkSharedStore(storage, target))
}

/** Checks what a home needs, for one role or for all. `tell` hears each finding as soon as it is made. */
export async function examine(
  flags: DoctorFlags,
  tell: (finding: Finding) => void,
  signal: AbortSignal,
): Promise<Finding[]> {
  checkUrl('--rpc', flags.rpc)
  const preset = flags.network === undefined ? undefined : presetNamed(flags.network)
  const { findings, check } = examination(tell)
  const loading = loadConfig()
  const said = existsSync(configPath()) ? `${configPath()} is valid.` : 'This home has none, and needs none.'
  if (await check('config', () => loading.then(() => ok(said)))) {
    const config = await loading
    const exam = { check, config, flags, signal }
    await check('proxy', checkProxies)
    const onNetwork = preset !== undefined || flags.rpc !== undefined || config.network !== undefined
    await (onNetwork ? examineNetwork(exam, preset) : examineEmbedded(exam))
    await check('journal', () => checkJournals(homeFolder()))

    const searches = flags.search || flags.role === 'librarian' || (!flags.role && (config.search || !onNetwork))
    await check('search', () =>
      searches
        ? checkSearch(flags.search ?? [], config, signal)
        : ok("Agents search through each bounty's librarians. --role librarian tests this machine's services."),
    )
    const roles = paidRoles.filter((role) => (flags.role ?? role) === role)
    await check('models', () =>
      roles.length > 0 ? checkModels({ ...flags, roles, config, signal }) : skip(`A ${flags.role} runs no model.`),
    )
  }

  signal.throwIfAborted()
  return findings
}
