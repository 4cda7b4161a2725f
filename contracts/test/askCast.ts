import { type AskDomain, type AskTerms, answerDigest, askId, type Query, type SignedAnswer } from '@scholar-swarm/sdk'
import { type Address, type Hex, zeroAddress, zeroHash } from 'viem'
import type { Deployment } from '../src/index.ts'
import { actor, randomHash } from './cast.ts'

/** The keys of a panel that is one larger than allowed, and what they would sign. */
export function askCastOf({ chainId, asks, token }: Deployment, asker: Address) {
  const critics = Array.from({ length: 16 }, actor)
  const keys = critics.map(({ address }) => address)
  const evidence = randomHash()

  /** A Bool ask of three. */
  function termsOf(query: Partial<Query> = {}, changes: Partial<AskTerms> = {}): AskTerms {
    const hashes = { question: randomHash(), options: randomHash(), sources: randomHash() }
    const rules = { answerType: 0, optionCount: 0, panel: keys.slice(0, 3), threshold: 2, validSeconds: 600 }
    const escrow = { asker, token, fee: 3001n, deadline: Math.floor(Date.now() / 1000) + 3600 }
    return {
      ...escrow,
      bounty: randomHash(),
      callback: zeroAddress,
      query: { ...hashes, ...rules, ...query },
      ...changes,
    }
  }

  function signed(
    where: AskDomain,
    terms: AskTerms,
    said: { critic: number; value: Hex; evidence?: Hex },
  ): SignedAnswer {
    const { address, sign } = critics[said.critic] ?? actor()
    const answer = { evidence, payee: address, details: zeroHash, ...said }
    return { ...answer, signature: sign(answerDigest(where, { ...answer, ask: askId(where, terms) })) }
  }

  return { domain: { chainId, registry: asks }, keys, evidence, termsOf, signed }
}
