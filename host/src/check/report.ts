// Checks each sentence of a report against what it links to, or else against the files that came with it.
import { setImmediate as yieldToEvents } from 'node:timers/promises'
import { type HeldDocuments, holdDocuments } from '@scholar-swarm/providers/documents'
import { findQuote, InputError } from '@scholar-swarm/sdk'
import type { ApiReportCheckEvent } from '@scholar-swarm/sdk/api'
import type { CitedSentence } from './citations.ts'
import { type LinkedText, linkReader } from './linkedTexts.ts'
import { type Bench, checkSentence, lookAhead } from './results.ts'
import { type SentFile, sentencesOf } from './sentReport.ts'
import { bearingOn, filesNamedBy } from './sentSources.ts'

/** With `fetchLinks`, the public web pages that it links to are fetched. */
export type SentReport = { report: SentFile; sources: SentFile[]; fetchLinks: boolean }

type Call = { signal: AbortSignal; contact?: string; open(): Promise<{ bench: Bench; engine: string }> }
type Verdict = Omit<Extract<ApiReportCheckEvent, { type: 'verdict' }>, 'type' | 'at'>

const notFetched = async (link: string): Promise<LinkedText> => ({
  link,
  problem: 'No file of that name was given, and links were not to be fetched.',
})

/** `pages` are what its links lead to, but for those that name a file. */
async function verdictOn(
  sentence: CitedSentence,
  pages: LinkedText[],
  held: HeldDocuments,
  bench: Bench,
): Promise<Verdict> {
  const named = [...new Set(sentence.links.flatMap((link) => filesNamedBy(link, held)))]
  const isLinked = named.length > 0 || pages.some((page) => 'text' in page)
  const files = isLinked && named.length === 0 ? [] : bearingOn(sentence.text, held, isLinked ? named : undefined)
  if (files.length + pages.length === 0) {
    const reason =
      held.ids.length === 0
        ? 'It links to nothing, and there is no source to check it against.'
        : 'No passage of the sources has any of its words.'
    return { verdict: 'unverifiable', reason, quote: '', sources: named }
  }
  // A number with no link is taken to mean one of the files.
  const unlinked = files.length > 0 ? [] : sentence.unlinked
  const {
    verdict,
    reason,
    quote,
    links = [],
  } = await checkSentence({ ...sentence, unlinked }, [...files, ...pages], bench)
  const read = files.flatMap(({ link, passages }) => (links.includes(link) ? passages : []))
  const holder = read.find(({ text }) => findQuote(quote, text))
  const sources = holder ? [holder.source.id] : links
  const [unread] = held.unread
  if (verdict !== 'unsupported' || isLinked || !unread) return { verdict, reason, quote, sources, page: holder?.page }
  const doubt = `${reason} It may rest on ${unread.subject}, which could not be read.`
  return { verdict: 'unverifiable', reason: doubt, quote, sources, page: holder?.page }
}

/** @throws InputError before its first event, if there is nothing to check or nothing to check it against. */
export async function* checkReport(
  { report, sources, fetchLinks }: SentReport,
  { signal, contact, open }: Call,
): AsyncGenerator<ApiReportCheckEvent> {
  const sentences = await sentencesOf(report, signal)
  if (sources.length === 0 && !(fetchLinks && sentences.some(({ links }) => links.length > 0))) {
    throw new InputError(`There is nothing to check ${report.name} against.`, {
      fix: 'Add the files that it rests on, or have its links fetched if it has any.',
    })
  }
  yield { type: 'report', sentences: sentences.map(({ text, heading }) => ({ text, heading })) }

  using stack = new DisposableStack()
  // A report that was given twice would bear itself out.
  const others = sources.filter(({ bytes }) => Buffer.compare(bytes, report.bytes) !== 0)
  const held = await holdDocuments(stack, others, signal)
  const { bench, engine } = await open()
  yield { type: 'sources', engine, unread: held.unread.map(({ subject, message }) => ({ subject, message })) }

  const readLink = fetchLinks ? await linkReader({ allowHosts: [], contact, signal }) : notFetched
  const pagesOf = ({ links }: CitedSentence) =>
    links.filter((link) => filesNamedBy(link, held).length === 0).map(readLink)
  for (const [at, sentence] of sentences.entries()) {
    await yieldToEvents(undefined, { signal })
    for (const ahead of sentences.slice(at, at + lookAhead)) pagesOf(ahead)
    const pages = [...new Set(await Promise.all(pagesOf(sentence)))]
    yield { type: 'verdict', at, ...(await verdictOn(sentence, pages, held, bench)) }
  }
}
