// The poster's files and links that could not be read, and which of them a question seems to be about.
import type { Notice } from './source.ts'

/** Words that begin alike for this long are taken to be forms of one word. */
const stemLength = 5
/** A shorter word is seldom what a file is about, unless it is an abbreviation or a code. */
const minWordLength = 4
const tooCommon = new Set('what when where which with from that this does have were about their there'.split(' '))

function stemsOf(text: string, isTelling: (word: string) => boolean): Set<string> {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L}{3})(?=\d)/gu, ' ').normalize()
  const words = (spaced.match(/[\p{L}\p{M}\d]+/gu) ?? []).filter((word) => /\p{L}/u.test(word) && isTelling(word))
  // Chinese and Japanese have no spaces, and most of their words have two characters.
  const pairs = Array.from(text.matchAll(/(?=([\p{sc=Han}\p{sc=Katakana}]{2}))/gu), ([, pair = '']) => pair)
  return new Set([...words.map((word) => word.toLowerCase().replace(/s$/, '').slice(0, stemLength)), ...pairs])
}

/**
 * Orders notices for one question. First come the unread sources whose names share the most words with it, marked as `likely`,
 * then the other unread ones, and then the rest.
 */
export function likeliestFirst(notices: readonly Notice[], question: string): Notice[] {
  const asked = stemsOf(
    question,
    (word) => (word.length >= minWordLength && !tooCommon.has(word.toLowerCase())) || /^[\p{Lu}\d]{2,}$/u.test(word),
  )
  const sharedBy = ({ subject }: Notice) =>
    stemsOf(subject.replace(/^https?:|\.\w{1,5}(?=\/|$)/g, ''), () => true).intersection(asked).size
  const ranked = notices.map((notice) => ({ notice, shared: notice.unread ? sharedBy(notice) : -1 }))
  ranked.sort((a, b) => b.shared - a.shared)
  return ranked.map(({ notice, shared }) =>
    shared > 0 && shared === ranked[0]?.shared ? { ...notice, likely: true } : notice,
  )
}

/** What a poster is told before paying. */
export function unreadFor(notices: readonly Notice[], question: string): Notice[] {
  return likeliestFirst(notices, question).filter(({ unread }) => unread)
}
