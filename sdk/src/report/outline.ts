// What a report says and in what order. The renderers only decide how it looks.
import { tamed } from './blocks.ts'
import type { AskOutcome, Findings, PanelAnswer, ResultClaim, ResultSentence } from './result.ts'

export const textCaution = 'A Text answer is the wording of one critic. Do not settle money on it.'

export type Citation = { mark: number; claim: ResultClaim }
export type CitedSentence = ResultSentence & { citations: Citation[] }

export type Outline = {
  /** What the reader must know before the body, if anything. */
  caveat?: string
  /** An ask's answer and how the panel stood, and then what each critic said. */
  ask?: { headline: string; remarks: string[]; answers: { text: string; citations: Citation[] }[] }
  sections: { heading?: string; paragraphs: CitedSentence[][] }[]
  /** The older source first. */
  disagreements: { older: Citation; newer: Citation; superseded: boolean }[]
  sources: { source: ResultClaim['source']; citations: Citation[] }[]
  rejected: ResultClaim[]
  /** Remarks on what was kept out of the report altogether. */
  withheld: string[]
  method: string[]
}

const sentencesPerParagraph = 4

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}

/** One line, with nothing that could steer a terminal or reverse the text. */
export function plainLine(text: string): string {
  return tamed(text).trim()
}

