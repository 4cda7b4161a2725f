// Contests on a real local chain, with judges in this process. Each node has a store of its own, as on a network.
import { randomBytes } from 'node:crypto'
import { judge as builtInJudge } from '@scholar-swarm/agents/contest'
import { meshStore } from '@scholar-swarm/sdk'
import { panelOn, startJudge } from '@scholar-swarm/sdk/contest'
import { memoryJournal, memoryNetwork, memoryStore } from '@scholar-swarm/sdk/testing'
import { afterAll, onTestFinished, vi } from 'vitest'
import { sandbox } from '../../../cli/test/cli.ts'
import { parseDraft } from '../../src/contest/draft.ts'
import { openEmbeddedVenue } from '../../src/contest/embedded.ts'
import { contestsAt } from '../../src/contest/service.ts'

export const call = { signal: new AbortController().signal }
export const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 })

/** An entry that meets the rubric. */
export const plan = (pounds, more = '') => ({ title: `For £${pounds}`, text: `The repairs cost £${pounds}. ${more}` })

const draftOf = ({ decision, ...changes }) =>
  parseDraft({
    version: 1,
    title: `Mend the footbridge ${randomBytes(4).toString('hex')}`,
    problem: 'Say how to mend the footbridge.',
    prizes: [30, 10],
    eligibility: { entrants: 'anyone' },
    deliverable: { description: 'A plan.', maxWords: 50 },
    rubric: { passPercent: 100, criteria: [{ kind: 'covers', text: 'How much the repairs cost' }] },
    mustNotWorsen: [{ what: 'Bills', breach: 'Household bills will rise.' }],
    window: { closes: '1d' },
    panel: { judges: 3, reviewer: 'home' },
    decision: { quorum: 2, thresholdPercent: 60, ...decision },
    ...changes,
  })

/** The built-in judge, but for the order: the cheapest plan is the best. */
export const thrifty = {
  role: 'judge',
  async assess(entry, context) {
    const assessment = await builtInJudge().assess(entry, context)
    return { ...assessment, score: assessment.score && 1 / Number(/£(\d+)/.exec(entry.text)[1]) }
  },
}

/** Call it once in a file. The function that it gives sets up one contest. */
export async function openArena() {
  const box = sandbox()
  const stack = new AsyncDisposableStack()
  afterAll(() => stack.disposeAsync().finally(box.dispose))
  const chain = await openEmbeddedVenue(stack, { home: box.home, config: { version: 1 }, screen: {} })

  return async function contest(changes = {}, onFinished = onTestFinished) {
    const draft = draftOf(changes)
    const network = memoryNetwork()
    const online = new Map()
    const cards = () => [...online.values()].map(({ card }) => card)
    const storeOn = (mesh, local) => meshStore({ local, mesh, peers: () => cards().map(({ peer }) => peer) })
    const disks = [0, 1, 2].map(() => ({ journal: memoryJournal(), local: memoryStore() }))

    async function stop(seat) {
      const { node, mesh } = online.get(seat)
      online.delete(seat)
      node.stop()
      await mesh.stop()
    }
    async function start(seat, options = {}) {
      const name = `critic-${seat + 1}`
      await chain.provide(name, {})
      const { wallet, ledger } = chain.signer(name)
      const { journal, local } = disks[seat]
      const mesh = network.join(name)
      const ports = { wallet, mesh, journal, cards, now: chain.now, store: storeOn(mesh, local) }
      const log = { info() {}, warn() {} }
      const node = startJudge({
        ...ports,
        judge: thrifty,
        models: {},
        pollMs: 50,
        log,
        ...options,
        ledger: { ...ledger, ...options.ledger },
      })
      online.set(seat, { node, mesh, card: { address: wallet.address, peer: mesh.self() } })
    }
    onFinished(() => Promise.all([...online.keys()].map(stop)))

    const mesh = network.join('home')
    const [panel, store] = [panelOn(mesh, cards), storeOn(mesh, memoryStore())]
    const venue = {
      ...chain,
      pollMs: 50,
      storeOf: () => store,
      notify: async ({ id, terms }, sealed) =>
        (await panel.notify(terms.judges, id, sealed, call.signal)).flatMap(({ problem }) => problem ?? []),
      shares: async ({ id, terms }) => (await panel.shares(terms.judges, id, call.signal)).map(({ value }) => value),
      convene: async () => ({ panel, async [Symbol.asyncDispose]() {} }),
    }
    const contests = contestsAt(venue, () => {})
    const id = (await contests.activate(draft, call)).result.contest
    const record = () => chain.reader.record(id, call)
    return {
      ...{ id, draft, contests, venue, panel, disks, start, stop, record },
      enter: (name, submission) => contests.enter(id, submission, { as: name, ...call }),
      /** Goes on until only time is waited for. */
      follow: (options = {}) => contests.follow(id, { wait: false, ...options, ...call }),
      /** Moves the chain's clock to the end of the present phase, and `more` seconds beyond. */
      skip: async (more = 0) => chain.skipTo((await record()).endsAt + more, call.signal),
      reaches: (phase) =>
        until(async () => (await record()).phase === phase || Promise.reject(new Error(`Not in ${phase}.`))),
    }
  }
}
