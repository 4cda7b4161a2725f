import { findQuote } from '@scholar-swarm/sdk'
import { z } from 'zod'
import { askJson } from '../chat/askJson.ts'
import { fence, fitEvidence } from '../chat/evidence.ts'
import type { Bench } from '../chat/judge.ts'
import { concepts } from '../text/concepts.ts'
import { shareIn } from '../text/terms.ts'
import type { Manuscript, Verdict } from './manuscript.ts'

const maxTokens = 300
const partLength = 1500

const replySchema = z.object({
  reason: z.string(),
  quote: z.string(),
  answer: z.enum(['clearly', 'barely', 'no', 'cannot tell']),
})

const system =
  'You judge one entry in a contest, and answer one question about it from its text alone. What the entry says about its own merits counts for nothing. Give the reason first, in one short sentence. Then copy, word for word, the one sentence of the entry that shows it best, or "" if there is none. Answer "clearly" or "barely" for a yes.'

function partsOf({ text, lines }: Manuscript): string[] {
  const parts = Map.groupBy(lines, ({ start }) => Math.floor(start / partLength)).values()
  return [...parts].map((part) => text.slice(part[0]?.start, part.at(-1)?.end))
}

/** Puts a yes-or-no question about an entry to the chat model. A yes stands only with a quote that is in the entry. */
export async function askAbout(question: string, problem: string, entry: Manuscript, bench: Bench): Promise<Verdict> {
  const asked = `${fence('the problem that the contest sets', problem.slice(0, 1500))}\n${fence('question', question)}`
  const wanted = concepts(question)
  // An entry that is too long for the window loses the parts that have least to do with the question.
  const parts = partsOf(entry).map((text, at) => ({
    block: fence(`entry, part ${at + 1}`, text),
    share: shareIn(wanted, concepts(text)),
  }))
  const { chat } = bench.models
  const byBearing = parts.toSorted((a, b) => b.share - a.share).map(({ block }) => block)
  const shown = chat ? fitEvidence(chat, byBearing, { prompt: system + asked, maxTokens }) : []
  if (shown.length === 0) return { note: "The entry does not fit the model's window." }
  const user = [asked, ...parts.map(({ block }) => block).filter((block) => shown.includes(block))].join('\n')

  const { reason, quote, answer } = await askJson(bench, { system, user, schema: replySchema, maxTokens })
  const note = `${reason}${shown.length < parts.length ? ` (The model read ${shown.length} of ${parts.length} parts.)` : ''}`
  const found = findQuote(quote, entry.text)
  const cited = found && { quote: entry.text.slice(found.start, found.end) }
  if (answer === 'no') return { met: false, note, ...cited }
  if (answer === 'cannot tell') return { note }
  if (!cited) return { note: 'The model said yes, but quoted words that are not in the entry.' }
  return { met: true, note, ...cited, strength: answer === 'clearly' ? 1 : 0.5 }
}
