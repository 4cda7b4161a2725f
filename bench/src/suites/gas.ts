import { join } from 'node:path'
import { viemLedger } from '@scholar-swarm/contracts'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import { bountyId } from '@scholar-swarm/sdk'
import { castOf } from '../../../contracts/test/cast.ts'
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

  try {
    const { first, later } = await measure(1)
    report('1 critic: post', later.post)
    report('1 critic: settle', later.settle)
    report('1 critic: both transactions (at most 500000)', later.total)
    report('1 critic, agents never paid before', first.total)
    for (const panel of [3, 15]) {
      const { total } = (await measure(panel)).later
      report(`${panel} critics: both transactions`, total)
      report(`${panel} critics: each further critic`, Math.round((total - later.total) / (panel - 1)))
    }
  } finally {
    await chain.leave()
  }
}
