// A swarm in memory on the real contracts. The clock skips every wait, and the chain's clock is made to keep up.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { viemLedger } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import { verifyBundle } from '@scholar-swarm/sdk'
import { fakeClock, plainRoles, testSwarm } from '@scholar-swarm/sdk/testing'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'

export const call = { signal: new AbortController().signal }
export const budget = 48_000_000n
const [cap, floor, mostForABallot] = [4_200_000n, 1000n, 300_000n]
/** What follows from that budget. */
export const fees = {
  cap,
  synthesizer: 2_400_000n,
  /** For its own close, after the researchers were paid this much. */
  planner: (research: bigint) => (research === 0n ? floor : (research * 15n) / 70n),
  /** One critic's, on an award at this price. Empty work counts as free. */
  ballot(panel = 1, price = cap) {
    const share = (price * 10n) / 75n
    return price === 0n ? floor : (share < mostForABallot ? share : mostForABallot) / BigInt(panel)
  },
}

const documents = {
  'dams.txt': 'Dams hold water behind a wall. The wall is thick.\n\nDams need a valley and a river.',
  'cells.txt': 'Cells hold charge in chemicals.\n\nCells wear out with each cycle.',
}

/** An honest researcher that asks for a share of the price cap. */
export const researcher = (percent: bigint) => ({
  ...plainRoles.researcher,
  bid: ({ priceCap }) => (priceCap * percent) / 100n,
})

export const inventor = {
  ...researcher(10n),
  research: async (...args) =>
    (await plainRoles.researcher.research(...args)).map((claim, at) => ({
      ...claim,
      text: `Invention ${at}.`,
      quote: `Invention ${at}.`,
    })),
}

export const panelOf = (...critics) =>
  Object.fromEntries(critics.map((critic, at) => [`critic${at + 1}`, { ...plainRoles.critic, ...critic }]))

/** Takes the honest step, and then lets `change` rewrite each statement into any number of others. */
export const rewriting = (change) => (turn, honest) => {
  honest(turn)
  turn.effects.statements = turn.effects.statements.flatMap((statement) => change(statement, turn) ?? statement)
}

/** Gives `open(options)`, which starts a swarm with wallets of its own on a chain that the file's tests share. */
export function arena() {
  const folder = mkdtempSync(join(tmpdir(), 'scholar-swarm-test-'))
  const cleanups = []
  let chain

  beforeAll(async () => {
    chain = await joinLocalChain(folder)
  })
  afterEach(() => {
    for (const cleanup of cleanups.splice(0).reverse()) cleanup()
  })
  afterAll(async () => {
    await chain.leave()
    rmSync(folder, { recursive: true, force: true })
  })

  async function rpc(method, ...params) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
    const reply = await fetch(chain.rpcUrl, { method: 'POST', body, headers: { 'content-type': 'application/json' } })
    return (await reply.json()).result
  }

  return async function open(options = {}) {
    const { rpcUrl, deployment } = chain
    const reader = viemLedger({ rpcUrl, deployment })
    cleanups.push(() => reader.close())
    const startMs = (await reader.now(call)) * 1000
    let chainMs = startMs
    let clockMs = startMs
    const clock = fakeClock(startMs, async (nowMs) => {
      clockMs = nowMs
    })
    // Only a ledger can tell that the chain is behind, so it catches up just before one is used.
    async function catchUp() {
      const seconds = Math.floor((clockMs - chainMs) / 1000)
      chainMs += seconds * 1000
      if (seconds > 0) caughtUp = caughtUp.then(() => rpc('evm_increaseTime', seconds))
      await caughtUp
    }
    let caughtUp = Promise.resolve()

    async function ledgerFor({ address, privateKey }) {
      await chain.fund([{ address, tokens: wallets++ === 0 ? budget * 4n : undefined }])
      const ledger = viemLedger({ rpcUrl, deployment, privateKey })
      cleanups.push(() => ledger.close())
      const timely = ([name, member]) => [
        name,
        typeof member === 'function' ? (...args) => catchUp().then(() => member(...args)) : member,
      ]
      const inTime = (target) => Object.fromEntries(Object.entries(target).map(timely))
      return { ...inTime(ledger), asks: inTime(ledger.asks) }
    }
    let wallets = 0
    const swarm = await testSwarm({ documents, clock, chain: { token: deployment.token, ledgerFor }, ...options })
    cleanups.push(swarm.stop)
    const wait = (ms) => clock.drive(new Promise((resolve) => clock.after(ms, resolve)))
    const balance = (name) => reader.balance(deployment.token, swarm.node(name).address, call)

    /** Checks that exactly these agents gained exactly this much, and that the poster lost no more. */
    async function expectBalances(earned) {
      const names = Object.keys(earned)
      expect(Object.fromEntries(await Promise.all(names.map(async (name) => [name, await balance(name)])))).toEqual(
        earned,
      )
      expect(budget * 4n - (await balance('poster'))).toBe(
        Object.values(earned).reduce((sum, amount) => sum + amount, 0n),
      )
    }

    /** Runs a bounty, waits out its grace period if need be, has a stranger to it return the rest, and audits it. */
    async function research(question = 'dams', request = {}, watcher = undefined) {
      const finished = await swarm.research(question, { budget, graceSeconds: 3600, ...request }, watcher)
      if (finished.result.settlement.state === 'open') await expire()
      expect((await verifyBundle(finished.bundle, { ledgerFor: async () => reader })).faults).toEqual([])
      return finished
    }

    async function expire() {
      await wait(2 * 3_600_000 + 60_000)
      const { ledger } = swarm.node('librarian')
      for (const terms of await ledger.bounties({ poster: swarm.node('poster').address, open: true }, call))
        await ledger.refund(terms, call)
      for (const { terms } of await ledger.asks.list({ asker: swarm.node('poster').address, open: true }, call))
        await ledger.asks.refund(terms, call)
    }

    const record = async (role, name) => (await reader.reputation(role, [swarm.node(name).address], call))[0]
    return { ...swarm, rpc, reader, wait, balance, expectBalances, research, expire, record, deployment }
  }
}
