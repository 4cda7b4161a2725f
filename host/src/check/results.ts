import { checkClaim, checkClaims } from '@scholar-swarm/agents'
import { type CheckedSource, sourceOfRow } from './checkedSource.ts'
import type { CitedSentence } from './citations.ts'
import type { LinkedText } from './linkedTexts.ts'
import { maxClaimLength, maxSourceLength, type Row } from './rows.ts'

export type Bench = Parameters<typeof checkClaim>[2]

const verdicts = { yes: 'supported', no: 'unsupported', abstain: 'unverifiable' } as const
/** How many sentences ahead pages are fetched while the critic reads. */
export const lookAhead = 8
/** How many rows a chat model is given at once. */
const chatBatch = 12

export type CheckResult = {
  id: unknown
  verdict: (typeof verdicts)[keyof typeof verdicts]
  reason: string
  /** The sentence of the source that bears most on the claim, or nothing. */
  quote: string
  claim?: string
  /** For a report: where the sentence's paragraph begins, and the links that the verdict is about. */
  line?: number
  links?: string[]
}

async function judge(claim: string, source: CheckedSource, bench: Bench) {
  const { vote, reason, quote } = await checkClaim(claim, source, bench)
  return { verdict: verdicts[vote], reason, quote }
}

const unverifiable = (reason: string) => ({ verdict: 'unverifiable', reason, quote: '' }) as const

export async function* checkRows(rows: readonly Row[], bench: Bench): AsyncGenerator<CheckResult> {
  const size = bench.models.chat ? chatBatch : 1
  for (let at = 0; at < rows.length; at += size) {
    const batch = rows.slice(at, at + size)
    const sound = batch.flatMap((row) => ('problem' in row ? [] : row))
    const read = await Promise.all(
      sound.map(async ({ claim, source }) => ({ claim, source: await sourceOfRow(source) })),
    )
    const judged = await checkClaims(read, bench)
    for (const row of batch) {
      if ('problem' in row) yield { id: row.id, ...unverifiable(`Line ${row.line} cannot be checked: ${row.problem}.`) }
      else
        for (const { vote, ...rest } of judged.splice(0, 1))
          yield { id: row.id, verdict: verdicts[vote], ...rest, claim: row.claim }
    }
  }
}

/** One source that supports a sentence is enough, and so are all of them together. It fails only if all could be read. */
export async function checkSentence({ text, links, unlinked }: CitedSentence, sources: LinkedText[], bench: Bench) {
  if (text.length > maxClaimLength) return { ...unverifiable('The sentence is too long to check.'), links }
  const readable = sources.filter((source) => 'text' in source)
  const groups = [...readable.map((source) => [source]), ...(readable.length > 1 ? [readable] : [])]
  let result: Omit<CheckResult, 'id'> | undefined
  for (const group of groups) {
    const joined = group
      .map((source) => source.text)
      .join('\n')
      .slice(0, maxSourceLength)
    const title = group
      .map((source) => source.title)
      .filter(Boolean)
      .join(', ')
    result = {
      ...(await judge(text, { text: joined, title, tables: group.flatMap(({ tables }) => tables) }, bench)),
      links: group.map(({ link }) => link),
    }
    if (result.verdict === 'supported') return result
  }
  const problems = [
    ...sources.flatMap((source) => ('problem' in source ? `${source.link} could not be read. ${source.problem}` : [])),
    ...unlinked.map((mark) => `The report gives no link for ${mark}.`),
  ]
  if (result && problems.length === 0) return result
  return { ...unverifiable([result?.reason, problems[0]].filter(Boolean).join(' ')), quote: result?.quote ?? '', links }
}

export async function* checkSentences(
  sentences: readonly CitedSentence[],
  readLink: (link: string) => Promise<LinkedText>,
  bench: Bench,
): AsyncGenerator<CheckResult> {
  for (const [at, sentence] of sentences.entries()) {
    for (const { links } of sentences.slice(at, at + lookAhead)) for (const link of links) void readLink(link)
    const sources = [...new Set(await Promise.all(sentence.links.map(readLink)))]
    yield {
      id: `s${at + 1}`,
      ...(await checkSentence(sentence, sources, bench)),
      claim: sentence.text,
      line: sentence.line,
    }
  }
}
