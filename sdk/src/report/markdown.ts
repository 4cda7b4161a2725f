import {
  asOf,
  type Citation,
  type CitedSentence,
  countsOf,
  datesOf,
  linkOf,
  outlineOf,
  placeOf,
  plainLine,
  reliedOnSnapshot,
} from './outline.ts'
import type { Findings, ResultClaim } from './result.ts'

/** Makes text stay text. It escapes only what Markdown would read, so that the report is legible in a terminal too. */
export function text(raw: string): string {
  return plainLine(raw)
    .replace(/[\\`*[\]<]|~(?=.*~)|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/^(?:[#>|]|[-+=](?=[\s=-]|$))/, '\\$&')
    .replace(/^(\d+)([.)]\s)/, '$1\\$2')
}

function marks(citations: Citation[]): string {
  return citations.length > 0 ? ` [${citations.map(({ mark }) => mark).join(', ')}]` : ''
}

function sentence({ text: words, citations, inference, sources }: CitedSentence): string {
  const remarks = [inference && 'inference', sources > 1 && `${sources} sources`].filter(Boolean).join(', ')
  return `${text(words)}${marks(citations)}${remarks && ` *(${remarks})*`}`
}

function sourceLine(source: ResultClaim['source']): string {
  const link = linkOf(source)
  const title = text(source.title || source.id)
  const facts = [!link && source.title && text(source.uri || source.id), datesOf(source)].filter(Boolean).join(', ')
  return `**${link ? `[${title}](${link})` : title}**${facts && ` (${facts})`}`
}

function side({ mark, claim }: Citation): string {
  return `${text(claim.source.title)} (${asOf(claim) ?? 'undated'}): “${text(claim.quote)}” [${mark}]`
}

function list(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n')
}

export function renderMarkdown(result: Findings): string {
  const outline = outlineOf(result)
  const section = (heading: string, ...blocks: string[]) => (blocks.some(Boolean) ? [`## ${heading}`, ...blocks] : [])
  const quotedAbove = (claim: ResultClaim) =>
    result.report.sentences.some(
      (body) => body.claims.includes(claim.id) && plainLine(body.text).includes(plainLine(claim.quote)),
    )
  const note = ({ mark, claim }: Citation) => {
    const place = placeOf(claim)
    const remarks = [
      claim.votes.panel > 1 && countsOf(claim),
      reliedOnSnapshot(claim) && "checked against the librarian's signed copy",
    ].filter(Boolean)
    const quote = quotedAbove(claim) ? 'quoted word for word' : `“${text(claim.quote)}”`
    return `[${mark}] ${place && `${text(place)}: `}${quote}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`
  }

  const blocks = [
    `# ${text(result.question)}`,
    outline.ask ? `**${text(outline.ask.headline)}**\n\n${outline.ask.remarks.join(' ')}` : '',
    outline.caveat ? `> ${outline.caveat}` : '',
    ...outline.sections.flatMap(({ heading, paragraphs }) => [
      heading ? `## ${text(heading)}` : '',
      ...paragraphs.map((sentences) => sentences.map(sentence).join(' ')),
    ]),
    ...section(
      'The panel',
      list((outline.ask?.answers ?? []).map((each) => `${text(each.text)}${marks(each.citations)}`)),
    ),
    ...section('Not established', list(result.report.notEstablished.map(text))),
    ...section(
      'Where sources disagree',
      ...outline.disagreements.map(
        ({ older, newer, superseded }) =>
          `- ${superseded ? 'Newer: ' : ''}${side(newer)}\n  - ${superseded ? 'Superseded' : 'But'}: ${side(older)}`,
      ),
    ),
    ...section(
      'Rejected',
      list([
        ...outline.rejected.map(
          (claim) => `“${text(claim.text)}” (${text(claim.source.title)}). ${text(claim.reason)}`,
        ),
        ...outline.withheld,
      ]),
    ),
    ...section('Left out', list(result.notices.map(({ subject, message }) => `${text(subject)}: ${text(message)}`))),
    ...section(
      'Sources',
      ...outline.sources.flatMap(({ source, citations }) => [sourceLine(source), list(citations.map(note))]),
    ),
    '---',
    outline.method.join(' '),
  ]
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}
