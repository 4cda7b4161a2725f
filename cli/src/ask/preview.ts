// What an asker is told before paying. The command, the gateway and the SDK all ask through here.
import {
  type AskRequest,
  type AskResult,
  askResultOf,
  outcomeOnChain,
  type Query,
  questionHash,
  splitWarnings,
} from '@scholar-swarm/sdk'
import type { Address, Hex } from 'viem'
import { archivedResult } from '../archive.ts'
import { homeFolder } from '../home.ts'
import type { Posting, Swarm } from '../swarm.ts'

export type AskPosting = Posting & { ask: AskRequest }

export type AskPreview = {
  asker: Address
  questionHash: Hex
  /** What the question hash is the hash of, for a contract that wants to check its type or panel. */
  query: Query
  /** What will be public. */
  disclosure: string
  warnings: AskResult['warnings']
  /** An answer to the same question that is still valid, and free. */
  earlier?: AskResult
}

/** Text has a panel of one. Any other type needs three for a majority to mean something. */
export const usualPanel = (type: string) => (type === 'text' ? 1 : 3)

/** Nothing is posted or paid. To go on, give the same posting to `swarm.post`. */
export async function previewAsk(swarm: Swarm, posting: AskPosting, signal: AbortSignal): Promise<AskPreview> {
  const { format } = posting.ask
  const question = posting.question.trim()
  const request = await swarm.requestFor(posting)
  const query = await swarm.poster.queryOf(request)
  const warnings = splitWarnings(question, format, new Date().toISOString().slice(0, 10))
  const preview = {
    asker: swarm.poster.card.address,
    questionHash: questionHash(query),
    query,
    disclosure: request.private
      ? 'The answer will be public, on the chain, for good. The question and the evidence go there only as salted hashes.'
      : 'The question and its answer will be public, on the chain, for good.',
    warnings,
  }

  const { asks } = swarm.chain.ledger
  const agreed = await asks.validAnswer(preview.questionHash, { signal })
  const [posted] = agreed ? await asks.list({ ask: agreed.ask }, { signal }) : []
  if (!agreed || !posted) return preview
  const { bounty } = posted.terms
  const archived = archivedResult(homeFolder(), bounty)
  const own = archived && askResultOf(archived)
  const { models = null, answers = [], claims = [] } = own ?? {}
  const outcome = outcomeOnChain({ id: agreed.ask, query, format }, 'attested', agreed)
  return { ...preview, earlier: { ...outcome, models, answers, reused: true, question, bounty, warnings, claims } }
}
