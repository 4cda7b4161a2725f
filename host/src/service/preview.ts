// What an asker is told before paying. The command, the gateway and the SDK all ask through here.
import {
  type AskPreview,
  type AskRequest,
  askResultOf,
  outcomeOnChain,
  questionHash,
  splitWarnings,
} from '@scholar-swarm/sdk'
import { archivedResult } from '../home/archive.ts'
import { homeFolder } from '../home/folders.ts'
import type { Posting, Swarm } from '../swarm/swarm.ts'

export type AskPosting = Posting & { ask: AskRequest }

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
    query: { ...query, panel: [...query.panel] },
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
