import { endsSentence, startsListItem } from './clean.ts'

const sentenceEnd = /[.!?؟।]["'”’»)\]]{0,3} (?!\p{Ll})|[。！？]["”」』）]{0,3}/gu
const abbreviation =
  /(?:^|[\s.(])(?:\p{L}|Mrs?|Ms|Dr|Prof|St|Mt|Gen|Sen|Rev|Nos?|Nr|Figs?|Eq|Vol|vs|al|ca|approx|Inc|Corp|Co|Ltd|(?:[AaIi]m|[Vv]om|[Zz]um|[Dd]e[mnrs]) \d\d?)$/u

/** The offsets at which the sentences of a text end, but for the last. */
export function* sentenceEnds(text: string): Generator<number, undefined> {
  for (const { index, 0: mark } of text.matchAll(sentenceEnd)) {
    if (mark[0] !== '.' || !abbreviation.test(text.slice(Math.max(0, index - 8), index))) yield index + mark.length
  }
}

/** Whether a text stops short of a sentence's end, or at a full stop that may only close an abbreviation. */
export function isUnfinished(text: string): boolean {
  return !endsSentence(text) || (text.endsWith('.') && abbreviation.test(text.slice(-9, -1)))
}

/** Whether a line starts in the middle of a sentence. */
export function startsMidSentence(text: string): boolean {
  return /^\p{Ll}/u.test(text) && !startsListItem(text)
}

/** Whether a text starts with a word that has a capital only at the head of a sentence. */
export function opensSentence(text: string): boolean {
  return /^(?:The|An?|It|Its|We|Our|This|These|That|There|They|He|She|You|In|On|If|As|For|Please) /.test(text)
}

/** Whether a line needs the next: it ends in a comma, or a word so short that it is likely an article or preposition. */
export function hangsOn(line: string, next: string): boolean {
  return (
    /(?:,|\s\p{Ll}{1,2}|\s(?:the|and|our|its|for|with|from|than|was|were|are))$/u.test(line.slice(-6)) &&
    !opensSentence(next)
  )
}
