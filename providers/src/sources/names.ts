// The words in the names of files, documents and organisations.
import { findPeriods } from '@scholar-swarm/sdk'

/** `key` is the word without case or accents. */
export type Word = { text: string; key: string; start: number; end: number }

export function wordsOf(text: string): Word[] {
  const found = text.matchAll(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[[\p{L}\p{N}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]]+/gv,
  )
  return Array.from(found, ({ 0: word, index }) => ({
    text: word,
    key: (/^\w+$/.test(word) ? word : word.normalize('NFKD').replace(/[\u0300-\u036f]/g, '')).toLowerCase(),
    start: index,
    end: index + word.length,
  }))
}

/** Equal for the ways in which one name is written: Best Buy, BESTBUY and best-buy; & and "and". */
export function keyOf(text: string): string {
  return wordsOf(text)
    .map(({ key }) => (key === 'and' ? '' : key))
    .join('')
}

export const legalForm =
  '(?:Inc|Incorporated|Corp|Corporation|Co|Company|Ltd|Limited|LLC|LLP|L\\.?P|PLC|GmbH|AG|SE|KG|KGaA|S\\.?A|SAS|SARL|S\\.?p\\.?A|S\\.?L|N\\.?V|B\\.?V|AB|ASA|A/S|Oyj?|Pty|e\\.V|Cooperative)'
const legalEnding = new RegExp(`(?:(?:,| &)? ${legalForm}\\.?)+$`, 'i')

/** What an organisation is called in passing: "Boeing" for The Boeing Company, "Amazon" for Amazon.com, Inc. */
export function plainName(name: string): string {
  return name
    .replace(legalEnding, '')
    .replace(/^the /i, '')
    .replace(/\.com$/i, '')
}

/** A space in a kind may also be a hyphen, as it is in the name of a file. */
function kindsOf(list: string): RegExp {
  const kinds = list
    .trim()
    .replace(/\s*\|\s*/g, '|')
    .replace(/(?<!\[-) /g, '[- ]')
  return new RegExp(`(?<!\\p{L})(?:${kinds})(?!\\p{L})`, 'giu')
}

/** Kinds of document that report on a period. Each stays true of its own time. */
export const reportKinds = kindsOf(`
  (?:form )?(?:10[- ]?[KQ]|20[- ]?F|8[- ]?K) | (?:annual|quarterly|interim|half[- ]year|financial) (?:reports?|statements|results|accounts) |
  earnings(?: release| call)? | (?:geschäfts|jahres|quartals)bericht | jahresabschluss | rapport annuel | informe anual | годовой отч[её]т`)

/** Kinds of document that hold until the next edition. */
export const standingKinds = kindsOf(`
  polic(?:y|ies) | handbook | manual | procedures? | guidelines? | rules | regulations | terms | code of conduct |
  price[- ]?list | rate[- ]?card | tariffs? | by-?laws | \\p{L}*richtlinie | \\p{L}*handbuch | preisliste | politique | règlement | política`)

/** Kinds of document that record an occasion. */
export const recordKinds = kindsOf('reports? | reviews? | minutes | meetings? | notes | protokoll | newsletter')

/** Other words that say what kind of thing a file is, and not whom it is about. */
const otherKinds = kindsOf(`
  reports? | minutes | meetings? | agenda | notes? | memo | letter | e?-?mail | invoices? | quotes? | quotation | contract |
  agreement | proposal | plan | budget | summary | overview | review | list | presentation | slides | guide | template |
  doc(?:ument)?s? | files? | scan(?:ned)? | download | export | untitled | attachment | data | readme | index`)

export function isKind(kinds: RegExp, text: string): boolean {
  return text.search(kinds) >= 0
}

export function hasKind(text: string): boolean {
  return [reportKinds, standingKinds, otherKinds].some((kinds) => isKind(kinds, text))
}

export const versionMark =
  /(?<![\p{L}\d])(?:v|(?:ver|version|versión|rev|revision|edition|fassung|версия)[.:]?[ -]?)(\d{1,3}(?:\.\d{1,3}){0,3})(?![\p{L}\d])/iu

/** A version number as text that sorts, in which 2 and 2.0 are equal. */
export function versionKey(version?: string): string | undefined {
  return version?.replace(/(?:\.0+)+$/, '').replace(/\d+/g, (part) => part.padStart(3, '0'))
}

/** These mark an edition only at the end of a name: the old town is no earlier version of the new town. */
const stageWord = 'draft|entwurf|old|previous|archived?|superseded|new|updated|revised|current|latest|final|copy'
const stageMark = new RegExp(
  `^(?:copy of|draft)\\b|(?:(?<!\\p{L})(?:${stageWord}|\\(\\d\\))[\\s\\-–—,.()[\\]]*){1,4}$`,
  'giu',
)

/** A file's name or a title, taken apart. `rest` is what its editions have in common. */
export type NameParts = { rest: string; period?: string; version?: string; stage?: 'draft' | 'old' }

export function partsOf(name: string, language?: string): NameParts {
  // "report2023" is a word and a year, and "a3f2019b" is neither.
  let rest = name.replaceAll('_', ' ').replace(/(?<!\w)([a-z]{3,})((?:19|20)\d\d)(?!\w)/gi, '$1 $2')
  const version = versionMark.exec(rest)?.[1]
  rest = rest.replace(versionMark, ' ')
  const periods = findPeriods(rest, language)
  for (const { start, end } of periods.toReversed()) rest = `${rest.slice(0, start)} ${rest.slice(end)}`
  const marks = rest.match(stageMark)?.join().toLowerCase() ?? ''
  const stage = /draft|entwurf/.test(marks)
    ? 'draft'
    : /old|previous|archive|superseded/.test(marks)
      ? 'old'
      : undefined
  rest = rest
    .replace(stageMark, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^[\s\-–—,:.()]+|[\s\-–—,:(]+$|[\s,]*\([\s,]*\)/g, '')
  return { rest, period: periods.at(-1)?.period, version, stage }
}

/** Whether a name has a word in it, as `0000320187-19-000051`, `a3f9c2e1` and `scan 0042` have not. */
export function isTelling(name: string): boolean {
  const plain = name
    .replaceAll('_', ' ')
    .replace(/\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi, '')
    .replace(/(?<!\p{L})(?:doc(?:ument)?|file|scan|img|image|download|untitled|attachment|tmp)(?!\p{L})/giu, '')
  return wordsOf(plain).some(({ text }) => /^(?:[\p{L}\p{M}]{3,}\d{0,4}|\p{Lo}+)$/u.test(text))
}

/** A path's last part, without its ending. */
export function stemOf(path: string): string {
  return path.replace(/^.*\//, '').replace(/(?<=.)\.[a-z]\w{0,7}$/i, '')
}

/** What is left of a name without the words for its kind: "Acme" of "Acme annual report". */
export function withoutKinds(name: string): string {
  return [reportKinds, standingKinds, otherKinds]
    .reduce((rest, kinds) => rest.replace(kinds, ' '), name)
    .replace(/\s+/g, ' ')
    .replace(/^[\s\-–—,:]+|[\s\-–—,:]+$/g, '')
}
