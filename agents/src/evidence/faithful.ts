import { type Context, countWords } from '@scholar-swarm/sdk'
import { concepts } from '../text/concepts.ts'
import { isEnglish } from '../text/language.ts'
import { shareIn } from '../text/terms.ts'
import { opensWithPronoun } from './references.ts'

/** Digits alone, since languages differ in how they write "1,200.5". */
const figuresIn = (text: string) => new Set(text.replace(/(?<=\d)[.,\u00a0\u202f](?=\d)/g, '').match(/\d+/g))

/**
 * A first look at a model's sentence, which spares the critics the plainest failures: a fragment, an opening pronoun,
 * a figure that is not in its `setting`, or, within one language, words that are mostly not those of its `grounds`.
 */
export function isFaithful(text: string, grounds: string[], setting: string, { language }: Context): boolean {
  const given = grounds.join(' ')
  if (countWords(text) < 3 || opensWithPronoun(text)) return false
  if (!figuresIn(text).isSubsetOf(figuresIn(`${given} ${setting}`))) return false
  const isComparable = language.startsWith('en') && isEnglish(given)
  return !isComparable || shareIn(concepts(text), concepts(given)) >= 0.4
}
