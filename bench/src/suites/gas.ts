import { join } from 'node:path'
import { viemLedger } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import { bountyId } from '@scholar-swarm/sdk'
import { type Hex, numberToHex } from 'viem'
import { type Actor, castOf } from '../../../contracts/test/cast.ts'
import type { Suite } from '../suite.ts'

/** The gas of a bounty with three tasks and a report, from its receipts on the local chain. */
export const run: Suite = async ({ scratch, report }) => {
  const chain = await joinLocalChain(join(scratch, 'chain'))
  const call = { signal: new AbortController().signal }

  /** Runs two bounties with the same agents. The first also pays to create their balances and records. */
  async function measure(panel: number) {
    const cast = castOf(chain.deployment, panel)
    await chain.fund([{ address: cast.poster.address, tokens: 10n ** 9n }])
    const ledger = viemLedger({ ...chain, privateKey: cast.poster.privateKey })
    async function bounty() {
      const terms = cast.terms()
      const receipts = cast.goodWork(terms)
      await ledger.post(terms, call)
      await ledger.settle(terms, receipts, cast.close(terms, receipts), call)
      const { transactions } = await ledger.settlement(bountyId(ledger.network, terms), call)
      const [post = 0, settle = 0] = transactions.map(({ gasUsed }) => Number(gasUsed))
      return { post, settle, total: post + settle }
    }
    try {
      return { first: await bounty(), later: await bounty() }
    } finally {
      ledger.close()
    }
  }

  /** What every agent spends on its ERC-8004 record, as a part of what the bounties cost. Each of them is rated. */
  async function mirrorShare(bounties: number) {
    using stack = new DisposableStack()
    const cast = castOf(chain.deployment)
    const agents = [cast.planner, cast.ada, cast.ben, cast.synthesizer, ...cast.critics]
    await chain.fund([{ address: cast.poster.address, tokens: 10n ** 10n }, ...agents])
    const open = ({ privateKey }: Actor) => stack.adopt(viemLedger({ ...chain, privateKey }), (each) => each.close())
    const ledger = open(cast.poster)
    for (const agent of agents) await open(agent).register(call)
    async function gasOf(work: () => Promise<void>) {
      const before = await ledger.account.head(call.signal)
      await work()
      let gas = 0
      for (let block = await ledger.account.head(call.signal); block > before; block--) {
        const params = [numberToHex(block), false]
        gas += Number(
          (await ledger.account.request<{ gasUsed: Hex }>('eth_getBlockByNumber', params, call.signal)).gasUsed,
        )
      }
      return gas
    }
    const addresses = agents.map(({ address }) => address)
    let [own, mirrored] = [0, 0]
    for (let done = 0; done < bounties; done++) {
      const terms = cast.terms()
      const receipts = cast.goodWork(terms)
      own += await gasOf(() => ledger.post(terms, call))
      own += await gasOf(() => ledger.settle(terms, receipts, cast.close(terms, receipts), call))
      await ledger.rate(terms, 5, call)
      mirrored += await gasOf(() => ledger.mirror(addresses, { ...call, batched: true }))
    }
    return mirrored / own
  }

  try {
    const { first, later } = await measure(1)
    report('1 critic: post', later.post)
    report('1 critic: settle', later.settle)
    report('1 critic: both transactions (at most 484000)', later.total)
    report('1 critic, agents never paid before', first.total)
    for (const panel of [3, 15]) {
      const { total } = (await measure(panel)).later
      report(`${panel} critics: both transactions`, total)
      report(`${panel} critics: each further critic`, Math.round((total - later.total) / (panel - 1)))
    }
    report('ERC-8004 mirror over 50 bounties, in percent (at most 20)', Math.round((await mirrorShare(50)) * 1000) / 10)
  } finally {
    await chain.leave()
  }
}
