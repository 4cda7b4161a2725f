import { findQuote, type SourcedClaim } from '@scholar-swarm/sdk'
import { splitSentences } from '../text/sentences.ts'
import { shareIn } from '../text/terms.ts'
import { isNegation, keysOf } from '../text/tokens.ts'
import { clip } from '../text/wording.ts'
import { lineOf } from './reading.ts'

/** One sentence may hold two facts worth stating apart. A third claim from it is padding. */
const maxClaimsPerSentence = 2
/** Another source that says the same is corroboration, up to a point. */
const maxSourcesPerClaim = 4

function profile({ text, quote, passage }: SourcedClaim) {
  const { tokens, keys } = lineOf(text)
  const found = findQuote(quote, passage.text)
  const sentences = splitSentences(passage.text).filter(
    ({ start, end }) => found && start < found.end && found.start < end,
  )
  const label = lineOf(`${passage.source.title} ${passage.heading ?? ''}`).keys
  const own = keys.difference(label)
  return {
    text,
    source: passage.source.id,
    keys,
    /** What it says beyond naming its source's subject. */
    said: own.size > 0 ? own : keys,
    figures: keysOf(tokens.filter(({ kind }) => kind === 'figure' || kind === 'date')),
    names: keysOf(tokens.filter(({ kind }) => kind === 'name')).difference(label),
    negated: tokens.some(isNegation),
    sentences: new Set(sentences.map(({ start }) => `${passage.source.id} ${passage.index} ${start}`)),
  }
}
type Profile = ReturnType<typeof profile>

function repeats(claim: Profile, earlier: Profile): boolean {
  if (!claim.figures.isSubsetOf(earlier.keys)) return false
  const share = shareIn(claim.said, earlier.keys)
  if (claim.sentences.size > 0 && claim.sentences.isSubsetOf(earlier.sentences)) {
    // Nothing is left to add to a claim that has the same figures from the same sentence.
    return share >= 0.5 || claim.figures.size > 0
  }
  return share >= 0.85 && claim.names.isSubsetOf(earlier.keys) && claim.negated === earlier.negated
}

/** Keeps count of what has been approved, so that nothing is paid for twice. */
export function repeatFinder(known: readonly SourcedClaim[]) {
  const approved = known.map(profile)
  return {
    add: (claim: SourcedClaim) => void approved.push(profile(claim)),
    /** Why a claim adds nothing, if it does not. */
    objection(sourced: SourcedClaim): string | undefined {
      const claim = profile(sourced)
      const originals = approved.filter((earlier) => repeats(claim, earlier))
      const original = originals.find(({ source }) => source === claim.source) ?? originals[maxSourcesPerClaim - 1]
      if (original) return `It repeats a claim that was already approved: “${clip(original.text, 160)}”`
      const siblings = approved.filter(
        ({ sentences }) => claim.sentences.size > 0 && claim.sentences.isSubsetOf(sentences),
      )
      return siblings.length >= maxClaimsPerSentence
        ? 'It stretches one sentence of the source into more than two claims.'
        : undefined
    },
    /** The approved claims that rest on the same sentence, and so may be the same claim in other words. */
    siblings(sourced: SourcedClaim): string[] {
      const claim = profile(sourced)
      return approved.filter(({ sentences }) => !claim.sentences.isDisjointFrom(sentences)).map(({ text }) => text)
    },
  }
}
