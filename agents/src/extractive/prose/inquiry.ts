// A question of fact, and the sentences that may answer it: those of the right sources, in force at the right time.
import type { Hit, Passage, Source } from '@scholar-swarm/sdk'
import { keyOf } from '../../evidence/ranking.ts'
import { isNamedIn, namesOf, stands, withoutSubject } from '../../evidence/scope.ts'
import type { Desk } from '../../evidence/shelf.ts'
import { type Statement, statementsOf } from '../../evidence/statements.ts'
import { periodsIn, withoutPeriods } from '../../text/periods.ts'
import { plantedSentences } from '../../text/planted.ts'
import { splitSentences } from '../../text/sentences.ts'
import { clip } from '../../text/wording.ts'
import { keysOf, lacking, type Word, wordsOf } from '../../text/words.ts'

export type Inquiry = {
  question: string
  /** What evidence must account for. */
  words: readonly Word[]
  periods: string[]
  /** It asks how things are, so what has ended does not answer it. */
  isPresent: boolean
  named: readonly Source[]
  /** It names files, and is about nothing else. */
  isFileNamed: boolean
  desk: Desk
}

const hitsPerSearch = 20
const maxScope = 6

/** Words of asking, which a source has no reason to repeat. */
const asking = keysOf(
  'name located kind type sort term example current currently now today according true mean please tell soon quickly',
)
/** No other words can stand for a place in an order, as none can for a number. */
const ranks = keysOf('second third fourth fifth sixth seventh eighth ninth tenth')

const isFileIn = (question: string, { id }: Source) =>
  /\.\w+$/.test(id) && question.toLowerCase().includes(id.replace(/^.*\//, '').toLowerCase())

export function inquiryOf(written: string, named: readonly Source[], desk: Desk): Inquiry {
  const files = named.filter((source) => isFileIn(written, source))
  // Which file is meant, and that the present is, are for code to see to. The models would look for them in the text.
  const question = withoutSubject(written, files).replace(
    /\b(?:the )current (?!assets|liabilities|ratio)|\b(?:currently|today|right now)\b ?/gi,
    (words) => (/^the/i.test(words) ? 'the ' : ''),
  )
  const periods = periodsIn(question)
  const words = wordsOf(withoutPeriods(question))
    .filter(({ key, isExact }) => isExact || !asking.has(key))
    .map((word) => (ranks.has(word.key) ? { ...word, isExact: true } : word))
  const isPast = /\b(?:was|were|did|had)\b|^\w+ \w+ed\b/i.test(question)
  const [isPresent, isFileNamed] = [periods.length === 0 && !isPast, files.length > 0]
  return { question, words, periods, isPresent, named: isFileNamed ? files : named, isFileNamed, desk }
}

/** What stands over a passage, and holds for all of its sentences. */
export const labelsOf = ({ source, heading = '' }: Passage) => `${namesOf(source)}; ${heading}`

/** The share of a question's words that some texts have. */
export function coverOf({ words }: Pick<Inquiry, 'words'>, ...texts: string[]): number {
  return words.length === 0 ? 0 : 1 - lacking(words, ...texts).length / words.length
}

/** A passage's sentences, without any that were planted for a machine to obey. */
export function sentencesOf(passage: Passage): Statement[] {
  const planted = new Set([...plantedSentences(passage.text, splitSentences(passage.text))].map(({ text }) => text))
  return statementsOf(passage).filter(({ joinedTo, quote }) => !joinedTo && !planted.has(quote))
}

/** Whether a source speaks for a company other than the ones that were named, or is not the file that was. */
function isAnothers(source: Source, { named, question, isFileNamed }: Inquiry): boolean {
  if (named.some(({ id }) => id === source.id)) return false
  const isReport = source.subject !== undefined && source.period !== undefined
  return isFileNamed || (isReport && named.some(({ subject }) => subject) && !isNamedIn(question, source))
}

export async function searchProse(query: string, inquiry: Inquiry, isScoped = true): Promise<Hit[]> {
  const { desk, named, periods } = inquiry
  const options = { only: 'prose', limit: hitsPerSearch } as const
  const sources = named.slice(0, maxScope).map(({ id }) => id)
  const scopes = isScoped && sources.length > 0 ? [{ ...options, sources }, options] : [options]
  const hits = (await Promise.all(scopes.map((scope) => desk.tools.search(clip(query, 400), scope)))).flat()
  const distinct = new Map(hits.toReversed().map((hit) => [`${keyOf(hit)} ${hit.text.length}`, hit]))
  return [...distinct.values()]
    .reverse()
    .filter((hit) => !hit.table && stands(hit, periods.at(-1), desk.today) && !isAnothers(hit.source, inquiry))
}