/** The address of a source if it is safe to link to, with nothing in it that Markdown or HTML would read. */
export function linkOf({ uri }: ResultClaim['source']): string | undefined {
  if (!/^https?:\/\/[^\s/]/i.test(uri)) return undefined
  return uri.replace(/[\p{Cc}\s"'<>()\\`{}]/gu, (character) =>
    [...new TextEncoder().encode(character)]
      .map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`)
      .join(''),
  )
}

export function placeOf({ context }: ResultClaim): string {
  return [context?.page && `p. ${context.page}`, context?.heading].filter(Boolean).join(', ')
}

export function datesOf({ publishedAt, retrievedAt }: ResultClaim['source']): string {
  return [publishedAt && `published ${publishedAt}`, retrievedAt && `read ${retrievedAt}`].filter(Boolean).join(', ')
}

/** When a claim held: the year that its quote says it is "as of", or else when its source was published. */
export function asOf({ quote, source }: ResultClaim): string | undefined {
  return /\bas of (?:[\w,]+ ){0,2}?((?:19|20)\d\d)\b/i.exec(quote)?.[1] ?? source.publishedAt
}

export function reliedOnSnapshot({ votes }: ResultClaim): boolean {
  return votes.ballots.some(({ vote, snapshot }) => vote === 'yes' && snapshot)
}

export function countsOf({ votes }: ResultClaim): string {
  const { yes, panel, no, abstain, missing, invalid } = votes
  const others = Object.entries({ no, abstained: abstain, missing, invalid }).filter(([, count]) => count > 0)
  return [`${yes} of ${panel} yes`, ...others.map(([name, count]) => `${count} ${name}`)].join(', ')
}

export function outlineOf(result: Findings): Outline {
  const cited = new Map<string, Citation>()
  const cite = (id: string): Citation[] => {
    const claim = result.claims.find((candidate) => candidate.id === id)
    if (claim && !cited.has(id)) cited.set(id, { mark: cited.size + 1, claim })
    const citation = cited.get(id)
    return citation ? [citation] : []
  }
  const sentences = result.report.sentences.map((sentence) => ({
    ...sentence,
    citations: sentence.claims.flatMap(cite).sort((a, b) => a.mark - b.mark),
  }))
  const sections = [...Map.groupBy(sentences, ({ aspect }) => aspect)].map(([heading, members]) => ({
    heading,
    paragraphs: inParagraphs(members),
  }))
  const disagreements = result.report.disagreements.flatMap((pair) => {
    const dateOf = ({ claim }: Citation) => asOf(claim) ?? ''
    const [older, newer] = pair
      .flatMap(cite)
      .sort((a, b) => (dateOf(a) < dateOf(b) ? -1 : dateOf(a) > dateOf(b) ? 1 : 0))
    return older && newer
      ? [{ older, newer, superseded: dateOf(older) !== '' && !dateOf(newer).startsWith(dateOf(older)) }]
      : []
  })
  const ask = result.ask && {
    ...describeAsk(result.ask),
    answers: result.ask.answers.map((answer) => ({
      text: describeAnswer(answer),
      citations: answer.claims.flatMap(cite),
    })),
  }
  const bySource = Map.groupBy(cited.values(), ({ claim }) => claim.source.id)
  const sources = [...bySource.values()].flatMap((citations) =>
    citations[0] ? [{ source: citations[0].claim.source, citations }] : [],
  )

  const approved = result.claims.filter(({ verdict }) => verdict === 'approved')
  const failed = result.claims.filter(({ verdict }) => verdict !== 'approved')
  // Words that no source holds are counted and never printed.
  const invented = failed.filter(({ context }) => !context)
  const rejected = failed.filter(
    (claim, at) => claim.context && ![...approved, ...failed.slice(0, at)].some(({ text }) => text === claim.text),
  )
  const withheld = [
    invented.length > 0 ? `${plural(invented.length, 'claim')} quoted words that are not in the source.` : '',
    result.report.dropped > 0
      ? `${plural(result.report.dropped, 'drafted sentence')} did not pass the check against the claims cited.`
      : '',
  ].filter(Boolean)
  return {
    caveat: caveatOf(result),
    ask,
    sections,
    disagreements,
    sources,
    rejected,
    withheld,
    method: methodOf(result, approved.length),
  }
}

function inParagraphs<T>(sentences: T[]): T[][] {
  const size = Math.ceil(sentences.length / Math.ceil(sentences.length / sentencesPerParagraph))
  return [...Map.groupBy(sentences, (_, at) => Math.floor(at / size)).values()]
}

/** An ask's answer in a line, and what must be said with it. */
export function describeAsk(ask: AskOutcome): { headline: string; remarks: string[] } {
  const { status, display, agreed, panel, threshold, models, validUntil, caution } = ask
  const voted = models ? `, using ${plural(models, 'distinct model')}` : ''
  const count = {
    attested: `${agreed} of ${plural(panel, 'critic')} gave this answer${voted}.`,
    split: `At most ${agreed} of ${plural(panel, 'critic')} agreed${voted}, and ${threshold} must.`,
    unanswered: 'No critic voted.',
  }
  const validity = validUntil && `Valid until ${validUntil.slice(0, 16).replace('T', ' ')} UTC.`
  return {
    headline: display ?? (status === 'split' ? 'No answer: the panel is split' : 'No answer'),
    remarks: [count[status], validity ?? '', display === null ? '' : (caution ?? '')].filter(Boolean),
  }
}

function describeAnswer({ critic, vote, display, reason, engine }: PanelAnswer): string {
  const said = {
    answered: `answered “${display}”`,
    abstained: 'abstained',
    failed: 'did not answer',
    invalid: 'gave no valid answer',
  }
  return `Critic ${critic.slice(0, 10)} (${engine}) ${said[vote]}. ${reason}`.trim()
}

function caveatOf({ status, report, ask }: Findings): string | undefined {
  if (status === 'unanswered')
    return ask
      ? 'The panel found nothing in the sources that settles this.'
      : 'The sources do not answer this question.'
  if (status === 'expired')
    return 'The research could not be completed, so this says nothing about what the sources hold.'
  if (status === 'answered' || ask) return undefined
  return report.sentences.length > 0
    ? 'No full answer was established. This is what could be verified.'
    : 'Claims were verified, but none fits in the words allowed.'
}

function methodOf({ claims, agents, report, postedOn }: Findings, approved: number): string[] {
  const critics = agents.filter(({ role }) => role === 'critic')
  const models = Math.max(0, ...claims.map(({ votes }) => votes.models))
  const panel =
    critics.length === 1
      ? 'An independent critic'
      : `A panel of ${critics.length} critics (${models > 1 ? `${models} distinct models` : 'all with the same engine and models'})`
  const engines = [...new Set(agents.map(({ engine }) => engine))]
  const lexical = engines.includes('lexical')
    ? ' The lexical engine uses no model: it matches words, and does not understand them.'
    : ''
  return [
    claims.length > 0
      ? `${panel} looked for each quote in its source, and approved ${approved} of ${plural(claims.length, 'claim')}.`
      : '',
    report.sentences.length > 0
      ? 'A sentence rests on one source unless it says otherwise. What a source says may still be false.'
      : '',
    report.disagreements.length > 0
      ? 'That two quotes disagree is the view of the synthesizer, which critics do not check.'
      : '',
    `Researched on ${postedOn} with the ${engines.join(' and ')} engine${engines.length > 1 ? 's' : ''}.${lexical}`,
  ].filter(Boolean)
}
