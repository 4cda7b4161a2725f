// The rules of `AskRegistry`. A property test holds them equal to the contract's.
import { type Address, type Hex, hexToBytes } from 'viem'
import { answerTypes, askLimits } from '../answer/format.ts'
import { keccak } from '../crypto/hash.ts'
import type { Answer, AskStatus, AskTerms, Query, SignedAnswer } from './askTypes.ts'
import { digestOf, structHasher } from './eip712.ts'
import { isMajority } from './tally.ts'
import { limits, within } from './terms.ts'
import type { Payout } from './types.ts'

/** One deployment of the registry. Every ask and answer is bound to it. */
export type AskDomain = { chainId: number; registry: Address }

type Counted = Pick<SignedAnswer, 'critic' | 'value' | 'evidence'>

export type AskTally = {
  /** How the ask ends if no other answer comes. */
  status: AskStatus
  /** Whether no other answer could change the status. The registry ends the ask once this is so. */
  final: boolean
  value?: Hex
  evidence?: Hex
  /** The seats that gave the settled answer, in ascending order. Empty unless it is attested. */
  agreeing: number[]
}

const queryFields =
  'bytes32 question,uint8 answerType,bytes32 options,uint16 optionCount,bytes32 sources,address[] panel,' +
  'uint8 threshold,uint32 validSeconds'

/** The key under which the registry keeps an answer: the query's EIP-712 struct hash, which names no chain or asker. */
export const questionHash = structHasher<Query>('Query', queryFields)

const hashTerms = structHasher<Omit<AskTerms, 'query'> & { query: Hex }>(
  'AskTerms',
  'address asker,bytes32 bounty,address token,uint96 fee,uint40 deadline,address callback,Query query',
  `Query(${queryFields})`,
)
const hashAnswer = structHasher<Answer>(
  'Answer',
  'bytes32 ask,bytes value,bytes32 evidence,address payee,bytes32 details',
)

export function askId({ chainId, registry }: AskDomain, terms: AskTerms): Hex {
  return digestOf(chainId, registry, hashTerms({ ...terms, query: questionHash(terms.query) }))
}

export function answerDigest({ chainId, registry }: AskDomain, answer: Answer): Hex {
  return digestOf(chainId, registry, hashAnswer({ ...answer, value: keccak(hexToBytes(answer.value)) }))
}

/** Why the registry would refuse to post these terms. The deadline is checked only if the time is given. */
export function askProblem({ asker, fee, deadline, query }: AskTerms, nowSeconds?: number): string | undefined {
  const { panel, threshold, optionCount } = query
  const type = answerTypes[query.answerType]
  if (!type) return `The type must be one of: ${answerTypes.join(', ')}.`
  if (!within(panel.length, 1, limits.panel)) return `The panel must have 1 to ${limits.panel} critics.`
  if (type === 'text' && panel.length !== 1) return 'A text answer needs a panel of exactly one.'
  if (!within(threshold, 1, panel.length) || !isMajority(threshold, panel.length)) {
    return `The threshold must be more than half of the panel, and at most all ${panel.length} of it.`
  }
  if (type === 'choice' ? !within(optionCount, 2, askLimits.options) : optionCount !== 0) {
    return `A choice must have 2 to ${askLimits.options} options, and no other type can have any.`
  }
  if (!within(query.validSeconds, 0, 2 ** 32 - 1)) return 'An answer can be valid for at most 136 years.'
  if (fee < BigInt(panel.length) || fee > limits.budget) {
    return `The panel's fee must be ${panel.length} to ${limits.budget} base units.`
  }
  if (nowSeconds !== undefined && !within(deadline, nowSeconds + 1, nowSeconds + limits.durationSeconds)) {
    return 'The deadline must be in the future, and at most 365 days away.'
  }
  const keys = [asker, ...panel].map(BigInt)
  if (keys.includes(0n) || new Set(keys).size < keys.length) {
    return 'The asker and each critic must have a key of their own.'
  }
  return undefined
}

/** Whether a value is well formed for the query's type. An abstention's empty value never is. */
export function isValidValue(query: Pick<Query, 'answerType' | 'optionCount'>, value: Hex): boolean {
  if (!/^0x[0-9a-f]*$/i.test(value)) return false
  const bytes = value.length / 2 - 1
  const type = answerTypes[query.answerType]
  if (type === 'uint') return bytes === 32
  if (type === 'text') return within(bytes, 1, askLimits.textBytes)
  return bytes === 1 && Number(value) < (type === 'bool' ? 2 : query.optionCount)
}

/** A member has one say. If it signed two answers, the first to be handed in is the one. */
function firstOfEach<T extends Counted>({ panel }: Query, answers: readonly T[]): T[] {
  return panel.flatMap((_, seat) => answers.find(({ critic }) => critic === seat) ?? [])
}

/**
 * Counts equal pairs of value and evidence. A malformed value, or zero for the evidence, is an abstention.
 * Signatures are not checked here.
 */
export function tallyAnswers(query: Query, answers: readonly Counted[]): AskTally {
  const seen = firstOfEach(query, answers)
  const votes = seen.filter(({ value, evidence }) => isValidValue(query, value) && BigInt(evidence) !== 0n)
  const camps = Map.groupBy(votes, ({ value, evidence }) => `${value}${evidence}`.toLowerCase())
  const [largest = []] = [...camps.values()].sort((a, b) => b.length - a.length)
  const [first] = largest
  const unseen = query.panel.length - seen.length
  if (!first) return { status: 'unanswered', final: unseen === 0, agreeing: [] }
  if (largest.length < query.threshold) {
    return { status: 'split', final: largest.length + unseen < query.threshold, agreeing: [] }
  }
  const agreeing = largest.map(({ critic }) => critic)
  return { status: 'attested', final: true, value: first.value, evidence: first.evidence, agreeing }
}

/**
 * Where the fee stands once these answers have been handed in. `held` waits in escrow for answers that may yet come,
 * and what is left of it can be refunded after the deadline. The three add up to the fee.
 */
export function askPayouts(
  { fee, query }: AskTerms,
  answers: readonly (Counted & Pick<SignedAnswer, 'payee'>)[],
): { payouts: Payout[]; refund: bigint; held: bigint } {
  const { status, final, agreeing } = tallyAnswers(query, answers)
  if (!final) return { payouts: [], refund: 0n, held: fee }
  const seen = firstOfEach(query, answers)
  const amount = fee / BigInt(query.panel.length)
  const payouts = seen.flatMap(({ critic, payee }): Payout[] => {
    const agent = query.panel[critic]
    return agent && agreeing.includes(critic) ? [{ role: 'critic', agent, payee, amount }] : []
  })
  const held = status === 'attested' ? amount * BigInt(query.panel.length - seen.length) : 0n
  return { payouts, refund: fee - held - amount * BigInt(payouts.length), held }
}
