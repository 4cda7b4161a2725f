// An ask is posted as a bounty, under the same guards. This adds what the asker must hear first.

import { parseAddress } from '@scholar-swarm/host'
import type { Swarm } from '@scholar-swarm/host/service'
import { pastAsks, previewAsk, usualPanel } from '@scholar-swarm/host/service'
import { type AskPreview, type AskResult, askResultOf } from '@scholar-swarm/sdk'
import { type ApiAsk, type ApiAsked, type ApiAskPosting, type ApiAskQuote, apiLimits } from '@scholar-swarm/sdk/api'
import type { Posting } from './posting.ts'
import { Refusal } from './refusal.ts'
import type { Tracker } from './tracker.ts'

type Context = { swarm: Swarm; posting: Posting; tracker: Tracker; signal: AbortSignal }

function asBounty({ format, threshold, validSeconds, callback, critics, ...rest }: ApiAsk) {
  const ask = { format, threshold, validSeconds, callback: callback ? parseAddress('callback', callback) : undefined }
  return { ...rest, critics: critics ?? usualPanel(format.type), ask }
}

export type Asking = ReturnType<typeof askingOf>

export function askingOf({ swarm, posting, tracker, signal }: Context) {
  let previews = 0

  /** The question hash covers the documents, so they are read even though nothing is posted. */
  async function preview(request: ReturnType<typeof asBounty>): Promise<AskPreview> {
    const { question, durationSeconds, critics, language, ask } = request
    const budget = BigInt(posting.quote(request).budget)
    if (previews >= apiLimits.running)
      throw new Refusal('Busy', `${previews} asks are being checked already.`, 'Try again in a moment.')
    previews++
    const asked = { question, budget, durationSeconds, critics, language, ask }
    return posting
      .withSources(request, (sources) => previewAsk(swarm, { ...asked, sources }, signal))
      .finally(() => previews--)
  }

  return {
    async quote(asked: ApiAsk): Promise<ApiAskQuote> {
      const request = asBounty(asked)
      const { budget, statement } = posting.quote(request)
      return { ...(await preview(request)), budget, statement }
    },

    async post(given: ApiAskPosting, key?: string): Promise<{ asked: ApiAsked; replayed: boolean }> {
      const { fresh, ignoreWarnings, payment, ...asked } = given
      const request = asBounty(asked)
      let warnings: AskResult['warnings'] = []
      if (!posting.knowsKey(key)) {
        const { earlier, ...told } = await preview(request)
        // A payer's money is here already, and only a bounty's end sends any of it back.
        if (earlier && !fresh && !payment) return { asked: { reused: true, answer: earlier }, replayed: false }
        warnings = told.warnings
        if (warnings.length > 0 && !ignoreWarnings) {
          const causes = warnings.map(({ message }) => message).join(' ')
          const fix = `Reword it, or set ignoreWarnings. Nothing has been paid. ${told.disclosure}`
          throw new Refusal('InvitesSplit', `The question invites a split. ${causes}`, fix)
        }
      }
      const { bounty, replayed } = await posting.post({ ...request, payment }, key, warnings)
      return { asked: { reused: false, bounty }, replayed }
    },

    answer(id: string): AskResult {
      const { ask } = tracker.find(id).shown
      const answer = ask && askResultOf(tracker.result(id), ask.warnings)
      if (answer) return answer
      throw new Refusal('NotFound', 'This bounty is not an ask.', 'Fetch its result instead.')
    },

    past: (words: string) => pastAsks(swarm.chain.ledger.asks, words.split(/\s+/), signal),
  }
}
