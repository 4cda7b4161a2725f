import { type Account, type ContractCall, InputError } from '@scholar-swarm/sdk'
import {
  ballotCommitment,
  type ContestLedger,
  type ContestNetwork,
  type ContestTerms,
  contestId,
  contestLimits,
  contestTermsProblem,
  type OpenBallot,
  packBallot,
  packTerms,
  type Round,
  rounds,
  totalPrizes,
} from '@scholar-swarm/sdk/contest'
import { erc20Abi, type Hex, size, zeroHash } from 'viem'
import { ChainError } from '../errors.ts'
import { contractAt } from '../ledger/contract.ts'
import type { Logged } from './events.ts'
import type { Reading } from './reads.ts'

type Writes = Omit<ContestLedger, keyof Reading['reads'] | 'network' | 'address'>

const same = (a: Hex | undefined, b: Hex) => a === b.toLowerCase()

/** A judge that committed to such a ballot would lose its vote. */
function requireRevealable({ yes, no, harmful, conflicts, ranking, note }: OpenBallot) {
  const { entries, noteBytes } = contestLimits
  const isEntry = (entry: number) => Number.isInteger(entry) && entry >= 0 && entry < entries
  if (
    [yes, no, harmful, conflicts, ranking].flat().every(isEntry) &&
    ranking.length <= entries &&
    size(note) <= noteBytes
  )
    return
  throw new InputError('This ballot could never be revealed.', {
    fix: `Name entries by numbers below ${entries}, and keep the note to ${noteBytes} bytes.`,
  })
}

/** Each write looks in the logs for its own effect. If it finds a different one, the contract's refusal says why. */
export function writesOf(account: Account, network: ContestNetwork, { contract, reads, logged }: Reading): Writes {
  const { address } = account

  function sendUnless(
    terms: ContestTerms,
    isDone: (record: Logged) => boolean,
    step: ContractCall,
    signal: AbortSignal,
  ) {
    return account.send(async () => {
      const record = await logged(contestId(network, terms), signal)
      return record && isDone(record) ? undefined : step
    }, signal)
  }

  function castIn({ id, ballots }: Logged, round: Round, ballot: OpenBallot) {
    const commitment = ballotCommitment(id, round, address, ballot)
    return ballots.find((cast) => cast.judge === address && cast.round === round && cast.commitment === commitment)
  }

  /** The allowance that activation needs, if it is not there yet. */
  async function approval(terms: ContestTerms, signal: AbortSignal): Promise<ContractCall | undefined> {
    const [token, total] = [contractAt(account, terms.token, erc20Abi), totalPrizes(terms)]
    const [balance, allowance] = await Promise.all([
      token.call('balanceOf', [address], signal),
      token.call('allowance', [address, contract.address], signal),
    ])
    if (balance < total) {
      throw new InputError(`The wallet ${address} has ${balance} base units, and the prizes come to ${total}.`, {
        fix: `Send it more of the token ${terms.token}, or lower the prizes. Nothing has been escrowed.`,
      })
    }
    if (allowance >= total) return undefined
    // Some tokens, such as USDT, change an allowance only from or to zero.
    return { ...token.step('approve', [contract.address, allowance > 0n ? 0n : total]), preparatory: true }
  }

  return {
    async activate(terms, note, { signal }) {
      const problem = contestTermsProblem(terms)
      if (problem) throw new InputError(problem, { fix: 'Correct the conditions. Nothing has been escrowed.' })
      await account.send(async () => {
        if (await contract.call('activatedBlock', [contestId(network, terms)], signal)) return undefined
        const first = same(address, terms.publisher) ? await approval(terms, signal) : undefined
        return first ?? contract.step('activate', [packTerms(terms), note])
      }, signal)
    },

    async enter(terms, note, { signal }) {
      const numberIn = (record?: Logged) =>
        record?.entries.findIndex((entry) => entry.entrant === address && same(entry.note, note)) ?? -1
      await sendUnless(
        terms,
        (record) => numberIn(record) >= 0,
        contract.step('enter', [packTerms(terms), note]),
        signal,
      )
      const entry = numberIn(await logged(contestId(network, terms), signal))
      if (entry >= 0) return entry
      throw new ChainError('Unconfirmed', "The entry was mined, but the node's logs do not show it yet.", {
        fix: 'Look at the contest again in a minute.',
      })
    },

    freeze: (terms, filing, call) =>
      account.send(async () => {
        const { register, phase } = await reads.status(terms, call)
        // A contest with no entry has no register.
        if (register || phase === 'payable' || phase === 'settled') return undefined
        if (!filing) return contract.step('freeze', [packTerms(terms)])
        return contract.step('file', [packTerms(terms), filing.scores, filing.seed ?? zeroHash])
      }, call.signal),

    async commit(terms, round, ballot, { signal }) {
      requireRevealable(ballot)
      const commitment = ballotCommitment(contestId(network, terms), round, address, ballot)
      const step = contract.step('commit', [packTerms(terms), rounds.indexOf(round), commitment])
      await sendUnless(terms, (record) => !!castIn(record, round, ballot), step, signal)
    },

    async reveal(terms, round, ballot, { signal }) {
      const { salt, note } = ballot
      const step = contract.step('reveal', [packTerms(terms), rounds.indexOf(round), packBallot(ballot), salt, note])
      await sendUnless(terms, (record) => !!castIn(record, round, ballot)?.revealed, step, signal)
    },

    async appeal(terms, entry, note, { signal }) {
      const isMade = ({ corrections }: Logged) =>
        corrections.some(
          (made) => made.type === 'appeal' && made.entrant === address && made.entry === entry && same(made.note, note),
        )
      await sendUnless(terms, isMade, contract.step('appeal', [packTerms(terms), entry, note]), signal)
    },

    async decide(terms, { type, entry, note }, { signal }) {
      // After a further appeal, the same words are a new decision.
      const isLast = ({ corrections }: Logged) => {
        const last = corrections.findLast((made) => made.entry === entry)
        return same(address, terms.reviewer) && last?.type === type && same(last.note, note)
      }
      const step = contract.step('decide', [packTerms(terms), entry, type === 'reinstate', note])
      await sendUnless(terms, isLast, step, signal)
    },

    async settle(terms, { signal }) {
      await sendUnless(terms, (record) => !!record.settlement, contract.step('settle', [packTerms(terms)]), signal)
    },
  }
}
