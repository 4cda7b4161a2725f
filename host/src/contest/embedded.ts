// Contests on the embedded swarm. Its chain and store outlast each command, and its judges run only while they judge.
import { randomBytes } from 'node:crypto'
import { rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { viemLedger } from '@scholar-swarm/contracts'
import { contestLedger } from '@scholar-swarm/contracts/contest'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import { folderStore } from '@scholar-swarm/providers/storage'
import { InputError, startBootstrap, walletOf } from '@scholar-swarm/sdk'
import {
  type ContestRecord,
  contestLimits,
  isJudged,
  ownShares,
  panelistOf,
  panelOn,
  sealedEntries,
} from '@scholar-swarm/sdk/contest'
import { type Address, bytesToHex } from 'viem'
import type { Config } from '../config/config.ts'
import { AgentProcess } from '../embedded/agentProcess.ts'
import { playToken } from '../embedded/costs.ts'
import { chooseEngines } from '../engines/engine.ts'
import { tryLock } from '../home/files.ts'
import { chainFolder, firstSeat, transactionsPath } from '../keys/seat.ts'
import type { Screen } from '../screen/screen.ts'
import { pollMs } from '../wiring/contest/judging.ts'
import { openMesh } from '../wiring/ports.ts'
import type { Convened, Signer, Venue } from './venue.ts'

export type EmbeddedOptions = {
  screen: Pick<Screen, 'say' | 'warn' | 'downloading'>
  /** These three set up the judges. The files are judges of the user's own, which take the first seats. */
  engine?: string
  model?: string
  with?: readonly string[]
}

export async function openEmbeddedVenue(
  stack: AsyncDisposableStack,
  { home, config, screen, engine, model, with: files = [] }: EmbeddedOptions & { home: string; config: Config },
): Promise<Venue & { skipTo(time: number, signal: AbortSignal): Promise<void> }> {
  const seat = firstSeat(home)
  const chain = stack.adopt(await joinLocalChain(chainFolder(home)), (joined) => joined.leave())
  const { rpcUrl, deployment } = chain
  const reader = stack.adopt(viemLedger({ rpcUrl, deployment }), (opened) => opened.close())
  const contests = contestLedger(reader.account, deployment)
  const storeFolder = join(home, 'store')
  const walletNamed = (name: string) => walletOf(seat.identity(name).privateKey)
  const critics = Array.from({ length: contestLimits.judges }, (_, at) => `critic-${at + 1}`)
  const signers = new Map<string, Signer>()

  function criticAt(address: Address): string {
    const name = critics.find((critic) => walletNamed(critic).address === address)
    if (name) return name
    throw new InputError(`${address} is not one of the embedded swarm's critics.`, {
      fix: 'Set panel.judges to a number, or join the network that this critic is on.',
    })
  }

  async function convene({ id, terms }: ContestRecord, signal: AbortSignal): Promise<Convened | undefined> {
    if (files.length > terms.judges.length)
      throw new InputError(`--with names ${files.length} judges, and the panel has ${terms.judges.length} seats.`, {
        fix: 'Name fewer.',
      })
    const folder = join(home, 'embedded', 'contests', id)
    await using starting = new AsyncDisposableStack()
    if (!starting.use(tryLock(join(folder, 'lock')))) return undefined
    starting.defer(async () => {
      // The judges' journals hold ballots that are yet to be revealed, so they stay until the last one is in.
      const status = await contests.status(terms, { signal }).catch(() => undefined)
      if (status && isJudged(status)) rmSync(join(folder, 'journals'), { recursive: true, force: true })
    })
    const agents = terms.judges.map((judge) => new AgentProcess(criticAt(judge), screen.warn))
    starting.defer(async () => void (await Promise.all(agents.map((agent) => agent.stop()))))

    const hearing = { env: process.env, onNotice: screen.warn, onProgress: screen.downloading, signal }
    const choice = { engine, model, config: config.models, roles: ['critic'], hasDocuments: true } as const
    const { plans } = await chooseEngines({ ...choice, ...hearing })
    const { chat } = plans.critic
    if (chat) screen.say(`${chat.model} at ${new URL(chat.baseUrl).host} will read the entries.`)
    await chain.fund(terms.judges.map((address) => ({ address })))

    const identity = { seed: bytesToHex(randomBytes(32)) }
    const mesh = starting.adopt(await openMesh({ config, identity, bootstrap: [] }), (opened) => opened.stop())
    const hub = starting.adopt(await startBootstrap({ mesh, network: reader.network }), (started) => started.stop())
    await Promise.all(
      agents.map((agent, at) =>
        agent.start({
          ...{ config, rpcUrl, deployment, storeFolder, plans, allowHosts: [] },
          identity: seat.identity(agent.name),
          bootstrap: [mesh.self()],
          journalPath: join(folder, 'journals', `${agent.name}.sqlite`),
          transactionsPath: transactionsPath(seat, agent.name),
          source: { role: 'critic' },
          judging: { file: files[at] && resolve(files[at]) },
        }),
      ),
    )
    screen.say(
      `Started ${agents.length === 1 ? 'the judge' : `${agents.length} judges`} on this machine, with the ${plans.critic.engine} engine.`,
    )
    const lost = new AbortController()
    for (const agent of agents) agent.lost.catch((error) => lost.abort(error))
    const started = starting.move()
    return { panel: panelOn(mesh, hub.cards), lost: lost.signal, [Symbol.asyncDispose]: () => started.disposeAsync() }
  }

  return {
    token: { ...playToken, address: deployment.token },
    playMoney: true,
    reader: contests,
    pollMs: pollMs.embedded,
    now: (signal) => reader.now({ signal }),
    tokenAt: (address, signal) => reader.token(address, { signal }),
    storeOf: () => folderStore(storeFolder),
    signer(name) {
      const known = signers.get(name)
      if (known) return known
      const key = { privateKey: seat.identity(name).privateKey, journalPath: transactionsPath(seat, name) }
      const { account } = stack.adopt(viemLedger({ rpcUrl, deployment, ...key }), (opened) => opened.close())
      const signer = { wallet: walletNamed(name), ledger: contestLedger(account, deployment) }
      signers.set(name, signer)
      return signer
    },
    provide: (name, { tokens }) => chain.fund([{ address: walletNamed(name).address, tokens }]),
    seat(judges) {
      const names = typeof judges === 'number' ? critics.slice(0, judges) : judges.map(criticAt)
      return Promise.all(names.map((name) => panelistOf(walletNamed(name))))
    },
    // The judges read the home's own store, and hear of a contest when they are convened.
    notify: async () => [],
    async shares(record, signal) {
      const sealed = await sealedEntries(folderStore(storeFolder), record, signal)
      return Promise.all(record.terms.judges.map((judge) => ownShares(walletNamed(criticAt(judge)), record, sealed)))
    },
    convene,
    async skipTo(time, signal) {
      await reader.account.request('evm_increaseTime', [Math.max(0, time - (await reader.now({ signal })))], signal)
      await reader.account.request('evm_mine', [], signal)
    },
  }
}
