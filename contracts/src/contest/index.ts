import type { Account } from '@scholar-swarm/sdk'
import { type ContestLedger, type ContestTerms, contestId } from '@scholar-swarm/sdk/contest'
import type { Deployment } from '../deployment.ts'
import { explained } from '../ledger/reverts.ts'
import { openReading } from './reads.ts'
import { explainContest } from './reverts.ts'
import { writesOf } from './writes.ts'

type Call = { signal: AbortSignal }

function openContract(account: Account, deployment: Deployment) {
  const network = { chainId: deployment.chainId, contests: deployment.contests }
  const reading = openReading(account, deployment)
  const holds = async (terms: ContestTerms, { signal }: Call) =>
    (await reading.contract.call('activatedBlock', [contestId(network, terms)], signal)) !== 0
  return { holds, methods: { ...reading.reads, ...writesOf(account, network, reading) } }
}

type Contract = ReturnType<typeof openContract>

/** New contests go to the newer contract. One that the older holds goes on there. */
function beside({ methods: newer }: Contract, older: Contract): Contract['methods'] {
  const of = async (terms: ContestTerms, call: Call) => ((await older.holds(terms, call)) ? older.methods : newer)
  return {
    activate: async (terms, note, call) => (await of(terms, call)).activate(terms, note, call),
    enter: async (terms, note, call) => (await of(terms, call)).enter(terms, note, call),
    freeze: async (terms, filing, call) => (await of(terms, call)).freeze(terms, filing, call),
    commit: async (terms, round, ballot, call) => (await of(terms, call)).commit(terms, round, ballot, call),
    reveal: async (terms, round, ballot, call) => (await of(terms, call)).reveal(terms, round, ballot, call),
    appeal: async (terms, entry, note, call) => (await of(terms, call)).appeal(terms, entry, note, call),
    decide: async (terms, decision, call) => (await of(terms, call)).decide(terms, decision, call),
    settle: async (terms, call) => (await of(terms, call)).settle(terms, call),
    status: async (terms, call) => (await of(terms, call)).status(terms, call),
    record: async (id, call) => (await newer.record(id, call)) ?? older.methods.record(id, call),
    contests: async (filter, call) => [
      ...(await older.methods.contests(filter, call)),
      ...(await newer.contests(filter, call)),
    ],
  }
}

/** The contests of a deployment, through the account of a `viemLedger`, whose queue of transactions it shares. */
export function contestLedger(account: Account, deployment: Deployment): ContestLedger {
  const { chainId, contests, previous } = deployment
  const newest = openContract(account, deployment)
  const methods = previous ? beside(newest, openContract(account, { ...deployment, ...previous })) : newest.methods
  const network = { chainId, contests, ...(previous && { previous: { contests: previous.contests } }) }
  return { network, address: account.address, ...explained(methods, explainContest) }
}
