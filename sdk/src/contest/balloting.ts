// From what a judge's role says to what its node signs. Nothing here takes the role's word for a quote.
import type { Hex } from 'viem'
import { z } from 'zod'
import { hashJson } from '../crypto/hash.ts'
import { findQuote } from '../evidence/quote.ts'
import { countWords } from '../evidence/words.ts'
import { engineOf, type Models } from '../ports/models.ts'
import { maxArtifactBytes } from '../protocol/bodies.ts'
import { encodeJson } from '../protocol/fields.ts'
import type { Entry, Judge, JudgeContext } from './judge.ts'
import { maxQuoteLength, maxRemarks, type Opinion, type Reasons } from './notes.ts'
import { candidates, type Votes } from './rules/ballots.ts'
import type { ContestBallot, Round } from './rules/types.ts'

/** How one judge stands to one entry. `unheard` is an abstention that a failure of the judge's own has caused. */
export type Stance = Omit<Opinion, 'entry' | 'abstains'> & {
  vote: 'yes' | 'no' | 'abstain' | 'harm' | 'conflict' | 'unheard'
  score?: number
}

const assessmentSchema = z.object({
  vote: z.enum(['yes', 'no', 'abstain', 'harm']),
  score: z.number().nonnegative().optional(),
  reason: z.string().trim().min(1),
  remarks: z.array(z.object({ about: z.string(), note: z.string(), quote: z.string().optional() })),
})

export const bareStance = (vote: Stance['vote'], reason: string): Stance => ({ vote, reason, remarks: [] })

/** Throws what the role throws, or if it returns something else than an assessment. */
export async function stanceOn(entry: Entry, judge: Judge, context: JudgeContext): Promise<Stance> {
  const conflict = await judge.conflict?.(entry, context)
  if (conflict) return bareStance('conflict', String(conflict))
  const { vote, score, reason, remarks: given } = assessmentSchema.parse(await judge.assess(entry, context))

  const remarks: Opinion['remarks'] = []
  for (const { about, note, quote } of given.slice(0, maxRemarks)) {
    const found = quote ? findQuote(quote, entry.text) : undefined
    if (quote && !found) return bareStance('abstain', 'The judge quoted words that are not in the entry.')
    remarks.push({ about, note, span: found && [found.start, Math.min(found.end, found.start + maxQuoteLength)] })
  }
  if ((vote === 'yes' || vote === 'harm' || score) && !remarks.some(({ span }) => span))
    return bareStance('abstain', 'The judge cited nothing from the entry.')
  if (vote === 'harm') return { vote, reason, remarks }

  const [words, { maxWords }] = [countWords(entry.text), context.conditions.deliverable]
  if (words > maxWords) return bareStance('no', `It has ${words} words, and the conditions allow ${maxWords}.`)
  return { vote, reason, remarks, score: vote === 'abstain' ? undefined : score }
}

/** `salt` orders the entries that score alike, so that the order of entry favours nobody. */
export function ballotOf(record: Votes, round: Round, stances: readonly Stance[], salt: Hex): ContestBallot {
  const allowed = candidates(record, round)
  const having = (...votes: Stance['vote'][]) =>
    allowed.filter((entry) => votes.includes(stances[entry]?.vote ?? 'unheard'))
  const ballot = { yes: [], no: [], ranking: [], harmful: having('harm'), conflicts: having('conflict') }
  if (round === 'endorse') return { ...ballot, yes: having('yes'), no: having('no', 'harm') }
  // To leave an entry out of a ranking is to vote against it. Only a conflict takes a judge out of its denominator.
  const unjudged = having('abstain', 'unheard')
  if (unjudged.length + ballot.conflicts.length === allowed.length) return ballot

  const scoreOf = (entry: number) => stances[entry]?.score ?? 0
  const lotOf = (entry: number) => hashJson([salt, entry])
  const ordered = having('yes', 'no')
    .filter((entry) => scoreOf(entry) > 0)
    .sort((a, b) => scoreOf(b) - scoreOf(a) || (lotOf(a) < lotOf(b) ? -1 : 1))
  return {
    ...ballot,
    conflicts: [...ballot.conflicts, ...unjudged],
    ranking: ordered.slice(0, record.terms.ranks),
  }
}

/** The reasons as they are stored. With many entries, each remark is cut shorter until all of them fit. */
export function reasonsOf(stances: readonly Stance[], models: Models): Uint8Array {
  const ids = Object.values(models).flatMap((model) => model?.id.slice(0, 300) ?? [])
  for (let length = 512; ; length /= 2) {
    const cut = (text: string) => (text.length > length ? `${text.slice(0, length)}…` : text).toWellFormed()
    const opinions = stances.map(({ vote, key, reason, remarks }, entry) => ({
      entry,
      key,
      abstains: vote === 'abstain' || vote === 'unheard' || undefined,
      reason: cut(reason),
      remarks: remarks.map(({ about, note, span }) => ({ about: cut(about), note: cut(note), span })),
    }))
    const bytes = encodeJson({ version: 1, engine: engineOf(models), models: ids, opinions } satisfies Reasons)
    if (bytes.length <= maxArtifactBytes) return bytes
  }
}
