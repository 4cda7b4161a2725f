import { lowerHex } from '@scholar-swarm/sdk'
import {
  type ActivatedContest,
  type ContestRecord,
  type ContestStatus,
  type DecisionRule,
  decisionRules,
  type Round,
  rounds,
} from '@scholar-swarm/sdk/contest'
import { decodeEventLog, hexToBytes, type RpcLog, zeroHash } from 'viem'
import { contestsAbi } from './abi.generated.ts'

/** A record as far as its logs give it. */
export type Logged = Omit<ContestRecord, keyof ContestStatus | 'transactions'>

const decode = ({ topics, data }: RpcLog) => decodeEventLog({ abi: contestsAbi, topics, data })

const entriesIn = (mask: bigint) => [...Array(128).keys()].filter((entry) => (mask >> BigInt(entry)) & 1n)

export function activationIn(log: RpcLog): ActivatedContest | undefined {
  const { eventName, args } = decode(log)
  if (eventName !== 'Activated') return undefined
  const { publisher, token, reviewer, judges, invited, rule } = args.terms
  const terms = {
    ...args.terms,
    publisher: lowerHex(publisher),
    token: lowerHex(token),
    reviewer: lowerHex(reviewer),
    judges: judges.map(lowerHex),
    invited: invited.map(lowerHex),
    rule: decisionRules[rule] as DecisionRule,
  }
  return { id: args.id, terms, note: args.note }
}

/** Reads one contest's logs, of which the first is its activation. */
export function replay(logs: readonly RpcLog[]): Logged | undefined {
  const activated = logs[0] && activationIn(logs[0])
  if (!activated) return undefined
  const record: Logged = { ...activated, entries: [], ballots: [], corrections: [] }
  const payouts: NonNullable<Logged['settlement']>['payouts'] = []
  for (const { eventName, args } of logs.map(decode)) {
    switch (eventName) {
      case 'Entered':
        record.entries.push({ entrant: lowerHex(args.entrant), note: args.note, time: args.time })
        break
      case 'Filed':
        record.filing = { scores: args.scores, ...(args.seed !== zeroHash && { seed: args.seed }) }
        break
      case 'Committed':
        record.ballots.push({
          round: rounds[args.round] as Round,
          judge: lowerHex(args.judge),
          commitment: args.commitment,
        })
        break
      case 'Revealed': {
        const cast = record.ballots.find(
          ({ round, judge }) => round === rounds[args.round] && judge === lowerHex(args.judge),
        )
        const { yes, no, harmful, conflicts, ranking } = args.ballot
        const sets = {
          yes: entriesIn(yes),
          no: entriesIn(no),
          harmful: entriesIn(harmful),
          conflicts: entriesIn(conflicts),
        }
        if (cast) cast.revealed = { ...sets, ranking: [...hexToBytes(ranking)], salt: args.salt, note: args.note }
        break
      }
      case 'Appealed': {
        const { entry, note, time } = args
        record.corrections.push({ type: 'appeal', entrant: lowerHex(args.entrant), entry, note, time })
        break
      }
      case 'Decided': {
        const { entry, note, time } = args
        record.corrections.push({ type: args.eligible ? 'reinstate' : 'disqualify', entry, note, time })
        break
      }
      case 'Paid':
        payouts.push({ entry: args.entry, entrant: lowerHex(args.entrant), amount: args.amount })
        break
      case 'Settled':
        record.settlement = { payouts, refund: args.refund }
    }
  }
  return record
}
