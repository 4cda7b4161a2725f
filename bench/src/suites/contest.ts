import { join } from 'node:path'
import { viemLedger } from '@scholar-swarm/contracts'
import { contestLedger } from '@scholar-swarm/contracts/contest'
import { joinLocalChain } from '@scholar-swarm/contracts/local'
import { type ContestLedger, contestId, entryNote } from '@scholar-swarm/sdk/contest'
import { type Actor, randomHash } from '../../../contracts/test/cast.ts'
import { ballotOf, contestCast } from '../../../contracts/test/contestCast.ts'
import type { Suite } from '../suite.ts'

/** The gas of a contest of 50 entries and 15 judges that endorse and then rank, from its receipts on the local chain. */
export const run: Suite = async ({ scratch, report }) => {
  await using stack = new AsyncDisposableStack()
  const chain = stack.adopt(await joinLocalChain(join(scratch, 'chain')), (joined) => joined.leave())
  const call = { signal: new AbortController().signal }
  const cast = contestCast(chain.deployment.token, { judges: 15, entrants: 50 }, Math.floor(Date.now() / 1000))
  const { terms, seed } = cast
  await chain.fund([cast.publisher, ...cast.judges, ...cast.entrants].map(({ address }) => ({ address })))
  await chain.fund([{ address: terms.publisher, tokens: 10n ** 9n }])
  const open = ({ privateKey }: Actor) => stack.adopt(viemLedger({ ...chain, privateKey }), (opened) => opened.close())
  const ledgerOf = (actor: Actor) => contestLedger(open(actor).account, chain.deployment)
  const [publisher, judges] = [ledgerOf(cast.publisher), cast.judges.map(ledgerOf)]
  // A note names a document in the store, and the conditions are about 4 KiB with a panel of this size.
  const note = () => entryNote({ root: randomHash(), length: 5000 })
  const conditions = `0x${'7b'.repeat(4096)}` as const

  let counted = 0
  let total = 0
  async function measure<Item>(name: string, items: Item[], send: (item: Item, at: number) => Promise<unknown>) {
    for (const [at, item] of items.entries()) await send(item, at)
    const { transactions = [] } = (await publisher.record(contestId(chain.deployment, terms), call)) ?? {}
    const gas = transactions.slice(counted).reduce((sum, { gasUsed }) => sum + Number(gasUsed), 0)
    counted = transactions.length
    total += gas
    report(items.length === 1 ? name : `${name}, mean of ${items.length}`, Math.round(gas / items.length))
  }

  await measure('activate', [publisher], (ledger) => ledger.activate(terms, conditions, call))
  await measure('enter', cast.entrants.map(ledgerOf), (ledger) => ledger.enter(terms, note(), call))
  const filing = { scores: [], seed }
  await measure('file', [publisher], (ledger) => ledger.freeze(terms, filing, call))
  const entries = [...cast.entrants.keys()]
  for (const round of ['endorse', 'rank'] as const) {
    const seats = judges.map((ledger, seat) => {
      const endorsing = { yes: entries.slice(0, 40), no: entries.slice(40) }
      const votes = round === 'endorse' ? endorsing : { ranking: [seat % 4, 4 + (seat % 3), 7 + seat] }
      return { ledger, ballot: ballotOf({ ...votes, note: note() }) }
    })
    for (const act of ['commit', 'reveal'] as const satisfies (keyof ContestLedger)[])
      await measure(`${round}: ${act}`, seats, ({ ledger, ballot }) => ledger[act](terms, round, ballot, call))
  }
  await open(cast.publisher).account.request('evm_increaseTime', [terms.correctionSeconds], call.signal)
  await measure('settle', [publisher], (ledger) => ledger.settle(terms, call))
  report(`all ${counted} transactions`, total)
}
